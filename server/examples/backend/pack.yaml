resources:
  potions: { max: 9, start: 0 }

buffs:
  veteran:
    effects: [{ type: stat, stat: attack, add: 5 * level }]

skills:
  strike: { cooldown: 500ms, do: [{ type: damage, amount: source.attack }] }
  drink: { aim: none, cost: { potions: 1 }, do: [{ type: heal, amount: 50, to: source }] }

trees:
  brawler:
    type: sequence
    children: [{ type: target }, { type: cast, skill: strike }]

units:
  hero: { skills: [strike], tree: brawler, stats: { maxHp: 100, attack: 10 } }
  troll: { tree: brawler, stats: { maxHp: 150, attack: 4 } }

encounters:
  troll-bridge:
    access: backend
    timeLimit: 120s
    vars: { difficulty: 1 }
    seats: [{ class: hero }, { class: hero, y: 1 }]
    spawns: [{ unit: troll, name: troll, x: 2 }]
    onStart:
      - { type: applyBuff, buff: veteran, level: battle.difficulty, to: { of: anyone, where: target.team == 2 } }
    effects:
      - { type: trigger, event: signal, if: event.name == "revive", do: [{ type: revive, to: event.target }] }
