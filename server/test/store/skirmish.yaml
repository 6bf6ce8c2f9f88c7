# A short fight with loot, for the tests of the store, replays and balance runs.
buffs:
  poison:
    duration: 1s
    effects: [{ type: periodic, every: 10t, do: [{ type: damage, amount: 5, school: pure }] }]

skills:
  strike:
    cooldown: 15t
    do: [{ type: damage, amount: 20 + source.attack }, { type: applyBuff, buff: poison }]
  slam:
    cooldown: 20t
    do: [{ type: damage, amount: 30 }]

trees:
  striker:
    type: steps
    do: [{ type: cast, skill: strike, to: { of: enemies, pick: random, count: 1 } }]
  slammer:
    type: steps
    do: [{ type: cast, skill: slam, to: { of: enemies, pick: random, count: 1 } }]

units:
  knight: { tree: striker, skills: [strike], stats: { maxHp: 100, critChance: 0.3 } }
  mage: { tree: striker, skills: [strike], stats: { maxHp: 80, critChance: 0.5 } }
  rat: { tree: slammer, skills: [slam], stats: { maxHp: 150 } }
  golem: { tree: slammer, skills: [slam], stats: { maxHp: 370, critChance: 0.3 } }
  post: { stats: { maxHp: 1000000 } }

items:
  belt: { slot: waist, stats: { attack: 33 } }
  sash: { slot: waist, stats: { attack: 5 } }
  hood: { slot: head }

sets:
  shadow:
    items: [belt, hood]
    effects: [{ type: stat, stat: defense, add: 10 }]

encounters:
  cellar:
    classes: [knight, mage]
    seats: &seats
      - { team: 1, x: 0, y: 0, class: knight }
      - { team: 1, x: 0, y: 2, class: knight }
    spawns: [{ unit: rat, team: 2, x: 5, y: 0 }]
    loot: { rolls: 2, table: [{ item: belt, weight: 1 }, { item: sash, weight: 1 }, { item: hood, weight: 1 }] }
  quarry:
    classes: [knight, mage]
    seats: *seats
    spawns: [{ unit: golem, team: 2, x: 5, y: 0 }]
  yard:
    endless: true
    classes: [knight, mage]
    seats: *seats
    spawns: [{ unit: post, team: 2, x: 5, y: 0 }]
