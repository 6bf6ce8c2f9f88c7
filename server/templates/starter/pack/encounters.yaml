# yaml-language-server: $schema=../pack.schema.json
arenas:
  cave:
    width: 30
    height: 20
    pillars: [{ x: 0, y: -5, radius: 1.2 }, { x: 0, y: 5, radius: 1.2 }]

encounters:
  cave:
    name: The ogre's cave
    arena: cave
    timeLimit: 180s
    seats:
      - { class: mage, x: -10, y: -3 }
      - { class: mage, x: -10, y: 3 }
    spawns:
      - { unit: ogre, x: 10 }
    loot:
      table:
        - { item: oak-staff }
