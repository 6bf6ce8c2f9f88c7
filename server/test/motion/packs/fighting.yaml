# Shapes, guarding, hitstop, invulnerable ticks, armor and poise.
graphs:
  fighter:
    start: idle
    any:
      - { to: floored, when: wasHit && hitDamage >= 300 }
      - { to: hurt, when: wasHit }
      - { to: block, when: wasBlocked }
    clips:
      idle:
        loop: true
        interrupts:
          - { to: punch, when: pressed("attack") }
          - { to: roll, when: pressed("dodge") }
          - { to: guard, when: held("guard") }
          - { to: leap, when: pressed("jump") }
      punch:
        length: 10t
        move: 0
        next: idle
        hit:
          reach: 2
          arc: 90
          hitstun: 15t
          blockstun: 4t
          hitstop: { self: 3t, target: 5t }
          do: [{ type: damage, amount: 100 }, { type: applyBuff, buff: bruised }]
          onBlock: [{ type: damage, amount: 100 }]
        interrupts:
          - { to: roll, when: pressed("dodge") && connected }
          - { to: leap, when: pressed("jump"), after: 6t, before: 8t }
      thrust: { length: 1t, next: idle, hit: { reach: 6, width: 1, do: [{ type: damage, amount: 10 }] } }
      sweep: { length: 1t, next: idle, hit: { reach: 3, height: 0.5, do: [{ type: damage, amount: 10 }] } }
      brace: { length: 1s, superArmor: true, next: idle }
      roll: { length: 15t, dash: 6, move: 0, face: stick, invulnerable: { after: 2t, before: 10t }, next: idle }
      leap: { loop: true, jump: 6, interrupts: [{ to: idle, when: grounded }] }
      guard: { loop: true, move: 0, guard: { damage: 20% }, interrupts: [{ to: idle, when: '!held("guard")' }] }
      block: { length: 2t, stun: true, next: guard }
      hurt: { length: 5t, stun: true, move: 0, next: idle }
      floored: { length: 1s, next: idle }
  ogre: { extends: fighter, poise: 150, poiseRecovery: 1s }

units:
  fighter: { graph: fighter }
  ogre: { graph: ogre, radius: 1.5 }

arenas:
  yard: { width: 20, height: 20, walls: [{ x: 3, y: 0, width: 0.5, height: 4 }] }

skills:
  thrust: { clip: thrust }
  aimed-thrust: { clip: thrust, aim: unit }
  sweep: { clip: sweep }
  brace: { clip: brace }

buffs:
  bruised: {}
  poison: { effects: [{ type: periodic, every: 1t, do: [{ type: damage, amount: 10 }] }] }

scenarios:
  a cone strikes only in front: |
    spawn a fighter
    spawn ahead team=2 x=1 y=1
    spawn aside team=2 x=1 y=1.1
    spawn behind team=2 x=-1
    press a attack
    wait 1t
    expect ahead.hp == 900 && aside.hp == 1000 && behind.hp == 1000

  the stick turns a unit: |
    spawn a fighter
    spawn b team=2 x=-2
    stick a -1 0
    wait 1t
    press a attack
    wait 1t
    expect a.facing == 180 && b.hp == 900

  a line strikes along its length: |
    spawn a fighter
    spawn far team=2 x=6 y=0.5
    spawn wide team=2 x=2 y=0.6
    spawn behind team=2 x=-0.5
    cast a thrust
    wait 1t
    expect far.hp == 990 && wide.hp == 1000 && behind.hp == 1000

  a skill turns its caster to its target: |
    spawn a fighter
    spawn b team=2 y=-5
    cast a aimed-thrust b
    wait 1t
    expect b.hp == 990

  a hit reaches the edge of a large body: |
    spawn a fighter
    spawn b ogre team=2 x=3.5
    press a attack
    wait 1t
    expect b.hp == 900

  a hit does not pass through a wall: |
    arena yard
    spawn a fighter x=2
    spawn b team=2 x=3.5
    face a b
    press a attack
    wait 1t
    expect b.hp == 1000

  a low sweep can be jumped: |
    spawn a fighter
    spawn b fighter team=2 x=1
    press b jump
    wait 6t
    cast a sweep
    wait 1t
    expect b.z > 0.5 && b.hp == 1000
    wait 1s
    cast a sweep
    wait 1t
    expect b.z == 0 && b.hp == 990

  hitstop holds each fighter for its own time, and hitstun follows: |
    spawn a fighter
    spawn b fighter team=2 x=1
    press a attack
    wait 13t
    expect a.clip == "punch"
    wait 1t
    expect a.clip == "idle"
    wait 7t
    expect b.clip == "hurt"
    wait 1t
    expect b.clip == "idle"

  hitstop holds a body still: |
    spawn a fighter
    spawn b team=2 x=1
    press a attack
    wait 1t
    stick b 1 0
    wait 5t
    expect b.x == 1
    wait 3t
    expect b.x == 1.5

  a press outlasts hitstop: |
    spawn a fighter
    spawn b team=2 x=1
    press a attack
    press a dodge
    wait 5t
    expect a.clip == "roll"

  a move is cancelled on hit: |
    spawn a fighter
    spawn b team=2 x=1
    press a attack
    wait 1t
    press a dodge
    wait 4t
    expect a.clip == "roll"

  a move that misses is not: |
    spawn a fighter
    press a attack
    wait 1t
    press a dodge
    wait 4t
    expect a.clip == "punch"

  a cancel window opens and shuts: |
    spawn a fighter
    spawn late fighter
    press a attack
    press late attack
    wait 4t
    press a jump
    wait 2t
    expect a.clip == "punch"
    wait 1t
    expect a.clip == "leap"
    wait 1t
    press late jump
    wait 2t
    expect late.clip == "punch"

  a guard softens a hit from the front, and gives blockstun: |
    spawn a fighter
    spawn b fighter team=2 x=1
    face b a
    hold b guard
    press a attack
    wait 1t
    expect b.hp == 980 && b.clip == "block" && stacks(b, "bruised") == 0
    wait 9t
    expect b.clip == "block"
    wait 1t
    expect b.clip == "guard"

  a guard does not cover the back: |
    spawn a fighter
    spawn b fighter team=2 x=1
    hold b guard
    press a attack
    wait 1t
    expect b.hp == 900 && b.clip == "hurt"

  a guard meets skills too, but not pulses: |
    spawn a x=5
    spawn b fighter team=2
    hold b guard
    wait 1t
    damage b 100 from=a
    expect b.hp == 980
    wait 5t
    buff b poison from=a
    wait 1t
    expect b.hp == 970

  a clip drives its unit along the stick it began with: |
    spawn a fighter
    stick a 0 1
    press a dodge
    wait 1t
    stick a 1 0
    wait 14t
    expect a.x == 0 && a.y == 3

  only the invulnerable ticks refuse damage: |
    spawn a fighter
    press a dodge
    wait 3t
    damage a 100
    wait 7t
    damage a 100
    expect a.hp == 1000 && a.clip == "roll"
    wait 1t
    damage a 100
    expect a.hp == 900

  a hit passes through invulnerable ticks with all its steps: |
    spawn a fighter x=-1
    spawn b fighter team=2
    press b dodge
    wait 2t
    press a attack
    wait 1s
    expect b.hp == 1000 && stacks(b, "bruised") == 0

  super armor takes the damage and plays on: |
    spawn a fighter
    spawn b fighter team=2 x=1
    cast b brace
    press a attack
    wait 1t
    expect b.hp == 900 && b.clip == "brace"

  poise holds until damage adds up to it: |
    spawn b ogre
    damage b 100
    wait 10t
    expect b.clip == "idle"
    damage b 50
    wait 1t
    expect b.clip == "hurt"

  poise comes back after a calm: |
    spawn b ogre
    damage b 100
    wait 1s
    damage b 100
    wait 1t
    expect b.clip == "idle"

  a heavy hit can have its own reaction: |
    spawn b fighter
    damage b 300
    wait 1t
    expect b.clip == "floored"
