units:
  knight:
    name: Knight
    icon: ⚔️
    description: Charges in, holds the enemy's eye and takes the blows meant for others.
    color: "#5b9bf0"
    tags: [hero, knight]
    graph: hero
    poses: hero
    radius: 0.45
    tree: knight-ally
    stats: { maxHp: 1800, attack: 90, defense: 60, resistance: 25, speed: 5.5, critChance: 5%, threatMultiplier: 4 }
    buffs: [iron-skin, sundering-blows, last-stand]
    skills: [charge, shield-bash, whirlwind, challenge, bulwark, war-banner]

skills:
  charge:
    name: Charge
    icon: 🐎
    description: Rush at an enemy up to 12 m away, strike it and leave it dazed.
    needs: move
    targets: enemies
    range: 12
    sight: true
    cooldown: 8s
    tags: [attack]
    do:
      - { type: pull, to: source, towards: target, gap: 'has(target, "boss") ? 2.8 : 1.5', over: 300ms }
      - type: delay
        for: 300ms
        do:
          - { type: damage, amount: source.attack }
          - { type: applyBuff, buff: dazed }
  shield-bash:
    name: Shield Bash
    icon: 🔨
    description: Strike and stun an enemy within 4 m. It breaks even a dragon's breath.
    needs: attack
    targets: enemies
    range: 4
    sight: true
    cooldown: 14s
    tags: [attack]
    do:
      - { type: damage, amount: 120% * source.attack }
      - { type: applyBuff, buff: stun }
  whirlwind:
    name: Whirlwind
    icon: 🌀
    description: Spin for 2 s, cutting every enemy within 4 m and making it bleed.
    needs: attack
    cooldown: 8s
    do: [{ type: applyBuff, buff: whirling, to: source }]
  challenge:
    name: Challenge
    icon: 📣
    description: Enemies within 9 m must attack you for 3 s, and you take less damage.
    cooldown: 12s
    do:
      - { type: applyBuff, buff: taunted, to: { of: enemies, within: 9 } }
      - { type: applyBuff, buff: defiant, to: source }
  bulwark:
    name: Bulwark
    icon: 🏰
    description: Gain a shield, and hurt whoever attacks you for 6 s.
    cooldown: 16s
    do:
      - { type: applyBuff, buff: shield, to: source }
      - { type: applyBuff, buff: retaliation, to: source }
  war-banner:
    name: War Banner
    icon: 🚩
    description: For 10 s, allies within 12 m have 20% more attack.
    cooldown: 30s
    do: [{ type: applyBuff, buff: banner-bearer, to: source }]

buffs:
  iron-skin:
    name: Iron Skin
    icon: 🔩
    description: One blow in four loses 40 damage.
    effects: [{ type: block, chance: 25%, amount: 40 }]
  sundering-blows:
    name: Sundering Blows
    icon: 🪓
    description: Attacks sunder armor.
    visibleTo: nobody
    effects:
      - type: trigger
        event: dealtDamage
        if: tagged(event, "attack")
        cooldown: 1s
        do: [{ type: applyBuff, buff: sundered, to: event.target }]
  sundered:
    name: Sundered
    icon: ⛏️
    description: 4 less defense for each stack.
    tags: [debuff]
    duration: 6s
    maxStacks: 5
    effects: [{ type: stat, stat: defense, add: -4 * stacks }]
  last-stand:
    name: Last Stand
    icon: 🗿
    description: Once a minute, falling below 25% health makes the knight unbroken.
    visibleTo: nobody
    effects:
      - type: trigger
        event: damaged
        if: owner.alive && owner.hp < 25% * owner.maxHp
        cooldown: 60s
        do: [{ type: applyBuff, buff: unbroken }]
  unbroken:
    name: Unbroken
    icon: 💪
    description: Takes 40% less damage, and cannot be controlled or thrown.
    duration: 4s
    effects:
      - { type: damageTaken, multiply: 60% }
      - { type: immunity, buffs: [control], displacement: true }
  whirling:
    name: Whirling
    icon: 🌀
    description: Cuts every enemy within 4 m, twice a second.
    duration: 2s
    effects:
      - type: periodic
        every: 500ms
        do:
          - type: each
            if: can(owner, "attack")
            in: { of: enemies, within: 4, sight: true }
            do:
              - { type: damage, amount: 30% * source.attack }
              - { type: applyBuff, buff: bleed }
  bleed:
    name: Bleeding
    icon: 🩸
    description: Loses health every 2 s. Each wound closes by itself.
    tags: [debuff, bleed]
    duration: 6s
    maxStacks: 8
    refresh: independent
    effects:
      - { type: periodic, every: 2s, do: [{ type: damage, amount: 8% * source.attack * stacks, school: pure }] }
  taunted:
    name: Taunted
    icon: 💢
    description: Must attack the one who taunted it.
    tags: [debuff]
    duration: 3s
    endsWithSource: true
    effects: [{ type: taunt }]
  defiant:
    name: Defiant
    icon: 😤
    description: Takes 20% less damage.
    duration: 4s
    effects: [{ type: damageTaken, multiply: 80% }]
  retaliation:
    name: Retaliation
    icon: 🌵
    description: Attackers take a third of their blow back.
    duration: 6s
    effects:
      - type: trigger
        event: damaged
        if: tagged(event, "attack")
        do: [{ type: damage, to: event.source, amount: event.raw / 3, school: pure, skip: [crit] }]
  banner-bearer:
    name: Banner Bearer
    icon: 🚩
    description: Inspires allies within 12 m.
    duration: 10s
    effects: [{ type: aura, buff: inspired, radius: 12 }]
  inspired:
    name: Inspired
    icon: 🎺
    description: 20% more attack.
    effects: [{ type: stat, stat: attack, increase: 20% }]

trees:
  knight-ally:
    type: selector
    children:
      - { type: subtree, tree: stay-safe }
      - name: brawl
        type: target
        sight: false
        child: &moves
          type: selector
          children:
            - { type: cast, skill: bulwark, if: owner.hp < 60% * owner.maxHp }
            - { type: cast, skill: charge, if: 'distance(owner, target) > 6' }
            - name: close-in
              while: 'distance(owner, target) > (has(target, "boss") ? 3.5 : 2.2) || !inSight(owner, target)'
              type: chase
              within: 0
              spread: 1.5
            # Trees act oldest first, so of two knights who always bashed at once the same one would always be stunned.
            - name: size-up
              if: has(target, "hero")
              cooldown: 1s
              type: random
              children: [{ type: wait, for: 1t }, { type: wait, for: 4t }, { type: wait, for: 7t }, { type: wait, for: 10t }]
            - { type: cast, skill: challenge, if: target.target != owner }
            - { type: cast, skill: whirlwind }
            - { type: cast, skill: shield-bash }
            - { type: cast, skill: war-banner, if: 'stacks(owner, "inspired") == 0' }
            - name: swing
              type: sequence
              children:
                - { type: wait, for: 5t }
                - { type: press, button: attack }
  # For a mode's tree, which chooses the target itself.
  knight-moves: *moves
