# Graphs and trees, tick by tick, where they meet buffs and deaths.
graphs:
  g:
    start: idle
    any: [{ to: hurt, when: wasHit }]
    clips:
      idle:
        loop: true
        interrupts:
          - { to: spell, when: 'pressed("attack") && owner.mana > 0' }
          - { to: jab, when: 'pressed("attack")' }
          - { to: poke, when: 'pressed("dodge")' }
          - { to: spin, when: 'pressed("jump")' }
      spell: { length: 3t, needs: cast, next: idle }
      jab: { length: 1t, next: idle, hit: { reach: 2, do: [{ type: damage, amount: 10 }] } }
      poke: { length: 2t, next: idle, hit: { reach: 2, do: [{ type: mana, amount: -1 }] } }
      spin: { loop: true, length: 5t, hit: { reach: 2, do: [{ type: damage, amount: 1 }] } }
      windup: { length: 10t, needs: cast, next: jab }
      hurt: { length: 10t, next: idle }

units:
  u: { graph: g }
  seq: { tree: seq, stats: { maxMana: 1000 } }
  guard: { tree: guard, stats: { maxMana: 1000 } }
  killer: { tree: killer }
  once: { tree: once, stats: { maxMana: 1000 } }
  zero: { tree: zero, stats: { maxMana: 1000 } }

trees:
  seq: { type: sequence, name: root, children: [{ type: wait, for: 3t, name: w }, { type: steps, do: [{ type: mana, amount: -1 }] }] }
  guard:
    type: selector
    children:
      - { type: sequence, name: hi, if: owner.hp < 500, cooldown: 1s, children: [{ type: wait, for: 5t }, { type: steps, do: [{ type: mana, amount: -1 }] }] }
      - { type: sequence, children: [{ type: condition, is: owner.hp > 900 }, { type: wait, name: low, for: 2s }] }
  killer:
    type: sequence
    children:
      - { type: steps, do: [{ type: damage, amount: 5000 }] }
      - { type: steps, do: [{ type: damage, amount: 5, to: { of: enemies } }] }
  once: { type: steps, once: true, do: [{ type: mana, amount: -1 }] }
  zero: { type: sequence, children: [{ type: wait, for: 0 }, { type: steps, do: [{ type: mana, amount: -1 }] }] }
  idle: { type: wait, for: 60s, name: cower }

buffs:
  silence: { duration: 1s, effects: [{ type: control, blocks: [cast] }] }
  stun: { duration: 1s, effects: [{ type: control, blocks: [move, attack, cast] }] }
  nimble: { effects: [{ type: dodge, chance: 1 }] }
  fear: { duration: 1s, effects: [{ type: compel, tree: idle }] }
  dot: { duration: 1s, effects: [{ type: periodic, every: 2t, do: [{ type: damage, amount: 1 }] }] }
  thorns: { effects: [{ type: trigger, event: damaged, do: [{ type: damage, amount: 1, to: event.source }] }] }
  spy: { effects: [{ type: trigger, event: dealtDamage, if: 'tagged(event, "attack") && event.skill == "slow"', do: [{ type: heal, amount: 1 }] }] }

skills:
  drain: { do: [{ type: damage, amount: owner.attack }, { type: heal, amount: 1, to: owner }] }
  slow: { clip: windup, tags: [attack] }
  quick: { clip: jab }
  zap: { do: [{ type: damage, amount: 1 }] }

scenarios:
  a refused interrupt gives way to the next: |
    spawn a u maxMana=5
    spawn b team=2 x=-2
    buff a silence
    press a attack
    wait 1t
    expect a.clip == "jab" && b.hp == 990

  a hit that does no damage still strikes: |
    spawn a u
    spawn b u team=2 x=1
    press a dodge
    wait 1t
    expect b.clip == "hurt"
    wait 9t
    expect b.clip == "hurt"
    wait 1t
    expect b.clip == "idle"

  a looping clip strikes once in each round: |
    spawn a u
    spawn b team=2 x=1
    press a jump
    wait 11t
    expect b.hp == 997

  direct damage counts as a hit, but not a pulse or what was dodged: |
    spawn a u
    spawn b u team=2 x=1
    damage b 1 from=a
    expect b.clip == "idle"
    wait 1t
    expect b.clip == "hurt"
    wait 1s
    cast a zap b
    wait 1t
    expect b.clip == "hurt"
    wait 1s
    buff b dot from=a
    wait 5t
    expect b.clip == "idle"
    wait 2s
    buff b nimble
    press a attack
    wait 1t
    expect b.clip == "idle"
    unbuff b nimble
    wait 1s
    buff b thorns
    press a attack
    wait 1t
    expect a.clip == "hurt"

  a skill's clip is timed from the cast, and its hit carries the skill: |
    spawn a u
    spawn b team=2 x=1
    set a hp 500
    buff a spy
    cast a slow
    expect result == "ok" && a.clip == "windup"
    wait 9t
    expect b.hp == 1000
    wait 1t
    expect b.hp == 990 && a.hp == 501
    wait 1t
    cast a quick
    wait 1t
    expect b.hp == 980

  two lethal hits in one tick both kill: |
    spawn a u maxHp=10
    spawn b u maxHp=10 team=2 x=1
    press a attack
    press b attack
    wait 1t
    expect !a.alive && !b.alive && a.kills == 1 && b.kills == 1

  a wait succeeds that long after the tick in which it began: |
    spawn a seq
    wait 3t
    expect a.mana == 1000 && doing(a, "w") && doing(a, "root")
    wait 1t
    expect a.mana == 999 && !doing(a, "root")
    wait 4t
    expect a.mana == 998

  if is checked only on entry, and a cooldown counts from the success: |
    spawn a guard
    wait 1t
    expect doing(a, "low")
    set a hp 100
    wait 1t
    set a hp 1000
    wait 4t
    expect doing(a, "hi") && !doing(a, "low")
    wait 1t
    expect a.mana == 999
    set a hp 100
    wait 29t
    expect !doing(a, "hi")
    wait 1t
    expect doing(a, "hi")

  a tree that kills its unit stops: |
    spawn a killer
    spawn b team=2
    wait 2t
    expect !a.alive && b.hp == 1000

  once outlasts a compulsion: |
    spawn a once
    wait 2t
    buff a fear
    wait 2t
    expect doing(a, "cower")
    wait 2s
    expect a.mana == 999 && !doing(a, "cower")

  once outlasts a death: |
    spawn a once
    wait 2t
    kill a
    revive a
    wait 2t
    expect a.mana == 999

  a stunned unit's steps run, and a wait of 0 takes no time: |
    spawn a zero
    buff a stun
    wait 2t
    expect a.mana == 998

  a compulsion halts the tree, which then starts afresh: |
    spawn a seq
    wait 2t
    buff a fear
    wait 1t
    expect !doing(a, "w")
    wait 29t
    wait 3t
    expect a.mana == 1000
    wait 1t
    expect a.mana == 999

  in a skill the owner is the caster: |
    spawn a attack=7 hp=500
    spawn b team=2
    cast a drain b
    expect a.hp == 501 && b.hp == 993

  a stick past full tilt keeps its direction: |
    spawn a
    stick a 3 4
    wait 1s
    expect a.x == 3 && a.y == 4
