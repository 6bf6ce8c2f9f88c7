# Ways to help in a fight, and to seem to. Nothing happens in it unless a player or a game master does it.
buffs:
  rot: { duration: 600s, effects: [{ type: periodic, every: 15t, do: [{ type: damage, amount: 100, school: pure }] }] }
  cheer: { duration: 1s }
  taunted: { duration: 1s, effects: [{ type: taunt }] }
  quaking:
    effects: [{ type: trigger, event: damaged, do: [{ type: damage, amount: 1, to: { of: enemies, within: 99 } }] }]

skills:
  poke: { do: [{ type: damage, amount: 1, school: pure }] }
  slay: { do: [{ type: damage, amount: 1000000, school: pure }] }
  curse: { do: [{ type: applyBuff, buff: rot }] }
  pet: { aim: none, do: [{ type: summon, unit: wolf }] }
  stray: { aim: none, do: [{ type: summon, unit: wolf, owned: false }] }
  bite: { cooldown: 15t, targets: enemies, do: [{ type: damage, amount: 100, school: pure }] }
  cheer: { do: [{ type: applyBuff, buff: cheer }] }
  shove: { do: [{ type: knockback, distance: 0.1, over: 1t }] }
  taunt: { do: [{ type: applyBuff, buff: taunted }, { type: threat, amount: 1000 }] }
  blast: { aim: ground, do: [{ type: damage, amount: 1, to: { of: enemies, within: 1 } }] }
  flare: { aim: ground, do: [{ type: telegraph, radius: 1, delay: 600s }] }
  swipe: { cooldown: 1s, targets: enemies, do: [{ type: damage, amount: 1, school: pure }] }

trees:
  wolf: { type: target, sight: false, child: { type: cast, skill: bite } }
  brute: { type: target, pick: threat, sight: false, child: { type: cast, skill: swipe } }

graphs:
  hero:
    start: idle
    clips:
      idle: { loop: true, interrupts: [{ to: guard, when: held("guard") }] }
      guard: { loop: true, guard: { arc: 360, damage: 0 }, interrupts: [{ to: idle, when: '!held("guard")' }] }

units:
  hero: { graph: hero, skills: [poke, slay, curse, pet, stray, cheer, shove, taunt, flare, blast] }
  wolf: { skills: [bite], tree: wolf }
  lever: { prop: true, interact: { reach: 5, do: [{ type: heal, amount: 0 }] } }
  ogre: { stats: { maxHp: 1000 } }
  brute: { skills: [swipe], tree: brute, buffs: [quaking], stats: { maxHp: 100000 } }

items:
  charm: { slot: neck }

encounters:
  solo:
    seats: [&hero { class: hero }]
    spawns: [{ unit: ogre, name: boss, x: 5 }]
    loot: &loot { table: [{ item: charm }] }
  duel:
    seats: [*hero, { class: hero, team: 2, x: 5 }]
    loot: *loot
  raid:
    seats: [*hero, *hero, *hero]
    spawns: [{ unit: brute, name: boss, x: 5 }]
    loot: *loot
  siege:
    seats: [*hero, *hero, { class: hero, x: -9 }]
    spawns: [{ unit: ogre, name: boss, x: 30 }, { unit: lever, team: 0, x: -9, y: 2 }]
    objectives: { hill: { at: [0, 0], radius: 5 } }
    loot: *loot
  cave:
    seats: [*hero, *hero]
    spawns: [{ unit: ogre, name: boss, x: 30 }]
    loot: *loot
