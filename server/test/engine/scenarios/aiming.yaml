# Whom one may aim at, and what walls stop.
arenas:
  yard: { width: 200, height: 40, walls: [{ x: 5, y: 10, width: 0.5, height: 10 }] }
  tiles:
    width: 40
    height: 8
    walls: [{ x: 5, y: -2, width: 1, height: 4 }, { x: 5, y: 2, width: 1, height: 4 }]

units:
  mage: { graph: mage }
  body: { radius: 0.45 }
  giant: { radius: 2 }
  witch: { tree: hexer }

graphs:
  mage:
    start: idle
    clips:
      idle: { loop: true }
      bolt: { length: 2s, next: idle, finish: [{ type: damage, amount: 300 }] }
      raise: { length: 2s, next: idle, finish: [{ type: revive, hp: 100 }] }
      drain: { length: 3s, next: gloat, pulse: { every: 1s, do: [{ type: damage, amount: 40 }] } }
      gloat: { length: 1s, next: idle, do: [{ type: mana, amount: 5, to: source }] }
      windup: { length: 1s, next: throw }
      throw: { length: 1s, next: idle, do: [{ type: damage, amount: 70 }, { type: mana, amount: 5, to: source }] }

trees:
  still: { type: wait, for: 100s }
  hexer:
    type: target
    child: { type: sequence, children: [{ type: wait, for: 1s }, { type: steps, do: [{ type: damage, amount: 50, to: target }] }] }

buffs:
  veil: { effects: [{ type: hidden }] }
  dusk: { effects: [{ type: hidden, revealWithin: 4 }] }
  jeer: { duration: 60s, effects: [{ type: taunt }] }
  charm: { duration: 20s, effects: [{ type: compel, tree: still, team: true }] }
  mirror: { effects: [{ type: intercept, event: targeted, redirect: event.source }] }

skills:
  bolt: { clip: bolt, range: 10, targets: enemies }
  ray: { clip: bolt, range: 20, targets: enemies, sight: true }
  raise: { clip: raise, range: 10, targets: dead }
  drain: { clip: drain, range: 10, targets: enemies }
  throw: { clip: windup, range: 10, targets: enemies }
  bite: { needs: attack, targets: enemies, do: [{ type: damage, amount: 10 }] }
  arc: { do: [{ type: chain, jumps: 1, within: 6, do: [{ type: damage, amount: 100 }] }] }
  snipe: { do: [{ type: damage, amount: 100, to: { of: enemies, pick: nearest, count: 1 } }] }
  spite: { do: [{ type: damage, amount: 100, to: owner.topThreat }] }
  missile: { do: [{ type: projectile, speed: 5, homing: true, do: [{ type: damage, amount: 100 }] }] }
  balm: { do: [{ type: projectile, speed: 5, homing: true, do: [{ type: heal, amount: 100 }] }] }
  boulder: { aim: ground, do: [{ type: projectile, speed: 20, radius: 2, pierce: 9, do: [{ type: damage, amount: 100 }] }] }
  dart: { aim: ground, do: [{ type: projectile, speed: 20, do: [{ type: damage, amount: 100 }] }] }
  giants: { do: [{ type: summon, unit: giant, count: 2, spread: 9 }] }

scenarios:
  a cast fails on a target that has turned ally: |
    spawn a mage
    spawn b team=2 x=5
    cast a bolt b
    buff b charm from=a
    wait 3s
    expect b.hp == 1000
  a cast that needs sight fails on a target that stepped behind a wall: |
    arena yard
    spawn a mage y=10
    spawn b team=2 x=8 y=-5
    cast a ray b
    place b 8 10
    wait 3s
    expect b.hp == 1000
  a cast lands on a target that only backed off a little: |
    spawn a mage
    spawn b team=2 x=10
    cast a bolt b
    place b 15 0
    wait 2s
    expect b.hp == 700
    cast a bolt b
    expect result == "outOfRange"
  a cast lands on a target that hid and came out again: |
    spawn a mage
    spawn b team=2 x=5
    cast a bolt b
    buff b veil
    wait 1s
    unbuff b veil
    wait 1s
    expect b.hp == 700
  a cast that was sent back lands on its caster: |
    spawn a mage
    spawn b team=2 x=5
    buff b mirror
    cast a bolt b
    wait 2s
    expect a.hp == 700 && b.hp == 1000
  a resurrection lands on a corpse: |
    spawn a mage
    spawn b x=5
    kill b
    cast a raise b
    wait 2s
    expect b.hp == 100
  a channel ends at the death of its target, and what would follow it does not play: |
    spawn a mage maxMana=10 mana=0
    spawn b team=2 x=5
    cast a drain b
    wait 1s
    kill b
    wait 1s
    expect a.clip == "idle"
    wait 3s
    expect a.mana == 0
  a channel ends when its target leaves the battle: |
    spawn a mage
    spawn b team=2 x=5
    cast a drain b
    despawn b
    wait 1s
    expect a.clip == "idle"
  a later clip of the move goes on without a target that hid: |
    spawn a mage maxMana=10 mana=0
    spawn b team=2 x=5
    cast a throw b
    buff b veil
    wait 1s
    expect b.hp == 1000 && a.mana == 5
  a search that picks one passes over the hidden, unless they are near enough to be seen: |
    spawn a
    spawn b team=2 x=2
    spawn c team=2 x=3
    spawn d team=2 x=9
    buff b veil
    buff c dusk
    cast a snipe
    expect b.hp == 1000 && c.hp == 900 && d.hp == 1000
  the top of a threat table is someone who can be aimed at: |
    spawn m team=2
    spawn p x=1
    spawn q x=2
    damage m 100 from=p
    damage m 10 from=q
    buff p veil
    cast m spite
    expect p.hp == 1000 && q.hp == 900
  a tree does not act on a target that it only remembers: |
    spawn w witch team=2
    spawn p x=3
    wait 500ms
    buff p veil
    wait 2s
    expect p.hp == 1000
  a taunter who has turned ally binds nobody: |
    spawn m team=2
    spawn tank x=1
    spawn p x=-1
    buff m jeer from=tank
    buff tank charm from=m
    cast m bite p
    expect p.hp == 990
  a taunt does not come back to life with its taunter: |
    spawn m team=2
    spawn tank x=1
    spawn p x=-1
    buff m jeer from=tank
    kill tank
    revive tank
    cast m bite p
    expect p.hp == 990
    buff m jeer from=tank
    cast m bite p
    expect result == "taunted"
  a homing shot loses for good a target that died: |
    spawn a
    spawn b team=2 x=10
    cast a missile b
    wait 500ms
    kill b
    revive b
    wait 3s
    expect b.hp == 1000
  a homing shot loses a target that changed sides, and still finds a friend it was meant for: |
    spawn a
    spawn b team=2 x=10
    spawn c x=-10 hp=500
    cast a missile b
    cast a balm c
    buff b charm from=a
    wait 3s
    expect b.hp == 1000 && c.hp == 600

  a chain does not jump a wall, and takes a further unit instead: |
    arena yard
    spawn a y=10
    spawn b team=2 x=4 y=10
    spawn c team=2 x=6 y=10
    spawn d team=2 x=4 y=14
    cast a arc b
    expect c.hp == 1000 && d.hp == 900
  a wide shot along a wall strikes only its own side: |
    arena yard
    spawn a x=4.5 y=6
    spawn b body team=2 x=5.8 y=10
    spawn c body team=2 x=3 y=10
    cast a boulder x=4.5 y=14
    wait 2s
    expect b.hp == 1000 && c.hp == 900
  a wide shot strikes one that it sees once it is past the wall's end: |
    arena yard
    spawn a x=4.5 y=6
    spawn b team=2 x=5.5 y=16
    cast a boulder x=4.5 y=19
    wait 2s
    expect b.hp == 900
  nothing passes between two walls that touch, or between a wall and the edge: |
    arena tiles
    spawn a
    spawn b team=2 x=9
    spawn c y=4
    cast a dart x=9 y=0
    stick a 1 0
    stick c 1 0
    wait 3s
    expect b.hp == 1000 && a.x < 5 && c.x < 5
  a large summon appears on its caster's side: |
    arena yard
    spawn a x=4.5 y=10
    cast a giants
    expect @2.x < 5 && @3.x < 5
