arenas:
  yard:
    width: 40
    height: 30
    pillars: [{ x: 0, y: 0, radius: 2 }]
  # A cup that opens to the left, and a sealed corner.
  trap:
    width: 40
    height: 30
    walls:
      - { x: 0, y: 0, width: 1, height: 11 }
      - { x: -4, y: -5, width: 8, height: 1 }
      - { x: -4, y: 5, width: 8, height: 1 }
      - { x: 15, y: 12.5, width: 1, height: 5 }
      - { x: 17.5, y: 10, width: 6, height: 1 }

buffs:
  stun: { duration: 1s, effects: [{ type: control, blocks: [move, attack, cast] }] }
  taunt: { duration: 1s, effects: [{ type: taunt }] }
  fear: { duration: 2s, effects: [{ type: compel, tree: panic }] }
  curse: { tags: [debuff] }
  sheep: { duration: 1s, effects: [{ type: transform, unit: counter }] }
  grudge:
    effects: [{ type: trigger, event: damaged, do: [{ type: remember, key: foe, unit: event.source }] }]

skills:
  zap: { range: 5, cooldown: 1s, do: [{ type: damage, amount: 10 }] }
  smash: { range: 5, clip: windup }
  mend: { range: 5, cooldown: 10s, do: [{ type: heal, amount: 100 }] }
  blast: { do: [{ type: telegraph, radius: 3, delay: 1500ms, to: target, do: [{ type: damage, amount: 100 }] }] }

graphs:
  brute:
    start: idle
    clips:
      idle:
        loop: true
        interrupts: [{ to: windup, when: 'pressed("attack")' }, { to: cover, when: 'held("guard")' }]
      cover: { loop: true, interrupts: [{ to: idle, when: '!held("guard")' }] }
      windup: { length: 5t, needs: attack, busy: true, next: strike }
      strike: { length: 5t, next: idle, hit: { reach: 5, do: [{ type: damage, amount: 10 }] } }

trees:
  count: { type: steps, do: [{ type: remember, key: n, add: 1 }] }
  count-once: { once: true, type: subtree, tree: count }
  twice: { type: sequence, children: [{ type: subtree, tree: count-once }, { type: subtree, tree: count-once }] }
  panic: { type: flee, from: source, pace: 60% }
  dice:
    type: random
    weights: [3, 1, 100]
    children:
      - { type: subtree, tree: count }
      - { type: wait, for: 0 }
      - { type: condition, is: false }
  doomed:
    type: sequence
    children:
      - { type: steps, do: [{ type: damage, amount: 9999 }] }
      - { type: subtree, tree: count }
  nearest: { type: target }
  weakest: { type: target, pick: weakest }
  hater: { type: target, pick: threat }
  avenger: { type: target, where: 'target == recallUnit(owner, "foe")' }
  hunter: { name: hunt, type: target, child: { name: chase, type: chase, within: 1 } }
  tracker: { type: target, sight: false, child: { name: chase, type: chase, within: 1 } }
  two-minds:
    type: selector
    children:
      - { type: target, of: allies, child: { type: condition, is: false } }
      - { type: sequence, children: [{ type: target }, { type: chase, within: 1 }] }
  rounds: { type: patrol, path: [[5, 0], [5, 5], [0, 0]] }
  errand: { type: moveTo, x: 3, y: 4, pace: 50% }
  sentry: { type: lookAround, for: 10s, every: 1s }
  hider: { type: target, child: { name: hide, type: cover } }
  coward: { type: target, child: { name: run, type: flee, distance: 8 } }
  runner: { type: target, sight: false, child: { type: flee } }
  dodger: { type: evade, reaction: 300ms }
  zapper: { type: target, child: { type: cast, skill: zap } }
  medic: { type: cast, skill: mend, to: { of: allies, pick: weakest } }
  smasher:
    type: sequence
    children: [{ type: target }, { name: smash, type: cast, skill: smash }, { type: subtree, tree: count }]
  player: { type: sequence, children: [{ name: act, type: play, clip: windup }, { type: subtree, tree: count }] }
  presser: { once: true, type: press, button: attack }
  holder: { once: true, type: press, button: guard, for: 1s }
  dog:
    type: sequence
    children:
      - { type: selector, children: [{ type: subtree, tree: count-once }, { type: wait, for: 0 }] }
      - { type: subtree, tree: hunter }

units:
  counter: { tree: count }
  single: { tree: count-once }
  twice: { tree: twice }
  dice: { tree: dice }
  doomed: { tree: doomed }
  nearest: { tree: nearest, sight: 10, memory: 1s }
  weakest: { tree: weakest }
  hater: { tree: hater }
  avenger: { tree: avenger, buffs: [grudge] }
  hunter: { tree: hunter, radius: 0.5, memory: 2s }
  tracker: { tree: tracker, radius: 0.5 }
  giant: { tree: tracker, radius: 2 }
  two-minds: { tree: two-minds }
  rounds: { tree: rounds }
  errand: { tree: errand }
  sentry: { tree: sentry }
  hider: { tree: hider, radius: 0.5 }
  coward: { tree: coward }
  runner: { tree: runner, radius: 0.5 }
  tethered: { tree: runner, leash: 6 }
  dodger: { tree: dodger }
  zapper: { tree: zapper }
  medic: { tree: medic }
  smasher: { tree: smasher, graph: brute }
  player: { tree: player, graph: brute }
  presser: { tree: presser, graph: brute }
  holder: { tree: holder, graph: brute }
  dog: { tree: dog, leash: 10, onReset: [{ type: remember, key: resets, add: 1 }] }

scenarios:
  each unit has its own blackboard: |
    spawn a counter
    wait 3t
    spawn b counter
    wait 2t
    expect recall(a, "n") == 5 && recall(b, "n") == 2

  a blackboard can hold a unit: |
    spawn a avenger
    spawn near team=2 x=1
    spawn far team=2 x=5
    wait 1t
    expect !a.target
    damage a 1 from=far
    wait 1t
    expect a.target == far

  each use of a subtree has its own once: |
    spawn a twice
    wait 1s
    expect recall(a, "n") == 2

  once outlasts death, compulsion and transformation: |
    spawn a single
    wait 1t
    kill a
    revive a
    wait 1t
    buff a fear
    wait 3s
    expect recall(a, "n") == 1
    buff a sheep
    wait 2s
    expect recall(a, "n") == 1 + 30

  random follows its weights, among the children that can start: |
    spawn a dice
    wait 2000t
    expect abs(recall(a, "n") - 1500) < 80

  a tree stops at the leaf that kills its unit: |
    spawn a doomed
    wait 2t
    expect !a.alive && recall(a, "n") == 0

  a target is the nearest living enemy in range: |
    spawn a nearest
    spawn friend x=1
    spawn beyond team=2 x=10.5
    wait 1t
    expect !a.target
    spawn far team=2 x=10
    spawn near team=2 x=-4
    wait 1t
    expect a.target == near
    kill near
    wait 1t
    expect a.target == far

  the weakest is chosen again at an interval, and a taunter at once: |
    spawn a weakest
    spawn b team=2 x=1
    spawn c team=2 x=9
    set c hp 500
    wait 1t
    set b hp 100
    wait 14t
    expect a.target == c
    wait 1t
    expect a.target == b
    buff a taunt from=c
    wait 1t
    expect a.target == c

  threat beats nearness: |
    spawn a hater
    spawn near team=2 x=1
    spawn far team=2 x=9
    damage a 50 from=near
    damage a 100 from=far
    wait 1t
    expect a.target == far

  a pillar blocks sight, and a lost target is remembered for a while: |
    arena yard
    spawn a nearest x=-4
    spawn b team=2 x=4
    wait 1t
    expect !a.target && !sees(a, b)
    place b -4 5
    wait 1t
    place b 4 0
    wait 1s
    expect a.target == b
    wait 1t
    expect !a.target

  a chase leads to where the target was last seen: |
    spawn a hunter
    spawn b team=2 x=5
    wait 1t
    place b 0 50
    wait 1900ms
    expect abs(a.x - 5) <= 0.1 && a.y == 0 && doing(a, "chase")
    wait 200ms
    expect !doing(a, "hunt")

  a chase goes round a pillar that is dead ahead: |
    arena yard
    spawn a tracker x=-6
    spawn b team=2 x=6
    wait 2600ms
    expect distance(a, b) <= 1

  a chase finds the way out of a cup: |
    arena trap
    spawn a tracker x=-2
    spawn b team=2 x=2
    wait 6s
    expect distance(a, b) <= 1

  a big body gets as near as it can to a target that hugs a pillar: |
    arena yard
    spawn a giant x=-10
    spawn b team=2 x=2.1
    wait 5s
    expect distance(a, b) < 2.2 && !a.moving

  a chase fails where no way leads: |
    arena trap
    spawn a tracker x=5
    spawn b team=2 x=18 y=13
    wait 1s
    expect !doing(a, "chase") && a.x == 5

  a stunned unit's tree moves and casts nothing: |
    spawn a hunter
    spawn z zapper
    spawn b team=2 x=4
    buff a stun
    buff z stun
    wait 29t
    expect a.x == 0 && b.hp == 1000
    wait 1s
    expect a.x > 2 && b.hp == 990

  a branch that declines does not take a lower one's target: |
    spawn a two-minds
    spawn friend x=-5
    spawn b team=2 x=8
    wait 2s
    expect distance(a, b) <= 1

  a patrol visits its places in turn, and begins again: |
    spawn a rounds x=10
    wait 1s
    expect abs(a.x - 15) <= 0.1 && a.y == 0
    wait 1s
    expect abs(a.y - 5) <= 0.4
    wait 2s
    expect a.x > 11 && a.x < 14 && abs(a.y) <= 0.1

  moveTo walks at its pace and stops there: |
    spawn a errand
    wait 1s
    expect abs(a.x - 1.5) < 0.05 && abs(a.y - 2) < 0.05
    wait 2s
    expect abs(a.x - 3) <= 0.1 && abs(a.y - 4) <= 0.1 && !a.moving

  looking around turns a unit that is free to turn: |
    spawn a sentry
    wait 1s
    expect a.facing == 0
    buff a stun
    wait 29t
    expect a.facing == 0
    wait 2t
    expect a.facing != 0 && a.x == 0

  cover is behind a pillar, and moves when the hunter does: |
    arena yard
    spawn a hider x=-4 y=6
    spawn b team=2 x=-10
    wait 2500ms
    expect !inSight(a, b) && !doing(a, "hide")
    place b 10 0
    wait 2500ms
    expect !inSight(a, b)

  there is no cover on open ground: |
    spawn a hider
    spawn b team=2 x=5
    wait 1s
    expect !doing(a, "hide") && a.x == 0

  fleeing ends at its distance: |
    spawn a coward
    spawn b team=2 x=-2
    wait 3s
    expect a.x >= 6 && a.x < 6.2 && a.y == 0 && !doing(a, "run")

  a fleeing unit turns along a wall: |
    arena yard
    spawn a runner x=19
    spawn b team=2 x=17
    wait 2s
    expect distance(a, b) > 8

  a fleeing unit stays inside its leash: |
    spawn a tethered
    spawn b team=2 x=-1
    set a hp 500
    wait 10s
    expect a.hp == 500 && !a.returning && distance(a, b) > 3

  fear walks away from its source, and then lets go: |
    spawn a
    spawn b team=2 x=-1
    buff a fear from=b
    wait 3s
    expect a.x == 6 && a.y == 0

  a unit steps out of a telegraph, but not out of a friend's: |
    spawn a dodger
    spawn friend x=-5
    spawn b team=2 x=-9
    cast friend blast a
    wait 2s
    expect a.x == 0 && a.y == 0
    cast b blast a
    wait 8t
    expect !a.moving
    wait 2s
    expect a.hp == 1000 && sqrt(a.x * a.x + a.y * a.y) < 5

  a cast keeps to range and cooldown: |
    spawn a zapper
    spawn b team=2 x=6
    wait 1s
    expect b.hp == 1000
    place b 5 0
    wait 61t
    expect b.hp == 970

  a cast at a search takes the first unit that the gate allows: |
    spawn a medic
    spawn far x=9
    spawn near x=2
    set far hp 100
    set near hp 200
    wait 1t
    expect far.hp == 100 && near.hp == 300

  a cast with a clip runs to the end of its move: |
    spawn a smasher
    spawn b team=2 x=2
    wait 10t
    expect doing(a, "smash") && a.clip == "strike" && b.hp == 990 && recall(a, "n") == 0
    wait 2t
    expect recall(a, "n") == 1

  a clip that is interrupted fails its leaf: |
    spawn a player
    wait 2t
    expect doing(a, "act")
    buff a stun
    wait 29t
    expect !doing(a, "act") && recall(a, "n") == 0
    wait 15t
    expect recall(a, "n") == 1

  a press goes through the graph: |
    spawn a presser
    spawn h holder
    wait 1t
    expect a.clip == "windup" && h.clip == "cover"
    wait 29t
    expect h.clip == "cover"
    wait 1t
    expect h.clip == "idle"

  a unit that is pulled too far walks home and resets: |
    spawn a dog
    spawn b team=2 x=19
    damage a 400 from=b
    buff a curse from=b
    wait 2200ms
    expect a.returning && !doing(a, "hunt") && a.hp == 600
    despawn b
    spawn c team=2 x=90
    damage a 1 from=c
    wait 3s
    expect !a.returning && abs(a.x) <= 0.1 && a.hp == 1000 && stacks(a, "curse") == 0 && threat(a, c) == 0
    expect recall(a, "resets") == 1 && recall(a, "n") == 1
