// Packs whose encounter `bad` does far too much, each with a `calm` one to run beside it.

const CALM = "calm: { seats: [{ class: hero }], spawns: [{ unit: hero, x: 5 }] }";

/** Two armies whose thorns hit every enemy within 3 m, and so set each other's off. */
const nova = (each: number): string => `
buffs:
  rally: { effects: [{ type: aura, buff: rallied, radius: 8 }] }
  rallied: { effects: [{ type: stat, stat: attack, add: 5 }] }
  thorns:
    effects: [{ type: trigger, event: damaged, do: [{ type: damage, amount: 1, to: { of: enemies, within: 3 } }] }]
  army:
    effects: [{ type: periodic, every: 2s, do: [{ type: summon, unit: grunt, count: ${each}, spread: 1, if: time < 3 }] }]
skills: { bite: { range: 3, cooldown: 1s, do: [{ type: damage, amount: 5 }] } }
trees:
  grunt: { type: target, pick: random, child: { type: selector, children: [{ type: cast, skill: bite }, { type: chase }] } }
units:
  hero: { stats: { maxHp: 100000 } }
  general: { stats: { maxHp: 100000 }, buffs: [army] }
  grunt: { stats: { maxHp: 100000 }, buffs: [rally, thorns], tree: grunt }
encounters:
  bad: { timeLimit: 60s, seats: [{ class: general }], spawns: [{ unit: general, x: 1 }] }
  ${CALM}
`;

/** Units whose tree never waits, and casts a skill that casts itself twice. */
const spin = (count: number): string => `
skills:
  again: { targets: anyone, do: [{ type: cast, skill: again, to: source }, { type: cast, skill: again, to: source }] }
trees:
  spin: { type: repeat, child: { type: retry, child: { type: repeat, child: { type: cast, skill: again, to: owner } } } }
buffs: { army: { onAdd: [{ type: summon, unit: top, count: ${count}, spread: 3 }] } }
units: { hero: {}, top: { tree: spin }, general: { buffs: [army] } }
encounters:
  bad: { timeLimit: 60s, seats: [{ class: hero }], spawns: [{ unit: general, x: 5 }] }
  ${CALM}
`;

export const RUNAWAY_PACKS: Record<string, string> = {
  "Thorns, 22 units": nova(10),
  "Thorns, 500 units": nova(249),
  "Self-cast, 52 units": spin(50),
  "Self-cast, 500 units": spin(498),
};
