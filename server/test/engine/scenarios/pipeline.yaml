settings:
  order: { shield: 650 }

schools:
  fire: { parent: magic }

buffs:
  cloak: { effects: [{ type: damageTaken, school: magic, multiply: 1 - 25% }] }
  hood: { effects: [{ type: damageTaken, school: magic, multiply: 1 - 30% }] }
  barrier: { effects: [{ type: shield, amount: 30 }] }
  early: { effects: [{ type: shield, amount: 30, order: 10 }] }
  fireWard: { effects: [{ type: shield, amount: 40, school: fire }] }
  antimagic: { effects: [{ type: immunity, damage: [magic] }] }
  nimble: { effects: [{ type: dodge, chance: 100% }] }
  buckler: { effects: [{ type: block, chance: 100%, amount: 25 }] }
  flat: { effects: [{ type: damageDealt, add: 10 }] }
  more: { effects: [{ type: damageDealt, increase: 50% }] }
  empowered: { effects: [{ type: damageDealt, multiply: 3, charges: 2 }] }
  gifted: { effects: [{ type: healingDealt, increase: 50% }] }
  sleep: { duration: 9s, effects: [{ type: control, blocks: [move] }, { type: breakOnDamage, after: 50 }] }
  oath: { effects: [{ type: share, portion: 50% }] }
  negate: { effects: [{ type: intercept, event: targeted, cancel: true, charges: 1 }] }
  mirror: { effects: [{ type: intercept, event: targeted, redirect: event.source }] }
  tally:
    effects:
      - { type: trigger, event: damaged, do: [{ type: mana, amount: 1 }] }
      - { type: trigger, event: dodged, do: [{ type: mana, amount: 10 }] }
      - { type: trigger, event: blocked, do: [{ type: mana, amount: 100 }] }
  taunted: { duration: 1s, effects: [{ type: taunt }] }

skills:
  bolt: { mana: 10, do: [{ type: damage, amount: 100 }] }
  trueStrike: { do: [{ type: damage, amount: 100, skip: [crit, dodge, bonuses, triggers] }] }
  mend: { do: [{ type: heal, amount: 100 }] }
  fade: { do: [{ type: threat, amount: -2000, to: { of: enemies } }] }

scenarios:
  armor follows League of Legends: |
    spawn a defense=50
    spawn b defense=100
    spawn c defense=150
    spawn d defense=900
    damage a 900
    damage b 900
    damage c 900
    damage d 900
    expect a.hp == 400 && b.hp == 550 && c.hp == 640 && d.hp == 910

  magic resistances multiply as in Dota 2, also against a child school: |
    spawn a
    buff a cloak
    buff a hood
    damage a 1000 school=fire
    expect a.hp == 475

  a child school has its parent's mitigation and immunities, not the other way round: |
    spawn a resistance=100
    buff a fireWard
    damage a 100 school=magic
    expect a.hp == 950 && a.shield == 40
    damage a 100 school=fire
    expect a.hp == 940
    buff a antimagic
    damage a 100 school=fire
    damage a 1
    expect a.hp == 939

  a pack moves shields after armor: |
    spawn a defense=100
    buff a barrier
    damage a 100
    expect a.hp == 980

  a dodged hit spends no shield, even one that came first: |
    spawn a maxMana=1000
    set a mana 0
    buff a tally
    buff a early
    buff a nimble
    damage a 100
    expect a.shield == 30 && a.hp == 1000 && a.mana == 10

  a block takes its amount and the hit still lands: |
    spawn a maxMana=1000
    set a mana 0
    buff a tally
    buff a buckler
    damage a 100
    expect a.hp == 925 && a.mana == 101

  bonuses and the critical hit combine as a stat's modifiers do: |
    spawn a critChance=1
    spawn b team=2
    buff a more
    buff a flat
    damage b 100 from=a
    expect b.hp == 670

  skip leaves out what it names: |
    spawn a critChance=1
    spawn b team=2 maxMana=100
    set b mana 0
    buff a more
    buff b nimble
    buff b tally
    cast a trueStrike b
    expect b.hp == 900 && b.mana == 0

  charges on a damage effect go only on hits that land, and a refresh restores them: |
    spawn a
    spawn b team=2
    spawn slippery team=2
    buff slippery nimble
    buff a empowered
    damage slippery 10 from=a
    damage b 10 from=a
    buff a empowered
    damage b 10 from=a
    damage b 10 from=a
    damage b 10 from=a
    expect b.hp == 900 && stacks(a, "empowered") == 0

  healing has modifiers and no overheal: |
    spawn a
    spawn b
    set b hp 800
    buff a gifted
    cast a mend b
    expect b.hp == 950
    cast a mend b
    expect b.hp == 1000

  a buff breaks after enough damage: |
    spawn a
    buff a sleep
    damage a 30
    expect !can(a, "move")
    damage a 20
    expect can(a, "move")

  two guardians do not pass a hit back and forth: |
    spawn a
    spawn b
    buff a oath from=b
    buff b oath from=a
    damage a 100
    expect a.hp == 950 && b.hp == 950

  a cancelled skill is paid for, and a mirrored one is not mirrored back: |
    spawn a maxMana=100
    spawn b team=2
    buff b negate
    cast a bolt b
    expect result == "ok" && a.mana == 90 && b.hp == 1000
    buff a mirror
    buff b mirror
    cast a bolt b
    expect a.hp == 900 && b.hp == 1000

  a challenger in melee takes over above 110 percent, as in CMaNGOS: |
    spawn boss team=2 maxHp=100000
    spawn tank x=1
    spawn rogue x=2
    damage boss 1000 from=tank
    damage boss 1100 from=rogue
    expect boss.topThreat == tank
    damage boss 1 from=rogue
    expect boss.topThreat == rogue

  a challenger at range takes over above 130 percent: |
    spawn boss team=2 maxHp=100000
    spawn tank x=1
    spawn mage x=20
    damage boss 1000 from=tank
    damage boss 1300 from=mage
    expect boss.topThreat == tank
    damage boss 1 from=mage
    expect boss.topThreat == mage
    cast mage fade
    expect boss.topThreat == tank

  taunts and healing feed the table, and death leaves it: |
    spawn boss team=2 maxHp=100000
    spawn tank x=1
    spawn mage x=20
    spawn healer x=20
    damage boss 500 from=mage
    set mage hp 100
    cast healer mend mage
    expect threat(boss, healer) == 50
    buff boss taunted from=tank
    wait 2s
    expect boss.topThreat == tank && threat(boss, tank) == 500
    kill tank
    expect boss.topThreat == mage
