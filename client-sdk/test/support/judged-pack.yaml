# Skills that formulas allow and count, by a buff that only its owner sees.
buffs:
  edge: { maxStacks: 5, visibleTo: owner, effects: [{ type: periodic, every: 1t, do: [{ type: damage, amount: 1 }] }] }
  plan: { maxStacks: 5, visibleTo: owner }
skills:
  jab: { aim: none, do: [{ type: heal, to: owner, amount: 1 }] }
  finish: { if: 'stacks(owner, "plan") > 0', do: [{ type: heal, to: owner, amount: 1 }] }
  execute: { if: target.hp < 10, do: [{ type: damage, amount: 1 }] }
  dash: { cooldown: 600s, charges: '1 + stacks(owner, "plan")', do: [{ type: heal, to: owner, amount: 1 }] }
units:
  rogue: { skills: [jab, finish, execute, dash], stats: { maxHp: 100000 } }
encounters:
  pair: { endless: true, seats: [{ class: rogue, team: 1 }, { class: rogue, team: 2, x: 5 }] }
