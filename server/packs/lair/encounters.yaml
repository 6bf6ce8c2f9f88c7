# An arena's origin is its centre, and y grows down the screen.
arenas:
  lair:
    width: 48
    height: 32
    walls:
      - { x: -11, y: -12, width: 1, height: 8 }
      - { x: -11, y: 12, width: 1, height: 8 }
    pillars:
      - { x: 0, y: -8, radius: 1.6 }
      - { x: 0, y: 8, radius: 1.6 }
      - { x: 16, y: -9, radius: 1.6 }
      - { x: 16, y: 9, radius: 1.6 }
    regions:
      - { name: water, x: -5, y: 12, radius: 3.5 }
      - { name: water, x: 8, y: -13, radius: 3 }
  ring:
    width: 28
    height: 20
    pillars:
      - { x: 0, y: -5, radius: 1.3 }
      - { x: 0, y: 5, radius: 1.3 }
  ruins:
    width: 40
    height: 26
    walls:
      - { x: -7, y: -7, width: 6, height: 1 }
      - { x: 7, y: 7, width: 6, height: 1 }
    pillars:
      - { x: -7, y: 7, radius: 1.3 }
      - { x: 7, y: -7, radius: 1.3 }
    regions: [{ name: water, x: 0, y: 0, radius: 3 }]

encounters:
  dragon-lair:
    name: The Dragon's Lair
    icon: 🐉
    description: Eight heroes against the Dragon King and its guards. Allies play the empty seats.
    arena: lair
    timeLimit: 240s
    classes: [knight, ranger, cleric]
    seats:
      - { class: knight, x: -12, y: -1.5 }
      - { class: ranger, x: -14, y: -3 }
      - { class: cleric, x: -16, y: -1.5 }
      - { class: ranger, x: -14, y: 3 }
      - { class: knight, x: -12, y: 1.5 }
      - { class: cleric, x: -16, y: 1.5 }
      - { class: ranger, x: -15, y: -5.5 }
      - { class: ranger, x: -15, y: 5.5 }
    spawns:
      - { unit: dragon-king, x: 16, y: 0 }
      - { unit: goblin-guard, name: Snik, x: 6, y: -5, path: [[4, -12], [-4, -5], [6, -5]] }
      - { unit: goblin-guard, name: Mog, x: 6, y: 5, path: [[4, 12], [-4, 5], [6, 5]] }
      - { unit: goblin-guard, name: Grub, x: 6, y: 0 }
    loot:
      rolls: 2
      table:
        - { item: dragonscale-helm, weight: 3 }
        - { item: dragonscale-mail, weight: 3 }
        - { item: dragonscale-gauntlets, weight: 3 }
        - { item: dragonscale-greaves, weight: 3 }
        - { item: stalker-hood, weight: 3 }
        - { item: stalker-jerkin, weight: 3 }
        - { item: stalker-gloves, weight: 3 }
        - { item: stalker-boots, weight: 3 }
        - { item: dawn-circlet, weight: 3 }
        - { item: dawn-robe, weight: 3 }
        - { item: dawn-wraps, weight: 3 }
        - { item: dawn-sandals, weight: 3 }
        - { item: wyrmbone-bow, weight: 2 }
        - { item: warden-mace, weight: 2 }
        - { item: hoard-ring, weight: 2 }
        - { item: kings-fang, weight: 1 }

  duel:
    name: Duel
    icon: 🤺
    description: One against one.
    access: queue
    arena: ring
    timeLimit: 120s
    classes: [knight, ranger, cleric]
    seats:
      - { class: knight, team: 1, x: -10, y: 0 }
      - { class: knight, team: 2, x: 10, y: 0 }
    loot: &spoils
      table:
        - { item: goblin-cleaver, weight: 3 }
        - { item: goblin-charm, weight: 2 }
        - { item: hoard-ring, weight: 1 }

  skirmish:
    name: Skirmish
    icon: 🏴
    description: Two against two, among ruins.
    access: queue
    arena: ruins
    timeLimit: 180s
    classes: [knight, ranger, cleric]
    seats:
      - { class: knight, team: 1, x: -15, y: -2 }
      - { class: knight, team: 2, x: 15, y: 2 }
      - { class: ranger, team: 1, x: -17, y: 2 }
      - { class: ranger, team: 2, x: 17, y: -2 }
    loot: *spoils
