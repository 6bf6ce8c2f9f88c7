# The order of a graph's tick, presses, the gate, and clips that skills enter.
settings: { buttons: [attack, jump, dodge, guard, special] }

graphs:
  boxer:
    start: idle
    any: [{ to: hurt, when: wasHit }]
    clips:
      idle:
        loop: true
        interrupts:
          - { to: startup, when: pressed("attack") }
          - { to: shout, when: pressed("special") }
          - { to: hop, when: pressed("special") }
          - { to: spin, when: pressed("dodge") }
      startup: { length: 4t, needs: attack, next: active }
      active: { length: 2t, needs: attack, next: recovery, hit: { reach: 2, do: [{ type: damage, amount: 10 }] } }
      recovery: { length: 6t, next: idle }
      hurt: { length: 10t, next: idle }
      shout: { length: 3t, needs: cast, next: idle }
      hop: { length: 3t, next: shout }
      spin: { length: 5t, loop: true, hit: { reach: 1, do: [{ type: damage, amount: 1 }] }, interrupts: [{ to: idle, when: pressed("jump") }] }
      jab: { length: 1t, next: idle, hit: { reach: 2, do: [{ type: applyBuff, buff: marked }] } }
      bolt: { length: 1s / source.haste, needs: cast, busy: true, next: idle, finish: [{ type: damage, amount: 100 }] }
      drain:
        length: 1s
        needs: cast
        next: idle
        do: [{ type: applyBuff, buff: marked }]
        pulse: { every: 10t, do: [{ type: damage, amount: 5 }] }
  jumpy:
    start: calm
    clips:
      calm: { loop: true, interrupts: [{ to: alert, when: 'wasHit || (pressed("jump") && grounded) || owner.attack > 0' }] }
      alert: { loop: true, interrupts: [{ to: calm, when: '!pressed("jump") && owner.attack == 0', after: 2t }] }
  patient: { extends: boxer, buffer: 20t }
  quiet:
    extends: boxer
    clips:
      idle: { replace: true, loop: true }
  stairs:
    start: one
    any: [{ to: panic, when: owner.hp < 500, except: [panic] }]
    clips:
      one: { loop: true, interrupts: [{ to: two, when: owner.hp < 1000 }] }
      two: { loop: true, interrupts: [{ to: three }] }
      three: { length: 2t, next: four }
      four: { loop: true, interrupts: [{ to: five }] }
      five: { loop: true }
      panic: { loop: true, interrupts: [{ to: one, when: owner.hp >= 500 }] }

stats:
  haste: { default: 1 }

units:
  boxer: { graph: boxer }
  patient: { graph: patient }
  quiet: { graph: quiet }
  jumpy: { graph: jumpy }
  stairs: { graph: stairs }

skills:
  jab: { needs: attack, clip: jab, tags: [attack] }
  bolt: { clip: bolt, aim: unit, mana: 10 }
  drain: { clip: drain, aim: unit }
  poke: { do: [{ type: damage, amount: 1 }] }

buffs:
  marked: {}
  stun: { duration: 1s, effects: [{ type: control, blocks: [move, attack, cast] }] }
  silence: { duration: 1s, effects: [{ type: control, blocks: [cast] }] }
  daze: { duration: 2t, effects: [{ type: control, blocks: [attack] }] }
  nimble: { effects: [{ type: dodge, chance: 100% }] }
  poison: { effects: [{ type: periodic, every: 2t, do: [{ type: damage, amount: 1 }] }] }
  witness:
    effects:
      - { type: trigger, event: damaged, if: 'event.skill == "bolt"', do: [{ type: applyBuff, buff: marked }] }

scenarios:
  a press holds for four ticks: |
    spawn a boxer
    press a attack
    wait 9t
    press a attack
    wait 4t
    expect a.clip == "startup"

  a press does not hold for a fifth: |
    spawn a boxer
    press a attack
    wait 8t
    press a attack
    wait 5t
    expect a.clip == "idle"

  a graph may remember presses for longer: |
    spawn a patient
    press a attack
    wait 1t
    press a attack
    wait 12t
    expect a.clip == "startup"

  an interrupt uses its press up: |
    spawn a patient
    spawn b team=2 x=1
    press a attack
    wait 2s
    expect b.hp == 990

  a graph takes one interrupt a tick: |
    spawn a stairs
    set a hp 900
    wait 1t
    expect a.clip == "two"
    wait 1t
    expect a.clip == "three"

  a clip entered by next may be interrupted in the same tick: |
    spawn a stairs
    set a hp 900
    wait 3t
    expect a.clip == "three"
    wait 1t
    expect a.clip == "five"

  any comes before a clip's own interrupts: |
    spawn a stairs
    set a hp 400
    wait 1t
    expect a.clip == "panic"
    set a hp 1000
    wait 1t
    expect a.clip == "one"

  the first interrupt that holds wins: |
    spawn a boxer
    press a special
    wait 1t
    expect a.clip == "shout"

  an interrupt that the gate refuses gives way to the next: |
    spawn a boxer
    buff a silence
    press a special
    wait 1t
    expect a.clip == "hop"

  a refused interrupt leaves its press unspent: |
    spawn a boxer
    buff a daze
    press a attack
    wait 2t
    expect a.clip == "idle"
    wait 1t
    expect a.clip == "startup"

  a next that the gate refuses goes to start: |
    spawn a boxer
    buff a silence
    press a special
    wait 4t
    expect a.clip == "idle"

  after lost needs the start's interrupts are tried in the same tick: |
    spawn a boxer
    press a attack
    wait 2t
    buff a daze
    press a special
    wait 1t
    expect a.clip == "shout"

  a hit strikes every enemy in reach, all around, and no ally: |
    spawn a boxer
    spawn ahead team=2 x=2
    spawn behind team=3 x=-1
    spawn far team=2 y=2.01
    spawn friend x=1
    press a attack
    wait 1s
    expect ahead.hp == 990 && behind.hp == 990 && far.hp == 1000 && friend.hp == 1000

  an enemy who arrives on the last active tick is struck: |
    spawn a boxer
    spawn b team=2 x=9
    press a attack
    wait 5t
    place b 1 0
    wait 1t
    expect b.hp == 990

  a loop with a length strikes again each time round: |
    spawn a boxer
    spawn b team=2 x=1
    press a dodge
    wait 11t
    expect b.hp == 997

  a collected hit lands though its attacker is killed in that tick: |
    spawn a boxer
    spawn b boxer team=2 x=1
    set a hp 10
    set b hp 10
    press a attack
    press b attack
    wait 5t
    expect !a.alive && !b.alive && a.kills == 1 && b.kills == 1

  the dead neither finish a swing nor start one: |
    spawn a boxer
    spawn b team=2 x=1
    press a attack
    wait 4t
    kill a
    press a attack
    stick a 1 0
    wait 1s
    expect b.hp == 1000 && a.x == 0
    revive a
    expect a.clip == "idle"

  the tick of a hit is the first of the reaction: |
    spawn a boxer
    spawn b boxer team=2 x=1
    press a attack
    wait 14t
    expect b.clip == "hurt"
    wait 1t
    expect b.clip == "idle"

  a second hit starts the reaction again: |
    spawn a boxer
    damage a 1
    wait 8t
    damage a 1
    wait 10t
    expect a.clip == "hurt"
    wait 1t
    expect a.clip == "idle"

  a pulse is not a hit: |
    spawn a boxer
    buff a poison
    wait 5t
    expect a.hp == 998 && a.clip == "idle"

  a dodged hit causes no reaction: |
    spawn a boxer
    spawn b boxer team=2 x=1
    buff b nimble
    press a attack
    wait 5t
    expect b.hp == 1000 && b.clip == "idle"

  a skill's clip of one tick strikes, and a hit needs no damage to be felt: |
    spawn a boxer
    spawn b boxer team=2 x=1
    cast a jab
    expect a.clip == "jab"
    wait 1t
    expect stacks(b, "marked") == 1 && b.clip == "hurt" && a.clip == "idle"

  a unit without the clip cannot cast its skill: |
    spawn a
    cast a jab
    expect result == "cannotAct"

  a cast time lands when it has been played, as its skill: |
    spawn a boxer maxMana=10
    spawn b team=2 x=9
    buff b witness
    cast a bolt b
    wait 29t
    expect b.hp == 1000 && a.mana == 0
    wait 1t
    expect b.hp == 900 && stacks(b, "marked") == 1

  a clip's length may be a formula: |
    spawn a boxer maxMana=10 haste=2
    spawn b team=2 x=9
    cast a bolt b
    wait 15t
    expect b.hp == 900

  a busy clip refuses other skills: |
    spawn a boxer maxMana=10
    spawn b team=2 x=9
    cast a bolt b
    cast a poke b
    expect result == "cannotAct"
    cast a drain b
    expect result == "cannotAct"

  control breaks a cast, even on its last tick: |
    spawn a boxer maxMana=10
    spawn b team=2 x=9
    cast a bolt b
    wait 29t
    buff a silence from=b
    wait 2s
    expect b.hp == 1000

  damage breaks a cast: |
    spawn a boxer maxMana=10
    spawn b team=2 x=9
    cast a bolt b
    wait 10t
    cast b poke a
    wait 2s
    expect b.hp == 1000

  a channel begins at once, pulses, and pulses on its end: |
    spawn a boxer
    spawn b team=2 x=9
    cast a drain b
    expect stacks(b, "marked") == 1
    wait 9t
    expect b.hp == 1000
    wait 1t
    expect b.hp == 995
    wait 2s
    expect b.hp == 985

  a broken channel keeps the pulses that it had: |
    spawn a boxer
    spawn b team=2 x=9
    cast a drain b
    wait 15t
    buff a stun from=b
    wait 2s
    expect b.hp == 995

  a graph can replace a clip that it inherits: |
    spawn a quiet
    press a attack
    wait 1t
    expect a.clip == "idle"
    damage a 1
    wait 1t
    expect a.clip == "hurt"

  a condition that mentions a press or a hit can hold without either: |
    spawn a jumpy attack=1
    wait 1t
    expect a.clip == "alert"
    set a attack 0
    wait 2t
    expect a.clip == "calm"
