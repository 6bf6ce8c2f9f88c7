units:
  ranger:
    name: Ranger
    icon: 🏹
    description: Stacks poison from afar, cashes it in with one great shot, and vanishes. Jumps twice.
    color: "#62c46b"
    tags: [hero, archer]
    graph: ranger
    poses: hero
    radius: 0.45
    tree: ranger-ally
    stats: { maxHp: 1200, attack: 110, defense: 20, resistance: 15, speed: 6, critChance: 15% }
    buffs: [nimble, hunters-rhythm]
    skills: [venom-arrow, piercing-shot, volley, snare, vault, vanish]

graphs:
  ranger:
    extends: acrobat
    clips:
      aiming: &aiming
        like: casting
        length: 700ms
        needs: attack
        finish:
          - type: projectile
            speed: 40
            range: 22
            radius: 0.6
            pierce: 3
            look: arrow
            do:
              - { type: damage, amount: '(150% + 30% * stacks(target, "poison", source)) * source.attack' }
              - { type: removeBuff, buff: poison, from: source }
              - { type: applyBuff, buff: marked }
  # The training ground's caster can play every class's clips.
  trainee:
    extends: cleric
    clips: { aiming: *aiming }

skills:
  venom-arrow:
    name: Venom Arrow
    icon: 🐍
    description: An arrow that finds its mark within 16 m and adds a stack of poison.
    needs: attack
    targets: enemies
    range: 16
    sight: true
    cooldown: 1s
    tags: [attack]
    do:
      - type: projectile
        speed: 30
        homing: true
        look: poison
        do:
          - { type: damage, amount: 50% * source.attack }
          - { type: applyBuff, buff: poison }
  piercing-shot:
    name: Piercing Shot
    icon: 🎯
    description: Aim, then shoot through a line of enemies. It spends your poison for more damage, and marks them.
    needs: attack
    targets: enemies
    range: 20
    sight: true
    cooldown: 7s
    tags: [attack]
    clip: aiming
  volley:
    name: Volley
    icon: 🌧️
    description: Arrows rain on a 3.5 m circle for 3 s, hurting and slowing.
    needs: attack
    aim: ground
    range: 18
    cooldown: 12s
    do:
      - type: zone
        radius: 3.5
        duration: 3s
        every: 750ms
        look: arrows
        do:
          - { type: damage, amount: 40% * source.attack }
          - { type: applyBuff, buff: hobbled }
  snare:
    name: Snare
    icon: 🕸️
    description: A net lies on the ground for 6 s, and roots enemies who touch it.
    aim: ground
    range: 14
    cooldown: 16s
    do: [{ type: zone, radius: 2, duration: 6s, look: web, onEnter: [{ type: applyBuff, buff: rooted }] }]
  vault:
    name: Vault
    icon: 🤸
    description: Shake off slows, leap 6 m away from the nearest enemy, and run faster for 3 s.
    needs: move
    cooldown: 10s
    do:
      - { type: dispel, tags: [slow], to: source }
      - { type: applyBuff, buff: fleet, to: source }
      - type: each
        in: { of: enemies, within: 12, where: "!target.hidden", pick: nearest, count: 1 }
        do: [{ type: knockback, to: source, from: target, distance: 6, over: 400ms, height: 1 }]
  vanish:
    name: Vanish
    icon: 🌫️
    description: Hide for 5 s or until you attack. Your next attack is an ambush.
    cooldown: 20s
    do:
      - { type: applyBuff, buff: stealth, to: source }
      - { type: applyBuff, buff: ambush, to: source }

buffs:
  stealth:
    name: Stealth
    icon: 🌫️
    description: Unseen by enemies more than 2 m away. Attacking ends it.
    duration: 5s
    effects:
      - { type: hidden, revealWithin: 2 }
      - { type: trigger, event: cast, if: 'tagged(event, "attack")', do: [{ type: removeBuff, buff: stealth }] }
      - type: trigger
        event: dealtDamage
        if: tagged(event, "attack")
        do: [{ type: removeBuff, buff: stealth }]
  ambush:
    name: Ambush
    icon: 🗡️
    description: Your next attack deals double damage. Only you know.
    duration: 8s
    visibleTo: owner
    effects: [{ type: damageDealt, multiply: 2, if: 'tagged(event, "attack")', charges: 1 }]
  marked:
    name: Marked
    icon: 🎯
    description: Takes 8% more damage.
    tags: [debuff]
    duration: 5s
    effects: [{ type: damageTaken, increase: 8% }]
  rooted:
    name: Rooted
    icon: 🕸️
    description: Cannot move, until the net has taken 300 damage.
    tags: [debuff, root]
    duration: 2500ms
    diminishing: root
    effects:
      - { type: control, blocks: [move] }
      - { type: breakOnDamage, after: 300 }
  fleet:
    name: Fleet
    icon: 💨
    description: Moves 35% faster.
    duration: 3s
    effects: [{ type: stat, stat: speed, increase: 35% }]
  nimble:
    name: Nimble
    icon: 🍃
    description: Dodges 15% of attacks.
    effects: [{ type: dodge, chance: 15%, if: 'tagged(event, "attack")' }]
  hunters-rhythm:
    name: Hunter's Rhythm
    icon: 🥁
    description: Critical hits build focus, and bring Piercing Shot back sooner.
    visibleTo: nobody
    effects:
      - type: trigger
        event: dealtDamage
        if: event.crit
        do:
          - { type: applyBuff, buff: focus }
          - { type: adjust, skill: piercing-shot, cooldown: -1s }
  focus:
    name: Focus
    icon: 👁️
    description: 5% more attack for each stack.
    duration: 8s
    maxStacks: 4
    effects: [{ type: stat, stat: attack, increase: 5% * stacks }]

trees:
  ranger-ally:
    type: selector
    children:
      - { type: subtree, tree: stay-safe }
      - name: hunt
        type: target
        pick: weakest
        sight: false
        every: 2s
        child: &moves
          type: selector
          children:
            - { type: cast, skill: vault, if: 'target.target == owner && distance(owner, target) < 4' }
            - { type: cast, skill: vanish, if: 'stacks(target, "poison", owner) >= 4 && cooldown(owner, "piercing-shot") == 0' }
            - { type: cast, skill: piercing-shot, if: 'stacks(target, "poison", owner) >= 4' }
            - { type: cast, skill: snare, if: 'target.moving && !has(target, "boss")' }
            - { type: cast, skill: volley }
            - { type: cast, skill: venom-arrow }
            - { name: keep-away, while: 'has(target, "knight") && distance(owner, target) < 9', type: flee }
            - { name: get-a-shot, type: chase, within: 11, spread: 6 }
  # For a mode's tree, which chooses the target itself.
  ranger-moves: *moves
