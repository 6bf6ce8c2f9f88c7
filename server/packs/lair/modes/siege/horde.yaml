units:
  raider:
    name: Raider
    icon: 👺
    description: Storms a fort, and hacks at whoever is nearest.
    color: "#8aa83c"
    tags: [goblin, horde]
    radius: 0.4
    solid: true
    thinkEvery: 200ms
    tree: raider
    stats: { maxHp: 1100, attack: 14, speed: 3.6 }
  slinger:
    name: Slinger
    icon: 🪨
    description: Stands behind the raiders and shoots over them.
    color: "#b9a77c"
    tags: [goblin, horde]
    radius: 0.4
    solid: true
    thinkEvery: 200ms
    tree: slinger
    stats: { maxHp: 600, attack: 24, speed: 3.4 }
  marcher:
    name: Marcher
    icon: 💀
    description: Marches to and fro on a road, and falls on anyone who strays there.
    color: "#d8d4c4"
    tags: [undead, horde]
    radius: 0.45
    solid: true
    thinkEvery: 200ms
    tree: marcher
    sight: 12
    stats: { maxHp: 900, attack: 40, speed: 3 }

trees:
  raider:
    type: selector
    children:
      - &melee
        name: fight
        type: target
        every: 1s
        scan: 500ms
        child: { type: selector, children: [{ type: cast, skill: gnaw }, { type: chase, within: 1.5 }] }
      - &storm { name: storm, type: patrol }
  slinger:
    type: selector
    children:
      - name: shoot
        type: target
        every: 2s
        scan: 500ms
        child: { type: selector, children: [{ type: cast, skill: bone-arrow }, { type: chase, within: 10 }] }
      - *storm
  marcher:
    type: selector
    children:
      - *melee
      - { name: march, type: patrol, path: [[40, 0], [-40, 0]] }

  # It fights near its fort, and is drawn no further.
  defender:
    type: selector
    children:
      - { if: 'has(owner, "cleric")', type: subtree, tree: cleric-care }
      - { name: fall-back, if: 'distance(owner, home(owner)) > 14', type: moveTo, within: 6 }
      - { name: fight, type: target, every: 1s, scan: 300ms, child: { type: subtree, tree: class-moves } }
      - { name: hold, type: moveTo, within: 1 }
