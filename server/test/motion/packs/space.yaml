# Walking, walls, sight and displacement.
arenas:
  yard:
    width: 40
    height: 20
    walls: [{ x: 5, y: 0, width: 0.5, height: 6 }]
    pillars: [{ x: -5, y: 0, radius: 1 }]
    regions: [{ name: water, x: 0, y: 8, width: 4, height: 2 }]

units:
  stout: { radius: 0.5 }

buffs:
  rooted: { duration: 1s, effects: [{ type: control, blocks: [move] }] }
  slowed: { effects: [{ type: stat, stat: speed, multiply: 0.5 }] }
  anchored: { effects: [{ type: immunity, displacement: true }] }

skills:
  shove: { do: [{ type: knockback, distance: 3 }] }
  hurl: { do: [{ type: knockback, distance: 10, over: 7t }] }
  toss: { do: [{ type: knockback, distance: 0, height: 2 }] }
  blast: { do: [{ type: knockback, distance: 2, from: point, to: { of: enemies, around: point, within: 3 } }] }
  hook: { do: [{ type: pull, over: 10t }] }
  tug: { do: [{ type: pull, distance: 2 }] }
  charge: { do: [{ type: pull, to: source, towards: target, gap: 2, over: 5t }] }
  blink: { do: [{ type: teleport, to: source, at: point, distance: 8 }] }
  hop: { do: [{ type: teleport, to: source, distance: 3 }] }
  vanish: { do: [{ type: teleport, to: source, distance: 1e308 }] }
  shadowstep: { do: [{ type: teleport, to: source, at: target, beyond: 1 }] }
  beckon: { do: [{ type: teleport, at: source, beyond: -1 }] }
  snipe: { sight: true, do: [{ type: damage, amount: 10 }] }
  breath: { aim: unit, do: [{ type: damage, amount: 10, to: { of: enemies, within: 6, arc: 60 } }] }
  beam: { aim: unit, do: [{ type: damage, amount: 10, to: { of: enemies, within: 6, width: 1 } }] }

scenarios:
  a unit walks at its speed, and no faster on a diagonal: |
    spawn a
    spawn b
    spawn c
    stick a 1 0
    stick b 1 1
    stick c 0 -0.5
    wait 1s
    expect a.x == 5 && a.moving && c.y == -2.5
    expect b.x == 3.54 && b.y == 3.54

  a slow and a root act on the walk: |
    spawn a
    buff a slowed
    stick a 1 0
    wait 1s
    buff a rooted
    wait 1s
    expect a.x == 2.5 && !a.moving

  a wall stops a body at its radius, however fast: |
    arena yard
    spawn a stout speed=1000000
    stick a 1 0
    wait 1s
    expect a.x == 4.25

  a unit glides along a wall and round a pillar: |
    arena yard
    spawn a stout x=4
    spawn b stout x=-2 y=0.3
    stick a 1 1
    stick b -1 0
    wait 2s
    expect a.x > 6 && b.x < -8

  nobody leaves the arena or stands in a pillar: |
    arena yard
    spawn a stout x=99 y=-99
    spawn b stout x=-5
    expect a.x == 19.5 && a.y == -9.5 && b.x == -3.5
    expect wallDistance(b) == 0

  walls and pillars block sight: |
    arena yard
    spawn a
    spawn walled team=2 x=9
    spawn pillared team=2 x=-9
    spawn open team=2 y=8
    expect !inSight(a, walled) && !inSight(a, pillared) && inSight(a, open)
    cast a snipe walled
    expect result != "ok" && walled.hp == 1000
    expect inRegion(open, "water") && !inRegion(a, "water")

  searches can be cones and lines: |
    spawn a
    spawn b team=2 y=5
    spawn c team=2 x=2 y=4
    spawn d team=2 x=3 y=4
    cast a breath b
    cast a beam b
    expect b.hp == 980 && c.hp == 990 && d.hp == 1000

  a knockback is at once and away from the actor: |
    spawn a
    spawn b team=2 x=3 y=4
    cast a shove b
    expect b.x == 4.8 && b.y == 6.4

  a knockback over time takes the place of the walk: |
    spawn a
    spawn b team=2 x=1
    stick b 0 1
    cast a hurl b
    expect b.x == 1
    wait 6t
    expect b.x > 9 && b.x < 11
    wait 1t
    expect b.x == 11 && b.y == 0

  a wall stops a knockback, and it does not glide: |
    arena yard
    spawn a x=2 y=-1
    spawn b stout team=2 x=3.25 y=-0.5
    spawn c stout team=2 x=3.25 y=-0.5
    cast a shove b
    cast a hurl c
    wait 1s
    expect b.x == 4.25 && b.y == -0.1 && c.x == 4.25 && abs(c.y + 0.1) < 0.02

  a unit against a wall can be thrown away from it: |
    arena yard
    spawn a x=6
    spawn b stout team=2 x=4.25
    cast a shove b
    expect b.x == 1.25

  a unit that is thrown up comes down: |
    spawn a
    spawn b team=2 x=1
    cast a toss b
    wait 12t
    expect abs(b.z - 2) < 0.05
    wait 14t
    expect b.z == 0

  a blast throws units away from a point: |
    spawn a
    spawn b team=2 x=9
    cast a blast x=10 y=0
    expect b.x == 7

  a pull stops short of the actor, or at its distance: |
    spawn a
    spawn b team=2 x=9
    cast a tug b
    expect b.x == 7
    cast a hook b
    wait 10t
    expect b.x == 1

  immunity refuses displacement by others, but not a unit's own: |
    spawn a
    spawn b team=2 x=9
    buff b anchored
    cast a shove b
    cast a hook b
    cast a beckon b
    cast a toss b
    wait 5t
    expect b.x == 9 && b.z == 0
    cast b charge a
    wait 5t
    expect b.x == 2
    cast b hop
    expect b.x == 5

  a teleport crosses walls, within its distance, and lands on free ground: |
    arena yard
    spawn a stout
    cast a blink x=15 y=0
    expect a.x == 8
    cast a blink x=5.1 y=0
    expect a.x == 5.75

  a teleport can end behind a unit, facing it: |
    spawn a
    spawn b team=2 x=9
    cast a shadowstep b
    expect a.x == 10 && a.facing == 180

  an absurd teleport leaves a unit that can still walk: |
    spawn a
    cast a vanish
    stick a -1 0
    wait 1s
    expect a.x == 999995
