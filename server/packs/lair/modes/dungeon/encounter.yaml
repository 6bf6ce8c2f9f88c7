arenas:
  keep:
    map: { file: keep.tmx, tileSize: 2, legend: [{ layer: Water, is: region, name: water }] }

encounters:
  dungeon:
    name: The Sunken Keep
    icon: 🗝️
    description: Up to four go down for the key, through the great door, and on to the Dragon King.
    arena: keep
    timeLimit: 600s
    victory: script
    classes: [knight, ranger, cleric]
    seats:
      - { class: knight, spot: start, x: 2 }
      - { class: ranger, spot: start, y: -2 }
      - { class: cleric, spot: start, x: -2 }
      - { class: ranger, spot: start, y: 2 }
    everySeat: { tree: delver }
    # Stages: 0 the lever, 1 the chest, 2 the ambush, 3 the great door, 4 the way down, 5 the dragon.
    vars:
      lives: { name: Lives, start: 12 }
      keys: { name: Keys }
      stage: { secret: true }
    respawn:
      if: battle.lives > 0
      after: 6s
      at: 'battle.stage == 0 ? spot("start") : battle.stage == 2 ? spot("crypt") : battle.stage == 5 ? spot("lair") : spot("hall")'
    objectives:
      lever: { name: Pull the lever in the guard hall, while: battle.stage == 0, at: spot("lever") }
      chest: { name: Find the key in the crypt, while: battle.stage == 1, at: spot("chest") }
      ambush: { name: Survive the ambush, while: battle.stage == 2 }
      door: { name: Unlock the great door, while: battle.stage == 3, at: spot("lock") }
      stairs: { name: Find the lair, while: battle.stage == 4, at: spot("lair") }
      dragon:
        name: Slay the Dragon King
        while: battle.stage == 5
        progress: 1 - sumOf("anyone", other.hp / other.maxHp, has(other, "boss"))
    tree: sunken-keep
    effects:
      - type: trigger
        event: revived
        do:
          - { type: applyBuff, buff: sheltered, to: event.target }
          # One whom a cleric raises costs nothing.
          - { type: setVar, var: lives, set: 'max(0, battle.lives - 1)', if: '!event.source' }
      - type: trigger
        event: died
        if: seat(event.target) > 0 && battle.lives == 0 && countOf("anyone", seat(other) > 0) == 0
        do:
          - { type: announce, word: fallen, text: The keep claims another party }
          - { type: endBattle, winner: 2 }
      - type: trigger
        event: died
        if: has(event.target, "boss")
        do:
          - { type: announce, word: slain, text: The Dragon King is slain! }
          - { type: endBattle, winner: 1 }
    onTimeLimit: [{ type: endBattle, winner: 2 }]
    loot:
      rolls: 2
      table:
        - { item: dragonscale-helm, weight: 3 }
        - { item: dragonscale-mail, weight: 3 }
        - { item: stalker-jerkin, weight: 3 }
        - { item: dawn-sandals, weight: 3 }
        - { item: hoard-ring, weight: 2 }
        - { item: kings-fang, weight: 1 }

units:
  crypt-lever:
    name: Lever
    icon: 🕹️
    description: Raises the gate of the crypt.
    tags: [lever]
    prop: true
    radius: 0.4
    interact:
      name: Pull
      reach: 2.5
      if: battle.stage == 0
      do:
        - { type: setVar, of: battle, var: stage, set: 1 }
        - { type: setWall, name: crypt-gate, open: true }
        - { type: announce, word: gate, text: A gate grinds open to the north }
  key-chest:
    name: Chest
    icon: 🧰
    description: Holds the key of the great door.
    tags: [chest]
    prop: true
    radius: 0.6
    interact:
      name: Open
      reach: 2.5
      if: battle.stage == 1
      do:
        - { type: setVar, of: battle, var: keys, add: 1 }
        - { type: setVar, of: battle, var: stage, set: 2 }
        - { type: despawn, to: owner }
  great-lock:
    name: Great Lock
    icon: 🔒
    description: Only the key from the crypt turns it.
    tags: [altar]
    prop: true
    radius: 0.4
    interact:
      name: Unlock
      reach: 2.5
      if: battle.keys > 0
      do:
        - { type: setVar, of: battle, var: keys, add: -1 }
        - { type: setVar, of: battle, var: stage, set: 4 }
        - { type: setWall, name: great-door, open: true }
        - { type: announce, word: door, text: The great door swings open }
        - { type: despawn, to: owner }

buffs:
  half-awake:
    name: Half Awake
    icon: 🥱
    description: Roused from a long sleep. It has 65% less health and 30% less attack.
    dispellable: false
    effects:
      - { type: stat, stat: maxHp, multiply: 35% }
      - { type: stat, stat: attack, multiply: 70% }

trees:
  sunken-keep:
    type: sequence
    once: true
    children:
      - { type: retry, child: { type: steps, if: battle.stage == 2, do: [] } }
      - name: ambush
        type: steps
        do:
          - { type: announce, word: ambush, text: "The gate slams shut. Ambush!" }
          # A gate that shuts leaves no hero on the wrong side of it.
          - { type: teleport, to: { of: anyone, where: 'seat(target) > 0 && target.y > spot("crypt").y + 4' }, at: spot("crypt") }
          - { type: setWall, name: crypt-gate, open: false }
          - { type: summon, unit: skeleton, count: 3, at: spot("west-tomb"), <<: &risen { team: 2, spread: 1.5 } }
          - { type: summon, unit: grave-rat, count: 6, at: spot("east-tomb"), <<: *risen }
      - { type: wait, for: 6s }
      - name: second-wave
        type: steps
        do:
          - { type: summon, unit: bone-archer, count: 3, at: spot("west-tomb"), <<: *risen }
          - { type: summon, unit: barrow-ogre, at: spot("east-tomb"), <<: *risen }
      - { type: retry, child: { type: steps, if: 'countOf("anyone", has(other, "undead")) == 0', do: [] } }
      - name: way-out
        type: steps
        do:
          - { type: setVar, var: stage, set: 3 }
          - { type: setWall, name: crypt-gate, open: true }
          - { type: announce, word: clear, text: The crypt is quiet. The key is yours. }
      - { type: retry, child: { type: steps, if: 'inside("threshold", 1) > 0', do: [] } }
      - name: dragon
        type: steps
        do:
          - { type: setVar, var: stage, set: 5 }
          - { type: teleport, to: { of: anyone, where: 'seat(target) > 0 && !inRegion(target, "threshold")' }, at: spot("lair") }
          - { type: setWall, name: lair-gate, open: false }
          - { type: summon, unit: dragon-king, team: 2, at: spot("hoard"), do: [{ type: applyBuff, buff: half-awake }] }
          - { type: announce, word: boss, text: The Dragon King wakes! }

  delver:
    type: selector
    children:
      - { type: subtree, tree: stay-safe }
      - { if: 'has(owner, "cleric")', type: subtree, tree: cleric-care }
      # Behind a shut gate, whatever is in the room has to be found and killed.
      - name: fight
        type: target
        sight: false
        scan: 200ms
        where: >-
          battle.stage == 2 ? has(target, "undead")
          : battle.stage == 5 ? target.y < spot("lair").y + 7
          : distance(owner, target) < 12 && (inSight(owner, target) || target == owner.target)
        child: { type: subtree, tree: class-moves }
      # Allies leave the finding and the opening to a player, if there is one.
      - name: follow
        while: countOf("allies", other.played) > 0
        type: selector
        children:
          - { type: moveTo, at: 'bestOf("allies", other.played)', within: 2 + seat(owner) }
          - { type: wait, for: 1s }
      - { name: use, type: interact, with: { of: anyone, props: true, within: 4 } }
      - name: delve
        type: moveTo
        at: 'battle.stage == 0 ? spot("lever") : battle.stage <= 2 ? spot("chest") : battle.stage == 3 ? spot("lock") : spot("hoard")'
        within: 1.5
