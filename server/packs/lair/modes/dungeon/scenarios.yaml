scenarios:
  the great door stays shut without the key: |
    encounter dungeon
    var stage 1
    place @1 -2 19
    interact @1 "Great Lock"
    expect battle.stage == 1 && !inSight(spot("lock"), spot("gallery"))
  the chest shuts the whole party in with the dead, and the key then opens the great door: |
    encounter dungeon
    var stage 1
    place @1 -16 -27
    interact @1 Chest
    wait 200ms
    expect battle.keys == 1 && count("skeleton") == 3
    expect distance(@2, spot("crypt")) < 3 && !inSight(spot("crypt"), spot("hall"))
    place @1 -2 19
    interact @1 "Great Lock"
    expect battle.keys == 0 && inSight(place(-2, 20), spot("gallery"))
  a fallen hero comes back for a life, and the last to fall without one loses: |
    encounter dungeon
    var lives 1
    kill @3
    wait 7s
    expect @3.alive && battle.lives == 0
    kill @1
    kill @2
    kill @3
    kill @4
    wait 1t
    expect ended && winner == 2
