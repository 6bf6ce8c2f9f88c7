units:
  grave-rat:
    name: Grave Rat
    icon: 🐀
    description: Quick, frail and never alone.
    color: "#9a8f86"
    tags: [undead]
    radius: 0.35
    solid: true
    tree: shambler
    stats: { maxHp: 130, attack: 30, speed: 4.4 }
  skeleton:
    name: Skeleton
    icon: 💀
    description: Slow, and hard to put down.
    color: "#d8d4c4"
    tags: [undead]
    radius: 0.45
    solid: true
    tree: shambler
    stats: { maxHp: 420, attack: 70, defense: 15, speed: 3.2 }
  bone-archer:
    name: Bone Archer
    icon: 🦴
    description: Stands off and shoots slow arrows.
    color: "#b9a77c"
    tags: [undead]
    radius: 0.4
    tree: bone-archer
    stats: { maxHp: 240, attack: 90, speed: 3.4 }
  bloater:
    name: Bloater
    icon: 🧟
    description: Runs up to a hero, swells, and bursts.
    color: "#8fbf4d"
    tags: [undead]
    radius: 0.55
    tree: bloater
    stats: { maxHp: 300, attack: 240, speed: 4.8 }
  barrow-ogre:
    name: Barrow Ogre
    icon: 👹
    description: Slams the ground. It drops a heart and a gem worth ten.
    color: "#b0623f"
    tags: [undead, elite]
    radius: 0.9
    tree: barrow-ogre
    stats: { maxHp: 3000, attack: 130, defense: 20, speed: 3.8, tenacity: 40% }
  lich:
    name: The Lich
    icon: ☠️
    description: Curses the ground, looses fans of skulls, and raises a guard at half health. It grows stronger by the second.
    color: "#9b6be0"
    tags: [undead, boss]
    radius: 1.2
    tree: lich
    stats: { maxHp: 55000, attack: 240, defense: 20, resistance: 20, speed: 3.4, tenacity: 70% }
    buffs: [deathless]

trees:
  shambler:
    type: target
    sight: false
    every: 1s
    child:
      type: selector
      children:
        - { type: cast, skill: gnaw }
        - { type: chase, within: 1.2 }
  bone-archer:
    type: target
    sight: false
    every: 1s
    child:
      type: selector
      children:
        - { type: cast, skill: bone-arrow }
        - { type: chase, within: 9 }
  bloater:
    type: target
    sight: false
    child:
      type: sequence
      children:
        - { type: chase, within: 1.8 }
        - { type: cast, skill: burst }
        - { type: wait, for: 2s }
  barrow-ogre:
    type: target
    sight: false
    every: 2s
    child:
      type: selector
      children:
        - { name: slam, type: sequence, children: [{ type: cast, skill: slam }, { type: wait, for: 1200ms }] }
        - { type: cast, skill: gnaw }
        - { type: chase, within: 1.4 }
  lich:
    type: target
    sight: false
    pick: threat
    child:
      type: selector
      children:
        - name: raise-guard
          if: owner.hp < 50% * owner.maxHp
          once: true
          type: steps
          do:
            - { type: announce, to: owner, word: guard, text: "Rise, my guard!" }
            - { type: summon, unit: barrow-ogre, count: 2, spread: 3, team: 2 }
        - { type: cast, skill: grave-curse }
        - { type: cast, skill: skull-fan }
        - { type: chase, within: 3 }

skills:
  gnaw:
    name: Gnaw
    icon: 🦷
    description: A bite or a blow.
    needs: attack
    range: 1.6
    cooldown: 1s
    tags: [attack]
    do: [{ type: damage, amount: source.attack }]
  bone-arrow:
    name: Bone Arrow
    icon: 🏹
    description: A slow arrow that can be sidestepped.
    needs: attack
    aim: unit
    range: 11
    sight: true
    cooldown: 2500ms
    do: [{ type: projectile, speed: 11, range: 14, radius: 0.3, look: arrow, do: [{ type: damage, amount: source.attack }] }]
  burst:
    name: Burst
    icon: 🤢
    description: Bursts after a second, unless it is killed first.
    cooldown: 2s
    do:
      - type: telegraph
        look: poison
        follow: true
        bound: true
        radius: 3
        delay: 1100ms
        do: [{ type: damage, amount: source.attack, school: venom }]
        onEnd: [{ type: kill, to: source }]
  slam:
    name: Slam
    icon: 🪨
    description: Crushes and throws back all who stay within 4 m.
    needs: attack
    aim: unit
    range: 3
    cooldown: 5s
    do:
      - type: telegraph
        look: sweep
        at: source
        bound: true
        radius: 4
        delay: 1200ms
        do:
          - { type: damage, amount: 250% * source.attack }
          - { type: knockback, distance: 3, over: 300ms, height: 0.8 }
  grave-curse:
    name: Grave Curse
    icon: 🪦
    description: The ground under every hero erupts.
    cooldown: 6s
    do:
      - type: each
        in: { of: enemies }
        do:
          - type: telegraph
            look: shadow
            at: target
            radius: 2.4
            delay: 1200ms
            do: [{ type: damage, amount: 150% * source.attack, school: magic }]
  skull-fan:
    name: Skull Fan
    icon: 💀
    description: Five slow skulls, with gaps between them.
    aim: unit
    range: 16
    cooldown: 2s
    do:
      - &skull
        type: projectile
        look: shadow
        speed: 9
        range: 18
        radius: 0.4
        do: [{ type: damage, amount: 60% * source.attack, school: magic }]
      - { <<: *skull, angle: -22 }
      - { <<: *skull, angle: 22 }
      - { <<: *skull, angle: -44 }
      - { <<: *skull, angle: 44 }

buffs:
  moonlit:
    name: Moonlit
    icon: 🌘
    description: Tougher and fiercer with each wave.
    visibleTo: nobody
    dispellable: false
    effects:
      - { type: stat, stat: maxHp, increase: 30% * (level - 1) }
      - { type: stat, stat: attack, increase: 18% * (level - 1) }
  deathless:
    name: Deathless
    icon: ⌛
    description: Cannot be frightened or thrown, and gains 10% attack every 5 s.
    dispellable: false
    vars: { fury: 0 }
    effects:
      - { type: immunity, buffs: [fear], displacement: true }
      - { type: stat, stat: attack, increase: 10% * vars.fury }
      - { type: periodic, every: 5s, do: [{ type: setVar, var: fury, add: 1 }] }
