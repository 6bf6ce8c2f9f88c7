buffs:
  echo:
    effects: [{ type: trigger, event: damaged, reentrant: true, do: [{ type: damage, amount: 1 }] }]
  first: { effects: [{ type: trigger, event: damaged, order: -1, do: [{ type: removeBuff, buff: second }] }] }
  second: { effects: [{ type: trigger, event: damaged, do: [{ type: mana, amount: 1 }] }] }
  recruiter: { effects: [{ type: trigger, event: damaged, do: [{ type: applyBuff, buff: second }] }] }
  collector:
    effects:
      - { type: trigger, event: buffAdded, do: [{ type: mana, amount: 1 }] }
      - { type: trigger, event: buffRemoved, if: 'tagged(event, "charm")', do: [{ type: mana, amount: 10 }] }
  trinket: { tags: [charm] }
  picky:
    effects: [{ type: trigger, event: damaged, if: event.amount > 5, charges: 1, do: [{ type: mana, amount: 1 }] }]
  giant: { effects: [{ type: stat, stat: maxHp, add: 1000 }] }
  reborn: { effects: [{ type: trigger, event: died, do: [{ type: revive, hp: 300 }] }] }
  scales: { effects: [{ type: stat, stat: defense, add: 7 }] }
  onlooker: { keepOnDeath: true, effects: [{ type: trigger, event: damaged, of: enemies, do: [{ type: mana, amount: 1 }] }] }
  bounty: { effects: [{ type: trigger, event: killed, do: [{ type: mana, amount: 5 }] }] }
  bite: { onAdd: [{ type: damage, amount: 100, to: { of: enemies } }] }
  rot: { duration: 2s, effects: [{ type: periodic, every: 1s, do: [{ type: damage, amount: 1 }] }] }
  reader:
    effects:
      - type: trigger
        event: damaged
        if: event.skill == "infect" && event.buff == "rot" && event.periodic && !tagged(event, "attack")
        do: [{ type: mana, amount: 1 }]
  dressed: { effects: [{ type: trigger, event: setActivated, do: [{ type: mana, amount: event.pieces }] }] }

skills:
  infect: { tags: [attack], do: [{ type: applyBuff, buff: rot }] }
  callWolf: { do: [{ type: summon, unit: wolf, for: 3s }] }
  raise: { targets: dead, do: [{ type: revive, hp: 50% * target.maxHp }] }
  smite: { targets: enemies, do: [{ type: damage, amount: 1 }] }
  relay: { do: [{ type: cast, skill: smite }] }
  cull: { do: [{ type: damage, amount: 10, to: { of: enemies, where: target.hp < 500, pick: farthest, count: 1 } }] }
  rally: { do: [{ type: each, in: { of: allies, within: 3 }, do: [{ type: mana, amount: 1 }], else: [{ type: damage, amount: 5, to: source }] }] }
  meteor: { range: 10, do: [{ type: damage, amount: 10, to: { of: enemies, around: point, within: 2 } }] }
  breath: { aim: unit, do: [{ type: damage, amount: 10, to: { of: enemies, within: 6, arc: 90 } }] }

units:
  wolf: { buffs: [bite] }
  drake: { buffs: [scales] }

items:
  cap: { slot: head }
  coat: { slot: chest }
  boots: { slot: feet }
  fang: { slot: hand, stats: { attack: 10 }, effects: [{ type: shield, amount: 20 }] }

sets:
  hunter:
    items: [cap, coat, boots, fang]
    bonuses:
      - { pieces: 2, effects: [{ type: stat, stat: defense, add: 2 }] }
      - { pieces: 4, effects: [{ type: stat, stat: defense, add: 40 }] }

scenarios:
  a cascade is cut at 32 deep and the battle goes on: |
    spawn a
    buff a echo
    damage a 1
    expect a.hp == 967
    damage a 1
    expect a.hp == 934

  a listener removed during an event is skipped, and one added does not hear it: |
    spawn a maxMana=9
    spawn b maxMana=9
    set a mana 0
    set b mana 0
    buff a second
    buff a first
    buff b recruiter
    damage a 1
    damage b 1
    expect a.mana == 0 && b.mana == 0
    damage b 1
    expect b.mana == 1

  buff events come once for each instance: |
    spawn a maxMana=99
    set a mana 0
    buff a collector
    buff a trinket
    buff a trinket
    unbuff a trinket
    expect a.mana == 11

  a charge is spent only when the trigger fires: |
    spawn a
    buff a picky
    damage a 1
    expect stacks(a, "picky") == 1
    damage a 9
    expect stacks(a, "picky") == 0

  revived during its death a unit has only its template's buffs: |
    spawn a drake
    buff a giant
    buff a reborn
    kill a
    expect a.alive && a.hp == 300 && a.maxHp == 1000 && a.defense == 7
    expect instances(a, "scales") == 1 && stacks(a, "reborn") == 0

  the dead hear nothing more: |
    spawn a maxMana=9
    spawn b team=2
    set a mana 0
    buff a onlooker
    damage b 1
    kill a
    damage b 1
    expect a.mana == 1

  a summon earns its owner the kill and leaves on time: |
    spawn a maxMana=9
    spawn b team=2 maxHp=50
    set a mana 0
    buff a bounty
    cast a callWolf
    expect !b.alive && a.kills == 1 && a.mana == 5
    wait 89t
    expect count("wolf") == 1
    wait 1t
    expect count("wolf") == 0

  a pulse knows its skill and has none of its tags: |
    spawn a
    spawn b team=2 maxMana=9
    set b mana 0
    buff b reader
    cast a infect b
    wait 2s
    expect b.mana == 2

  a skill says whom it may be aimed at, also through another: |
    spawn a
    spawn b
    cast a smite b
    expect result == "badTarget"
    cast a relay
    expect result == "badTarget"
    cast a raise b
    expect result == "badTarget"
    kill b
    cast a raise b
    expect b.hp == 500

  a search filters, sorts and counts, and else runs when it finds nobody: |
    spawn a
    spawn near team=2 x=1 maxHp=100
    spawn far team=2 x=5 maxHp=100
    spawn whole team=2 x=9
    cast a cull
    expect far.hp == 90 && near.hp == 100 && whole.hp == 1000
    cast a rally
    expect a.hp == 995

  a skill is aimed at the ground: |
    spawn a
    spawn b team=2 x=9 y=1
    spawn c team=2 x=1
    cast a meteor
    expect result == "badTarget"
    cast a meteor x=11 y=0
    expect result == "outOfRange"
    cast a meteor x=8 y=0
    expect b.hp == 990 && c.hp == 1000

  a cone points at what was aimed at: |
    spawn a
    spawn aimed team=2 y=4
    spawn beside team=2 x=1 y=3
    spawn ahead team=2 x=4
    cast a breath aimed
    expect aimed.hp == 990 && beside.hp == 990 && ahead.hp == 1000

  a set has steps and announces each: |
    spawn a maxMana=99
    set a mana 0
    buff a dressed
    equip a cap
    equip a coat
    expect a.defense == 2 && a.mana == 2
    equip a boots
    equip a fang
    expect a.defense == 42 && a.mana == 6
    unequip a cap
    expect a.defense == 2

  an item keeps its stats when its effect is used up: |
    spawn a
    equip a fang
    damage a 50
    expect a.hp == 970 && a.shield == 0 && a.attack == 10
