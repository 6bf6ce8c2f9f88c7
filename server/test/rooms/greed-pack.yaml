# For the tests of greedy players. Nothing happens in it unless a player does it.
buffs:
  rot: { duration: 600s, effects: [{ type: periodic, every: 5t, do: [{ type: damage, amount: 50, school: pure }] }] }

skills:
  poke: { do: [{ type: damage, amount: 1, school: pure }] }
  curse: { do: [{ type: applyBuff, buff: rot }] }
  mend: { aim: none, do: [{ type: heal, amount: 1, to: source }] }
  tend: { do: [{ type: heal, amount: 1 }] }
  hack: { do: [{ type: damage, amount: 300000, school: pure }] }
  slay: { do: [{ type: damage, amount: 1000000, school: pure }] }

units:
  knight: { skills: &skills [poke, curse, mend, tend, hack, slay] }
  mage: { skills: *skills }
  ogre: { stats: { maxHp: 1000000 } }

items:
  charm: { slot: neck, effects: [{ type: shield, amount: 100 }] }

encounters:
  raid:
    classes: [knight, mage]
    seats: [&seat { class: knight }, *seat, *seat, *seat, *seat, *seat, *seat, *seat]
    spawns: &boss [{ unit: ogre, name: boss, x: 5 }]
    loot: &loot { table: [{ item: charm }] }
  pair:
    classes: [knight, mage]
    seats: [*seat, *seat]
    spawns: *boss
    loot: *loot
  brawl:
    classes: [knight, mage]
    seats: [*seat, *seat, &foe { class: knight, team: 2, x: 5 }, *foe]
    loot: *loot
  duel: { access: queue, seats: [*seat, *foe] }
  joust: { access: queue, seats: [*seat, *foe] }
