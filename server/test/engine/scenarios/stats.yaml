stats:
  strength: { default: 10, max: 100 }

buffs:
  tenth: { perSource: true, effects: [{ type: stat, stat: attack, increase: 10% }] }
  halved: { effects: [{ type: stat, stat: attack, increase: -50% }] }
  pinned: { effects: [{ type: stat, stat: speed, set: 1 }] }
  rushed: { effects: [{ type: stat, stat: speed, set: 9 }] }
  mighty: { effects: [{ type: stat, stat: strength, add: 500 }] }
  bulwark: { effects: [{ type: stat, stat: attack, add: owner.defense }] }
  aggression: { effects: [{ type: stat, stat: defense, add: owner.attack }] }
  vitality: { effects: [{ type: stat, stat: maxHp, add: 10 * source.strength }] }
  berserk: { effects: [{ type: stat, stat: attack, add: (owner.maxHp - owner.hp) / 10 }] }
  wisdom: { effects: [{ type: stat, stat: maxMana, add: 50 }] }
  desperate: { effects: [{ type: stat, stat: attack, add: 50, while: owner.hp < 50% * owner.maxHp }] }
  modest: { effects: [{ type: stat, stat: attack, add: 50, while: owner.attack < 20 }] }
  tethered: { effects: [{ type: control, blocks: [cast], while: 'distance(owner, source) <= 5' }], duration: 60s }
  broken: { effects: [{ type: stat, stat: attack, multiply: 1 / owner.defense }] }
  lingering: { duration: 5s, effects: [{ type: periodic, every: 1s, do: [{ type: damage, amount: source.attack }] }] }
  keen: { effects: [{ type: stat, stat: attack, add: 30 }] }
  bear: { duration: 5s, effects: [{ type: transform, unit: bear }] }
  frog: { duration: 1s, effects: [{ type: transform, unit: frog }] }

units:
  bear: { stats: { maxHp: 2000, attack: 70 } }
  frog: { stats: { maxHp: 10 } }

scenarios:
  increases add up as Unreal's multipliers do: |
    spawn a attack=500
    spawn b attack=100
    buff a tenth
    expect a.attack == 550
    buff a tenth from=b
    expect a.attack == 600
    buff b tenth
    buff b halved
    expect b.attack == 60

  the newest set wins and the bounds come last: |
    spawn a
    buff a rushed
    buff a pinned
    expect a.speed == 1
    unbuff a pinned
    expect a.speed == 9
    buff a mighty
    expect a.strength == 100

  conversions do not feed each other: |
    spawn a attack=10 defense=100
    buff a bulwark
    buff a aggression
    expect a.attack == 110 && a.defense == 110
    buff a keen
    expect a.attack == 140 && a.defense == 140

  maximum hp follows its source's stat and hp keeps its fraction: |
    spawn a
    spawn giver
    buff a vitality from=giver
    expect a.maxHp == 1100 && a.hp == 1100
    damage a 550
    buff giver mighty
    expect a.maxHp == 2000 && a.hp == 1000
    despawn giver
    expect a.maxHp == 2000

  a modifier follows hp: |
    spawn a
    buff a berserk
    damage a 400
    expect a.attack == 40
    heal a 300
    expect a.attack == 10

  maximum mana only clamps: |
    spawn a maxMana=100
    buff a wisdom
    expect a.mana == 100 && a.maxMana == 150
    set a mana 140
    unbuff a wisdom
    expect a.mana == 100

  an effect holds only while its condition does: |
    spawn a
    spawn jailer team=2 x=3
    buff a desperate
    damage a 500
    expect a.attack == 0
    damage a 1
    expect a.attack == 50
    heal a 1
    expect a.attack == 0
    buff a tethered from=jailer
    expect !can(a, "cast")
    stick a -1 0
    wait 1s
    expect can(a, "cast")

  a condition does not see the modifier that it switches: |
    spawn a attack=10
    buff a modest
    wait 3t
    expect a.attack == 60

  a result that is not finite changes nothing: |
    spawn a attack=40
    buff a broken
    expect a.attack == 40
    set a defense 2
    expect a.attack == 20

  a source that has left keeps its last stats: |
    spawn a attack=10
    spawn b team=2
    buff a keen
    buff b lingering from=a
    despawn a
    wait 1s
    expect b.hp == 960

  each form gives back the one under it: |
    spawn a attack=5
    damage a 500
    buff a keen
    buff a bear
    expect a.attack == 100 && a.hp == 1000
    buff a frog
    expect a.attack == 30 && a.hp == 5
    wait 1s
    expect a.template == "bear" && a.hp == 1000
    wait 4s
    expect a.attack == 35 && a.hp == 500
