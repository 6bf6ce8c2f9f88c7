stats:
  haste: { default: 1 }

buffs:
  wither:
    duration: 5s
    effects: [{ type: periodic, every: 2s, partial: true, do: [{ type: damage, amount: 100 }] }]
  reset:
    duration: 10s
    effects: [{ type: periodic, every: 2s, restart: true, do: [{ type: damage, amount: 10 }] }]
  hasted:
    duration: 10s
    effects: [{ type: periodic, every: 2s / source.haste, do: [{ type: damage, amount: 10 }] }]
  stubborn: { duration: 4s, refresh: keep, maxStacks: 3 }
  long: { duration: 2s }
  barbs: { duration: 3s, maxStacks: 2, refresh: independent }
  phoenix: { duration: 1s, onRemove: [{ type: applyBuff, buff: phoenix, if: 'reason == "expired"' }] }
  relic:
    duration: 3s
    keepOnDeath: true
    effects: [{ type: periodic, every: 1s, do: [{ type: damage, amount: 10, to: { of: enemies } }] }]
  growing: { maxStacks: 1 + level }
  low: { duration: 9s, exclusive: song, effects: [{ type: periodic, every: 2s, do: [{ type: damage, amount: 1 }] }] }
  high: { duration: 3s, exclusive: song, priority: 1 }
  banner: { effects: [{ type: aura, buff: rallied, radius: 5, affects: allies }] }
  rallied:
    onAdd: [{ type: mana, amount: 1 }]
    effects: [{ type: stat, stat: attack, add: source.defense }]
  flash: { duration: 0, onAdd: [{ type: damage, amount: 1 }], onRemove: [{ type: damage, amount: 10 }] }

skills:
  prolong: { do: [{ type: adjust, buff: wither, remaining: 3s }] }
  hasten: { do: [{ type: adjust, buff: long, remaining: -5s }] }
  dash: { cooldown: 4s, charges: 2, do: [{ type: mana, amount: 1, to: source }] }
  reload: { do: [{ type: adjust, skill: dash, charges: 1, to: source }] }
  red: { cooldown: 10s, group: potion }
  blue: { cooldown: 10s, group: potion }
  fuse: { do: [{ type: delay, for: 1s, do: [{ type: damage, amount: 50 }] }] }

scenarios:
  a partial last pulse is pro-rated as in SimulationCraft: |
    spawn a
    buff a wither
    wait 149t
    expect a.hp == 800
    wait 1t
    expect a.hp == 750 && stacks(a, "wither") == 0

  extending it moves the last pulse away: |
    spawn a
    buff a wither
    wait 4500ms
    cast a prolong a
    wait 1s
    expect a.hp == 800
    wait 500ms
    expect a.hp == 700
    wait 2s
    expect a.hp == 600 && stacks(a, "wither") == 0

  restart starts the rhythm again: |
    spawn a
    buff a reset
    wait 1s
    buff a reset
    wait 59t
    expect a.hp == 1000
    wait 1t
    expect a.hp == 990

  an interval follows a stat, and one already past pulses next tick: |
    spawn a
    spawn b team=2
    buff b hasted from=a
    wait 1500ms
    set a haste 2
    wait 1t
    expect b.hp == 990
    wait 1s
    expect b.hp == 980

  keep adds stacks and no time, and reset never shortens: |
    spawn a
    buff a stubborn
    buff a long for=9s
    wait 1s
    buff a stubborn
    buff a long
    expect stacks(a, "stubborn") == 2 && remaining(a, "stubborn") == 3s
    expect remaining(a, "long") == 8s
    cast a hasten a
    expect remaining(a, "long") == 3s
    cast a hasten a
    expect stacks(a, "long") == 0

  at the cap an independent stack replaces the oldest: |
    spawn a
    buff a barbs
    wait 1s
    buff a barbs
    wait 1s
    buff a barbs
    wait 1s
    expect stacks(a, "barbs") == 2
    wait 1s
    expect stacks(a, "barbs") == 1

  applied from its own onRemove a buff is a new instance: |
    spawn a
    buff a phoenix
    wait 1s
    expect instances(a, "phoenix") == 1 && remaining(a, "phoenix") == 1s

  a corpse's buffs expire and do not pulse: |
    spawn a
    spawn b team=2
    buff a relic
    kill a
    wait 2s
    expect b.hp == 1000
    revive a
    wait 1s
    expect b.hp == 990 && stacks(a, "relic") == 0

  the cap on stacks may be a formula: |
    spawn a
    buff a growing stacks=9 level=2
    expect stacks(a, "growing") == 3

  a buff that waited underneath kept its rhythm: |
    spawn a
    buff a low
    buff a high
    wait 119t
    expect a.hp == 1000
    wait 1t
    expect a.hp == 999

  an aura's child outlives a change of provider: |
    spawn old defense=1 x=1
    spawn young defense=2 x=2
    spawn a maxMana=10
    set a mana 0
    buff old banner
    buff young banner
    wait 1t
    expect a.attack == 1 && instances(a, "rallied") == 1
    place old 50 0
    wait 1t
    expect a.attack == 2 && a.mana == 1

  a buff of no duration comes and goes at once: |
    spawn a
    buff a flash
    expect a.hp == 989 && stacks(a, "flash") == 0

  charges come back one after another: |
    spawn a
    cast a dash
    cast a dash
    cast a dash
    expect result == "cooldown"
    wait 4s
    expect charges(a, "dash") == 1
    wait 4s
    expect charges(a, "dash") == 2
    cast a dash
    cast a reload
    expect charges(a, "dash") == 2

  a shared cooldown holds the whole group, less cooldown reduction: |
    spawn a cooldownReduction=0.4
    cast a red
    cast a blue
    expect result == "cooldown" && cooldown(a, "blue") == 6s
    wait 6s
    cast a blue
    expect result == "ok"

  a delayed step lands after its caster has gone: |
    spawn a
    spawn b team=2
    cast a fuse b
    despawn a
    wait 29t
    expect b.hp == 1000
    wait 1t
    expect b.hp == 950
