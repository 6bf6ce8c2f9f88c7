# Where two features meet.
arenas:
  gatehouse: { width: 40, height: 10, walls: [{ name: gate, x: 0, y: 0, width: 1, height: 10 }] }

units:
  guard: { radius: 0.5, solid: true }

buffs:
  keen: { effects: [{ type: stat, stat: attack, add: 10 }] }
  ghost: { effects: [{ type: phase, name: ghost }] }
  past: { effects: [{ type: history, for: 3s }] }
  blisters: { keepOnDeath: true, effects: [{ type: perDistance, every: 1, do: [{ type: damage, amount: 10 }] }] }
  slayer: { effects: [{ type: trigger, event: dealtDamage, if: event.lethal, do: [{ type: applyBuff, buff: keen }] }] }
  spared: { effects: [{ type: damageTaken, multiply: 0, if: event.lethal }] }

skills:
  slam:
    do:
      - type: knockback
        distance: 8
        over: 1s
        onWall: [{ type: damage, amount: 100 }]
        onCollide: [{ type: damage, amount: 10 }]
  hook: { do: [{ type: pull, towards: 'place(1, 0)', gap: 0, over: 200ms }] }
  blink: { do: [{ type: teleport, to: source, at: point }] }
  shot: { do: [{ type: projectile, speed: 10, homing: true, do: [{ type: damage, amount: 100 }] }] }
  screen: { do: [{ type: zone, at: source, radius: 2, duration: 5s, stops: projectiles }] }
  mire: { do: [{ type: zone, at: source, radius: 2, duration: 5s, shotSpeed: 0 }] }

encounters:
  duel: { respawn: { after: 1s }, seats: [{ class: guard }, { class: guard, team: 2, x: -5 }] }

scenarios:
  two who rush at each other do not change places: |
    spawn a guard speed=45
    spawn b guard team=2 x=5.5 speed=45
    stick a 1 0
    stick b -1 0
    wait 1s
    expect a.x == 2.25 && b.x == 3.25
  two who rush past each other are not held: |
    spawn a guard speed=45
    spawn b guard team=2 x=5.5 y=1.1 speed=45
    stick a 1 0
    stick b -1 0
    wait 1s
    expect a.x == 45 && b.x == -39.5

  a thrown unit stops where it touches another: |
    spawn a
    spawn b guard team=2 x=1
    spawn c guard team=2 x=5
    cast a slam b
    wait 2s
    expect b.x == 4 && c.hp == 990
  one who blinks out of a throw hits nobody, and stays where it went: |
    spawn a
    spawn b guard team=2 x=1
    spawn c guard team=2 x=4
    cast a slam b
    wait 2t
    cast b blink x=6 y=10
    wait 2s
    expect c.hp == 1000 && b.x == 6 && b.y == 10
  one who is pulled out of a throw is not slammed: |
    arena gatehouse
    spawn a x=7
    spawn b guard team=2 x=6
    cast a slam b
    wait 2t
    cast a hook b
    wait 2s
    expect b.x == 1 && b.hp == 1000
    cast a slam b
    wait 2s
    expect b.hp == 900

  a zone in another phase neither stops nor slows a shot: |
    spawn a
    spawn b team=2 x=10
    spawn c team=2 x=10
    buff c ghost
    cast c screen
    cast c mire
    cast a shot b
    wait 2s
    expect b.hp == 900

  a hit that has landed is lethal only if it killed: |
    spawn a
    spawn b team=2
    buff a slayer
    damage b 600 from=a
    expect a.attack == 0
    damage b 600 from=a
    expect a.attack == 10
  a hit in the pipeline is lethal if it would kill: |
    spawn a
    buff a spared
    damage a 999
    damage a 1
    expect a.hp == 1

  a respawn is no distance travelled: |
    encounter duel
    place @1 10 0
    buff @1 blisters
    kill @1
    wait 2s
    expect @1.x == 0 && @1.hp == 1000
    place @1 2 0
    wait 1t
    expect @1.hp == 980
  a history does not reach back past a death, however short: |
    spawn a
    buff a past
    wait 1s
    place a 10 0
    expect placeAgo(a, 1).x == 0
    kill a
    revive a
    buff a past
    wait 1t
    expect placeAgo(a, 1).x == 10
