# `mark` stands in for a player: a dummy that can take the dragon's blows.
scenarios:
  the dragon patrols and keeps watch when nobody is in sight: |
    spawn dragon dragon-king team=2
    spawn mark dummy x=40
    wait 1s
    expect doing(dragon, "patrol") && dragon.moving
    wait 2s
    expect doing(dragon, "watch") && !dragon.moving

  the dragon stops patrolling in the tick that a player comes into sight: |
    arena lair
    spawn dragon dragon-king team=2 x=19.5 y=9
    spawn mark dummy x=13 y=9
    wait 1t
    expect doing(dragon, "patrol")
    place mark 19 0
    wait 1t
    expect doing(dragon, "fight") && !doing(dragon, "patrol")

  the dragon uses melee within 5 m: |
    spawn dragon dragon-king team=2
    spawn mark dummy x=5
    wait 1t
    expect doing(dragon, "melee")
    wait 1500ms
    expect mark.hp < mark.maxHp

  the dragon uses ranged attacks beyond 5 m, and then gives chase: |
    spawn dragon dragon-king team=2
    spawn mark dummy x=22
    wait 1t
    expect doing(dragon, "harass") && dragon.clip == "fireball"
    wait 2s
    expect doing(dragon, "chase") && dragon.x > 5 && mark.hp < mark.maxHp
    wait 1s
    expect doing(dragon, "ranged") && dragon.clip == "fire-breath"

  a telegraph warns first, and misses whoever has stepped out: |
    spawn dragon dragon-king team=2
    spawn mark dummy x=20
    wait 1s
    expect mark.hp == mark.maxHp
    place mark 20 4
    wait 500ms
    expect mark.hp == mark.maxHp

  the dragon turns on whoever has the most threat: |
    spawn dragon dragon-king team=2
    spawn near dummy x=3
    spawn far dummy x=-4
    wait 1t
    expect dragon.target == near
    damage dragon 100 from=far
    wait 1s
    expect dragon.target == far

  after a heavy hit the dragon guards for a moment and heals a little: |
    spawn dragon dragon-king team=2
    set dragon hp 60000
    damage dragon 399 school=pure
    wait 1t
    expect !doing(dragon, "guard")
    damage dragon 601 school=pure
    wait 1t
    expect doing(dragon, "guard")
    damage dragon 1000 school=pure
    expect dragon.hp == 58600
    wait 2s
    expect doing(dragon, "patrol") && dragon.hp == 59500

  at half health the dragon summons its guards, once: |
    spawn dragon dragon-king team=2
    set dragon hp 37501
    wait 2s
    expect count("goblin-guard") == 0
    set dragon hp 37500
    wait 1t
    expect doing(dragon, "summon")
    wait 2s
    expect count("goblin-guard") == 4
    heal dragon 10000
    wait 1s
    set dragon hp 30000
    wait 5s
    expect count("goblin-guard") == 4

  a stun delays the summons, but does not lose or double them: |
    spawn dragon dragon-king team=2
    set dragon hp 37500
    wait 20t
    buff dragon stun
    wait 20t
    expect count("goblin-guard") == 0
    wait 5s
    expect count("goblin-guard") == 4

  below 30% the dragon enrages, and healing does not calm it: |
    spawn dragon dragon-king team=2
    spawn mark dummy x=4
    set dragon hp 22000
    wait 2s
    expect doing(dragon, "enrage") && doing(dragon, "rampage") && stacks(dragon, "enraged") == 1
    heal dragon 2000
    wait 1s
    expect doing(dragon, "enrage")

  below 10% the dragon finds cover, and runs when it is found: |
    arena lair
    spawn dragon dragon-king team=2 x=10 y=5
    spawn mark dummy x=6 y=3
    set dragon hp 7000
    wait 1t
    expect doing(dragon, "flee") && doing(dragon, "take-cover")
    wait 4s
    expect doing(dragon, "cower") && !inSight(dragon, mark)
    place mark 19 7
    wait 2t
    expect doing(dragon, "run") && dragon.moving

  fleeing comes before guarding, summoning and rage: |
    spawn dragon dragon-king team=2
    spawn mark dummy x=3
    damage dragon 70000 school=pure
    wait 3s
    expect doing(dragon, "run") && distance(dragon, mark) > 10
    expect count("goblin-guard") == 0 && stacks(dragon, "enraged") == 0 && dragon.hp == 5000

  pulled too far, the dragon goes home unhurt and the fight starts over: |
    spawn dragon dragon-king team=2
    set dragon hp 37000
    wait 2s
    expect count("goblin-guard") == 4
    place dragon 33 0
    wait 1t
    damage dragon 1000
    expect dragon.returning && dragon.hp == 37000
    wait 5s
    expect !dragon.returning && dragon.hp == dragon.maxHp && count("goblin-guard") == 0
    expect stacks(dragon, "evading") == 0 && stacks(dragon, "dragon-blood") == 1

  a goblin fights whoever it sees: |
    spawn goblin goblin-guard team=2
    spawn mark dummy x=10
    wait 4s
    expect doing(goblin, "fight") && distance(goblin, mark) <= 2 && mark.hp <= mark.maxHp - 90
    expect stacks(mark, "poison") == 2

  a goblin with a path patrols until it sees someone: |
    encounter dragon-lair
    wait 1t
    expect doing(Snik, "patrol") && doing(Grub, "idle")
    wait 3s
    expect doing(Snik, "fight")

  a goblin with no path idles: |
    spawn goblin goblin-guard team=2
    spawn mark dummy x=30
    wait 5s
    expect doing(goblin, "idle") && goblin.x == 0 && goblin.y == 0

  a goblin forgets someone who has vanished: |
    spawn goblin goblin-guard team=2
    spawn mark dummy x=15
    wait 1t
    buff mark stealth for=20s
    place mark 0 15
    wait 3900ms
    expect doing(goblin, "fight") && goblin.x > 14
    wait 200ms
    expect doing(goblin, "idle")
