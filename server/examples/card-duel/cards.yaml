plugins: [./plugin/index.ts]

units:
  hero: { stats: { maxHp: 30 } }
  automaton: { stats: { maxHp: 30 }, tree: automaton }

encounters:
  duel:
    name: Card duel
    access: queue
    classes: [automaton]
    seats: [{ class: automaton, team: 1, y: 6 }, { class: automaton, team: 2, y: -6 }]
    victory: script
    onStart:
      - type: deal
        count: 4
        deck: [mote, mote, ox, ox, crow, pyre, mourner, reprieve, slinger, slinger, puffball, hail, salve, gamble]

trees:
  automaton: { type: takeTurn }

cards:
  mote: { name: Mote, kind: minion, cost: 0, attack: 1, health: 1 }
  ox: { name: Cart Ox, kind: minion, cost: 3, attack: 3, health: 4 }

  crow:
    name: Gallows Crow
    description: Gains 1 attack whenever any minion dies.
    kind: minion
    cost: 2
    attack: 1
    health: 4
    vars: { meals: 0 }
    effects:
      - { type: stat, stat: attack, add: vars.meals }
      - type: trigger
        event: died
        of: anyone
        if: event.target.minion
        do: [{ type: setVar, var: meals, add: 1 }]

  pyre:
    name: Funeral Pyre
    description: Deals 5 damage. Costs 1 less for each minion that died this turn.
    kind: spell
    cost: 3 - fallen
    aimed: true
    do: [{ type: damage, amount: 5, school: magic }]

  mourner:
    name: Hired Mourner
    description: Whenever another friendly minion dies, draw a card.
    kind: minion
    cost: 3
    attack: 2
    health: 3
    effects:
      - { type: trigger, event: died, of: allies, if: event.target.minion, do: [{ type: draw }] }

  reprieve:
    name: Reprieve
    description: Secret. When a friendly minion dies on the enemy's turn, it returns with 1 health.
    kind: secret
    cost: 1
    effects:
      - type: trigger
        event: died
        of: allies
        if: event.target.minion && !owner.onTurn
        charges: 1
        do: [{ type: reveal }, { type: revive, to: event.target, hp: 1 }]

  slinger:
    name: Slinger
    description: "Battlecry: deal 1 damage."
    kind: minion
    cost: 1
    attack: 1
    aimed: true
    do: [{ type: damage, amount: 1 }]

  puffball:
    name: Puffball
    description: "Deathrattle: summon two Motes."
    kind: minion
    cost: 2
    effects:
      - { type: deathrattle, do: [{ type: callMinion, card: mote, count: 2 }] }

  hail:
    name: Hail
    description: Deals 1 damage to every minion.
    kind: spell
    cost: 1
    do: [{ type: damage, amount: 1, school: magic, to: { of: anyone, where: target.minion } }]

  salve:
    name: Salve
    description: Restores 4 health.
    kind: spell
    cost: 1
    aimed: true
    do: [{ type: heal, amount: 4 }]

  gamble:
    name: Gamble
    description: Discard a card at random, then draw two.
    kind: spell
    cost: 1
    do: [{ type: discard, to: source }, { type: draw, count: 2, to: source }]
