# A quiet world in which nothing happens unless a player does it.
buffs:
  blessing: { name: Blessing, description: Feels good. }
  truce: { effects: [{ type: periodic, every: 1t, do: [{ type: endBattle, winner: 0 }] }] }
skills:
  smite: { name: Smite, description: Strikes from afar., aim: unit, do: [{ type: damage, amount: 100, school: pure }] }
  ponder: { name: Ponder, aim: none, cooldown: 90s, do: [{ type: applyBuff, buff: blessing, to: source }] }
units:
  knight: { name: Knight, skills: [smite, ponder], stats: { maxHp: 100000 } }
  ranger: { name: Ranger, skills: [smite], stats: { maxHp: 100000 } }
items:
  belt: { name: Belt, description: Holds the rest up., slot: waist, stats: { attack: 10 } }
  sash: { name: Sash, slot: chest, stats: { attack: 1 } }
sets:
  finery:
    name: Finery
    items: [belt, sash]
    bonuses: [{ pieces: 2, description: Five more attack., effects: [{ type: stat, stat: attack, add: 5 }] }]
encounters:
  yard:
    name: The Yard
    classes: [knight, ranger]
    seats:
      - { team: 1, x: -2, class: ranger }
      - { team: 1, x: -2, y: 2, class: ranger }
      - { team: 2, x: 2, class: ranger }
      - { team: 2, x: 2, y: 2, class: ranger }
    loot: { rolls: 3, table: [{ item: belt }] }
  bout:
    name: Bout
    access: queue
    classes: [knight, ranger]
    seats: [{ team: 1, x: -1, class: knight }, { team: 2, x: 1, class: knight }]
