# Rounding neither makes nor loses hp.
units:
  frog: { stats: { maxHp: 10 } }
  mage: { graph: mage }

graphs:
  mage:
    start: idle
    clips:
      idle: { loop: true }
      sear: { length: 1s, next: idle, pulse: { every: 1t, do: [{ type: damage, amount: 1.5 }] } }

buffs:
  frog: { effects: [{ type: transform, unit: frog }] }
  frail: { effects: [{ type: stat, stat: maxHp, multiply: 0.013 }] }
  hale: { effects: [{ type: stat, stat: maxHp, increase: 37% }] }
  trickle: { duration: 3s, effects: [{ type: periodic, every: 1t, do: [{ type: heal, amount: 0.6 }] }] }
  smoulder: { duration: 3s, effects: [{ type: periodic, every: 1t, do: [{ type: damage, amount: 0.4 }] }] }
  itch: { duration: 3s, effects: [{ type: periodic, every: 1t, do: [{ type: damage, amount: 1 }] }] }
  ward: { effects: [{ type: shield, amount: 100 }] }
  bond: { effects: [{ type: share, portion: 50% }] }
  spared: { effects: [{ type: cheatDeath }] }

skills:
  sear: { clip: sear, range: 10 }
  fumes: { do: [{ type: zone, radius: 5, duration: 1s, every: 1t, do: [{ type: damage, amount: 0.3 }] }] }

scenarios:
  changes of maximum hp that overlap leave hp as it was: |
    spawn a hp=777
    buff a frail
    buff a hale
    buff a frog
    unbuff a frail
    unbuff a frog
    unbuff a hale
    expect a.hp == 777
  one who was nearly whole does not come back whole: |
    spawn a hp=999
    buff a frog
    unbuff a frog
    expect a.hp == 999
  a wound in a small form counts for its share: |
    spawn a hp=540
    buff a frog
    damage a 1
    unbuff a frog
    expect a.hp == 440
  one healed to the full in a small form comes back whole: |
    spawn a hp=160
    buff a frog
    heal a 50
    unbuff a frog
    expect a.hp == 1000
  small healing pulses add up: |
    spawn a hp=100
    buff a trickle
    wait 3s
    expect a.hp == 154
  pulses that armor makes small add up: |
    spawn a defense=200
    buff a itch
    wait 3s
    expect a.hp == 970
  small pulses wear a shield down: |
    spawn a
    buff a ward
    buff a smoulder
    wait 3s
    expect a.shield == 64 && a.hp == 1000
  shared pulses add up on both units: |
    spawn a
    spawn b
    buff a bond from=b
    buff a itch
    wait 3s
    expect a.hp == 955 && b.hp == 955
  a zone's pulses add up for each unit, and so do a channel's: |
    spawn a mage
    spawn b team=2 x=1
    spawn c team=2 x=2
    cast a fumes
    wait 1s
    expect b.hp == 991 && c.hp == 991
    cast a sear b
    wait 1s
    expect b.hp == 946
  a fraction that becomes lethal is cheated too: |
    spawn a hp=1
    buff a spared
    buff a smoulder
    wait 2t
    expect a.alive && stacks(a, "spared") == 0
