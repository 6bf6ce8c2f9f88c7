# What follows when a buff, a level or a life changes.
buffs:
  evenOut:
    maxStacks: 5
    effects:
      - { type: stat, stat: maxMana, multiply: 1 / (1 + stacks) }
      - { type: stat, stat: maxMana, add: 100 * stacks }
      - { type: stat, stat: maxHp, multiply: 1 / (1 + stacks) }
      - { type: stat, stat: maxHp, add: 1000 * stacks }
  giant: { effects: [{ type: stat, stat: maxHp, add: 1000 }] }
  cornered: { effects: [{ type: transform, unit: beast, while: owner.hp < 60% * owner.maxHp }] }
  secondWind: { effects: [{ type: trigger, event: died, do: [{ type: revive, hp: 1000 }] }] }
  ward: { duration: 10s, endsWithSource: true }
  wardedReturn:
    effects: [{ type: trigger, event: died, do: [{ type: revive, hp: 10 }, { type: applyBuff, buff: ward }] }]
  hide: { endsWithSource: true, effects: [{ type: stat, stat: maxHp, add: 1000 }] }
  relapse:
    effects:
      - type: trigger
        event: died
        charges: 1
        do: [{ type: revive, hp: 10 }, { type: damage, amount: 50 }, { type: revive, hp: 20 }]
  banner: { effects: [{ type: aura, buff: rallied, radius: 10, affects: allies }] }
  rallied: { effects: [{ type: stat, stat: attack, add: 10 * level }] }
  might: { exclusive: blessing, priority: level, effects: [{ type: stat, stat: attack, add: 1 }] }
  wisdom: { exclusive: blessing, priority: 2, effects: [{ type: stat, stat: attack, add: 100 }] }
  grave: { duration: 20s, keepOnDeath: true, onRemove: [{ type: revive, hp: 5 }] }

skills:
  raise: { do: [{ type: summon, unit: zombie }] }
  slay: { do: [{ type: damage, amount: 5000, to: { of: enemies, where: target.template == "zombie" } }] }

graphs:
  brawler:
    start: idle
    clips:
      idle: { loop: true, interrupts: [{ to: swing, when: pressed("attack") }] }
      swing: { length: 1s, next: idle }

units:
  ogre: { buffs: [giant] }
  troll: { buffs: [hide] }
  zombie: { buffs: [grave] }
  brawler: { graph: brawler }
  beast: {}

scenarios:
  the modifiers of one buff are one change to hp and mana, as it comes, stacks and goes: |
    spawn a maxMana=100
    set a hp 333
    buff a evenOut
    expect a.maxHp == 1000 && a.hp == 333 && a.maxMana == 100 && a.mana == 100
    buff a evenOut stacks=2
    expect a.hp == 333 && a.mana == 100
    unbuff a evenOut
    expect a.hp == 333 && a.mana == 100

  no condition sees a new maximum beside the old hp: |
    spawn a brawler
    buff a cornered
    press a attack
    wait 2t
    buff a giant
    expect a.hp == 2000 && a.clip == "swing"

  a revive gives the hp that it names, even if that was the maximum: |
    spawn a ogre
    unbuff a giant
    buff a secondWind
    kill a
    expect a.maxHp == 2000 && a.hp == 1000

  what a revived unit binds to itself belongs to its new life: |
    spawn a
    spawn b
    buff b ward from=a
    buff a wardedReturn
    kill a
    expect stacks(a, "ward") == 1 && stacks(b, "ward") == 0

  a unit revived twice in one death has the last revive's hp and its template's buffs: |
    spawn a troll
    buff a relapse
    kill a
    expect a.hp == 20 && stacks(a, "hide") == 1

  an aura's child follows its provider's level: |
    spawn a
    buff a banner
    wait 1t
    expect a.attack == 10
    buff a banner level=3
    wait 1t
    expect a.attack == 30

  a priority may be a formula: |
    spawn a
    buff a wisdom
    buff a might
    expect a.attack == 100
    buff a might level=3
    expect a.attack == 1

  a dead summon stays for the buff that will raise it: |
    spawn a
    spawn b team=2
    cast a raise
    cast b slay
    expect count("zombie") == 0
    wait 21s
    expect count("zombie") == 1
