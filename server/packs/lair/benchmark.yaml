# A fight that never ends and never lets up. The buffs and the drill supply the load, so it is
# the same whatever the players in the seats do.
units:
  drill-hero:
    name: Sparring Hero
    icon: 🥊
    description: Runs laps and trades blows for ever.
    color: "#5b9bf0"
    tags: [hero, knight]
    graph: hero
    poses: hero
    radius: 0.45
    tree: drill-hero
    stats: { maxHp: 20000, attack: 60, defense: 30, critChance: 10% }
    buffs: [tireless, drilled, renew, harmony]
    skills: [venom-arrow, bulwark]
  drill-goblin:
    name: Sparring Goblin
    icon: 👺
    description: Runs laps and throws stones for ever.
    color: "#8aa83c"
    tags: [goblin]
    graph: goblin
    radius: 0.4
    tree: drill-goblin
    stats: { maxHp: 20000, attack: 50, defense: 10 }
    buffs: [tireless]
    sight: 60
  drill-dragon:
    name: Sparring Dragon
    icon: 🐉
    description: Has the Dragon King's tree, and never falls low enough to leave its fight.
    color: "#d9483b"
    tags: [boss, dragon]
    graph: dragon
    radius: 1.5
    tree: dragon-king
    stats: { maxHp: 200000, attack: 100, defense: 30, resistance: 20, tenacity: 60% }
    buffs: [tireless, dragon-blood]
    sight: 60

trees:
  drill-laps: { type: repeat, child: { type: patrol, pace: 80%, path: [[3, 3], [-3, 3], [-3, -3], [3, -3]] } }
  drill-hero: { type: subtree, tree: drill-laps }
  drill-goblin:
    type: parallel
    children:
      - { type: subtree, tree: drill-laps }
      - type: repeat
        child:
          type: sequence
          children:
            - { type: wait, for: 700ms }
            - { type: retry, child: { type: target, sight: false, every: 5s, child: { type: cast, skill: stone } } }

skills:
  stone:
    name: Stone
    icon: 🪨
    description: A thrown stone, dipped in something.
    needs: attack
    do:
      - { type: damage, amount: source.attack }
      - { type: applyBuff, buff: poison, for: 3s }

buffs:
  tireless:
    name: Tireless
    icon: ♾️
    description: Is healed in full whenever it falls below 70% health, and keeps four boons running.
    dispellable: false
    onAdd: &boons
      - { type: applyBuff, buff: iron-skin, for: 25s }
      - { type: applyBuff, buff: nimble, for: 25s }
      - { type: applyBuff, buff: devoted, for: 25s }
      - { type: applyBuff, buff: inspired, for: 25s }
    effects:
      - { type: periodic, every: 20s, do: *boons }
      - { type: periodic, every: 2s, do: [{ type: heal, amount: 10 * owner.maxHp, if: owner.hp < 70% * owner.maxHp }] }
  drilled:
    name: Drilled
    icon: 🥊
    description: Strikes the nearest enemy every second, and renews itself.
    effects:
      - type: periodic
        every: 1s
        do:
          - type: each
            in: { of: enemies, pick: nearest, count: 1 }
            do:
              - { type: damage, amount: source.attack }
              - { type: applyBuff, buff: poison, for: 3s }
              - { type: applyBuff, buff: sundered }
      - { type: periodic, every: 5s, do: [{ type: applyBuff, buff: renew }, { type: applyBuff, buff: harmony }] }

encounters:
  benchmark:
    name: Benchmark
    icon: ⏱️
    description: Eight heroes, a boss and eight adds, in a fight that does not end.
    access: staff
    endless: true
    arena: lair
    seats:
      - { class: drill-hero, x: -6, y: -3 }
      - { class: drill-hero, x: -6, y: 3 }
      - { class: drill-hero, x: 0, y: -2 }
      - { class: drill-hero, x: 0, y: 2 }
      - { class: drill-hero, x: 6, y: -8 }
      - { class: drill-hero, x: 6, y: 8 }
      - { class: drill-hero, x: 12, y: -3 }
      - { class: drill-hero, x: 12, y: 3 }
    spawns:
      - { unit: drill-dragon, x: 8, y: 0 }
      - { unit: drill-goblin, x: -6, y: -6 }
      - { unit: drill-goblin, x: -6, y: 6 }
      - { unit: drill-goblin, x: -2, y: 0 }
      - { unit: drill-goblin, x: 4, y: 0 }
      - { unit: drill-goblin, x: 8, y: -10 }
      - { unit: drill-goblin, x: 8, y: 10 }
      - { unit: drill-goblin, x: 16, y: -3 }
      - { unit: drill-goblin, x: 16, y: 3 }
