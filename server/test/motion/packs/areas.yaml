# Projectiles, zones and telegraphs.
arenas:
  yard: { width: 60, height: 20, walls: [{ x: 5, y: 0, width: 0.5, height: 6 }] }

graphs:
  brute:
    start: idle
    any: [{ to: hurt, when: wasHit }]
    clips:
      idle: { loop: true }
      hurt: { length: 5t, next: idle }
      fade: { length: 2s, invulnerable: true, next: idle }
      windup:
        length: 20t
        next: idle
        do: [{ type: telegraph, radius: 3, at: owner, delay: 1s, bound: clip, do: [{ type: damage, amount: 100 }] }]

units:
  brute: { graph: brute }

buffs:
  veiled: { effects: [{ type: hidden }] }

skills:
  arrow: { aim: unit, do: [{ type: projectile, speed: 30, range: 20, do: [{ type: damage, amount: 100 }] }] }
  bullet: { aim: unit, do: [{ type: projectile, speed: 9000, radius: 0.05, do: [{ type: damage, amount: 100 }] }] }
  lance: { do: [{ type: projectile, speed: 9000, pierce: 1, do: [{ type: damage, amount: 100 }] }] }
  drift: { do: [{ type: projectile, speed: 1, radius: 0.1, do: [{ type: damage, amount: 100 }] }] }
  askew: { do: [{ type: projectile, speed: 30, angle: 90, do: [{ type: damage, amount: 100 }] }] }
  missile: { do: [{ type: projectile, speed: 15, homing: true, do: [{ type: damage, amount: 100 }] }] }
  grenade:
    aim: ground
    do:
      - type: projectile
        speed: 10
        lob: true
        onEnd: [{ type: damage, amount: 100, to: { of: enemies, around: point, within: 2 } }]
  fire: { aim: ground, do: [{ type: zone, radius: 2, duration: 3s, do: [{ type: damage, amount: 10 }] }] }
  ritual: { aim: ground, do: [{ type: zone, radius: 2, duration: 3s, bound: true, do: [{ type: damage, amount: 10 }] }] }
  halo: { do: [{ type: zone, radius: 2, duration: 3s, follow: true, affects: allies, do: [{ type: heal, amount: 10 }] }] }
  spikes: { do: [{ type: zone, radius: 2, duration: 9s, onEnter: [{ type: damage, amount: 10 }] }] }
  meteor: { aim: unit, do: [{ type: telegraph, radius: 2, delay: 1s, do: [{ type: damage, amount: 100 }] }] }
  breath: { aim: unit, do: [{ type: telegraph, radius: 9, arc: 90, sight: true, delay: 5t, do: [{ type: damage, amount: 100 }] }] }
  slam: { clip: windup }
  fade: { clip: fade }

scenarios:
  a projectile takes time to fly, and its hit is felt at once: |
    spawn a
    spawn b brute team=2 x=10.5
    cast a arrow b
    wait 9t
    expect b.hp == 1000
    wait 1t
    expect b.hp == 900 && b.clip == "hurt"

  a straight projectile can be sidestepped: |
    spawn a
    spawn b team=2 x=10
    cast a arrow b
    stick b 0 1
    wait 2s
    expect b.hp == 1000

  it strikes the first enemy in its way, and passes allies: |
    spawn a
    spawn b team=2 x=10
    spawn guard team=2 x=6
    spawn friend x=3
    cast a arrow b
    wait 2s
    expect guard.hp == 900 && b.hp == 1000 && friend.hp == 1000

  it falls at its range: |
    spawn a
    spawn b team=2 x=21
    cast a arrow b
    wait 2s
    expect b.hp == 1000

  no speed tunnels through a unit: |
    spawn a
    spawn b team=2 x=17 y=3
    cast a bullet b
    wait 1t
    expect b.hp == 900

  no speed tunnels through a wall: |
    arena yard
    spawn a
    spawn b team=2 x=17
    cast a bullet b
    wait 1s
    expect b.hp == 1000

  a fast unit does not tunnel through a slow projectile: |
    spawn a
    spawn b team=2 x=5 speed=200
    cast a drift
    stick b -1 0
    wait 1t
    expect b.x < -1 && b.hp == 900

  piercing goes by distance, not by age: |
    spawn a
    spawn third team=2 x=9
    spawn second team=2 x=6
    spawn first team=2 x=3
    cast a lance
    wait 1s
    expect first.hp == 900 && second.hp == 900 && third.hp == 1000

  an angle turns it off the aim: |
    spawn a
    spawn b team=2 y=10
    cast a askew
    wait 1s
    expect b.hp == 900

  it lands and earns the kill after its caster has died: |
    spawn a
    spawn b team=2 x=10 maxHp=100
    cast a arrow b
    kill a
    wait 1s
    expect !b.alive && a.kills == 1

  it lands after its caster has left: |
    spawn a
    spawn b team=2 x=10
    cast a missile b
    despawn a
    wait 1s
    expect b.hp == 900

  a homing projectile follows its target over walls and units: |
    arena yard
    spawn a
    spawn b team=2 x=10
    spawn guard team=2 x=2
    cast a missile b
    stick b 0 1
    wait 2s
    expect b.hp == 900 && guard.hp == 1000

  it loses a target that hides: |
    spawn a
    spawn b team=2 x=10
    cast a missile b
    wait 2t
    buff b veiled
    wait 11s
    expect b.hp == 1000

  a projectile passes through invulnerable ticks: |
    spawn a
    spawn b brute team=2 x=5
    spawn c team=2 x=8
    cast b fade
    cast a arrow b
    wait 1s
    expect b.hp == 1000 && c.hp == 900

  a lob bursts where it was aimed: |
    arena yard
    spawn a
    spawn under team=2 x=3
    spawn b team=2 x=11
    cast a grenade x=10 y=0
    wait 29t
    expect b.hp == 1000
    wait 1t
    expect b.hp == 900 && under.hp == 1000

  a zone pulses on whoever is in it, to its end, and outlives its caster: |
    spawn a
    spawn b brute team=2 x=10
    spawn c team=2 x=20
    cast a fire x=9 y=0
    kill a
    wait 1s
    expect b.hp == 990 && c.hp == 1000 && b.clip == "idle"
    place c 11 0
    wait 9s
    expect b.hp == 970 && c.hp == 980

  a bound zone ends with its caster: |
    spawn a
    spawn b team=2 x=10
    cast a ritual x=9 y=0
    wait 1s
    kill a
    wait 9s
    expect b.hp == 990

  a zone can follow its caster: |
    spawn a
    spawn b x=10
    set b hp 500
    cast a halo
    stick a 1 0
    wait 3s
    expect b.hp == 510

  a zone can act on each entry: |
    spawn a
    spawn b team=2 x=1
    cast a spikes
    wait 2s
    expect b.hp == 990
    place b 9 0
    wait 1t
    place b 0 0
    wait 2s
    expect b.hp == 980

  a telegraph strikes those who stayed: |
    spawn a
    spawn b team=2 x=10
    spawn c team=2 x=11
    cast a meteor b
    stick b 0 1
    wait 29t
    expect c.hp == 1000
    wait 1t
    expect b.hp == 1000 && c.hp == 900

  a cone starts at its caster, and a wall can shelter from it: |
    arena yard
    spawn a
    spawn b team=2 x=4
    spawn sheltered team=2 x=7
    spawn behind team=2 x=-2
    cast a breath b
    wait 5t
    expect b.hp == 900 && sheltered.hp == 1000 && behind.hp == 1000

  a telegraph bound to a move lands if the move is played out: |
    spawn a brute
    spawn b team=2 x=2
    cast a slam
    wait 1s
    expect b.hp == 900

  it is withdrawn if the move is broken: |
    spawn a brute
    spawn b team=2 x=2
    cast a slam
    wait 10t
    damage a 1 from=b
    wait 2s
    expect b.hp == 1000
