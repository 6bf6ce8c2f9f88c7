units:
  dragon-king:
    name: The Dragon King
    icon: 🐉
    description: Calls its guards at half health, rages below a third, and runs at the last.
    color: "#d9483b"
    tags: [boss, dragon]
    graph: dragon
    radius: 1.5
    tree: dragon-king
    stats: { maxHp: 75000, attack: 322, defense: 30, resistance: 20, speed: 5, tenacity: 60% }
    buffs: [dragon-blood, prophecy]
    sight: 24
    memory: 5s
    leash: 32
    onLeash: [{ type: applyBuff, buff: evading }]

trees:
  # Each branch repeats for as long as its reason holds, so the dragon never drops out of one between moves.
  dragon-king:
    type: selector
    children:
      - name: flee
        while: owner.hp < 10% * owner.maxHp
        type: sequence
        children:
          - { type: steps, do: [{ type: applyBuff, buff: winded }] }
          - type: repeat
            child:
              type: selector
              children:
                - type: target
                  child:
                    type: selector
                    children:
                      - { name: take-cover, cooldown: 3s, type: cover }
                      - { name: run, while: 'sees(owner, target)', type: flee }
                - { name: cower, type: lookAround }

      - name: guard
        if: recall(owner, "rattled") > 0
        type: sequence
        children:
          - { type: steps, do: [{ type: remember, key: rattled, set: 0 }] }
          # It finishes the move that it is in first.
          - { type: timeout, after: 4s, child: { type: retry, child: { type: play, clip: guard } } }

      - name: summon
        if: owner.hp <= 50% * owner.maxHp
        once: true
        type: sequence
        children:
          - { type: retry, child: { type: play, clip: roar } }
          - { type: steps, do: [{ type: summon, unit: goblin-guard, count: 4, spread: 3 }] }

      # The buff keeps it here when a guard's healing lifts it back over 30%.
      - name: enrage
        while: owner.hp < 30% * owner.maxHp || stacks(owner, "enraged") > 0
        type: repeat
        child:
          type: selector
          children:
            - { if: 'stacks(owner, "enraged") == 0', type: steps, do: [{ type: applyBuff, buff: enraged }] }
            - name: rampage
              type: target
              pick: random
              every: 4s
              child:
                type: selector
                children:
                  - { type: cast, skill: firestorm }
                  - { type: cast, skill: frenzy }
                  - { type: cast, skill: fireball, if: 'distance(owner, target) > 5' }
                  - { type: chase, within: 4 }
                  - { type: wait, for: 1s }

      - name: fight
        type: target
        pick: threat
        child:
          type: repeat
          child:
            type: selector
            children:
              - name: harass
                cooldown: 6s
                type: cast
                skill: fireball
                to: { of: enemies, within: 22, where: 'distance(owner, target) > 5 && sees(owner, target)', pick: random }
              - name: melee
                if: distance(owner, target) <= 5
                type: random
                weights: [3, 2]
                children:
                  - { type: cast, skill: bite }
                  - { type: cast, skill: tail-sweep }
              - name: ranged
                if: distance(owner, target) > 5
                type: random
                weights: [3, 1]
                children:
                  - { type: cast, skill: fire-breath }
                  - { type: cast, skill: fireball }
              - { name: chase, type: chase, within: 4 }
              - { name: glare, type: wait, for: 1s }

      - name: patrol
        type: repeat
        child:
          type: sequence
          children:
            - { type: patrol, pace: 50%, path: [[0, -5], [4, 0], [0, 5], [-3, 0]] }
            - { name: watch, type: lookAround }

skills:
  bite:
    name: Bite
    icon: 🦷
    description: A crushing bite at its target, which grazes others in front.
    needs: attack
    range: 5
    tags: [attack]
    clip: bite-startup
  tail-sweep:
    name: Tail Sweep
    icon: 🌪️
    description: Throws back everyone within 6 m. Step out, roll through or jump it.
    needs: attack
    range: 5
    cooldown: 8s
    clip: tail-sweep
  fire-breath:
    name: Fire Breath
    icon: 🔥
    description: A cone of fire 15 m long. Pillars shelter from it, and a stun breaks it.
    range: 14
    sight: true
    cooldown: 8s
    clip: fire-breath
  fireball:
    name: Fireball
    icon: ☄️
    description: Lands where its target stood, and leaves the ground burning.
    range: 24
    sight: true
    cooldown: 3s
    clip: fireball
  frenzy:
    name: Frenzy
    icon: 🐾
    description: Wild swipes at everything near.
    needs: attack
    range: 5
    tags: [attack]
    clip: frenzy-startup
  firestorm:
    name: Firestorm
    icon: 🌋
    description: Fire falls on four enemies at once.
    cooldown: 7s
    clip: firestorm

graphs:
  # It has no `hurt` clip: nothing makes it flinch, though a stun takes away what a move `needs`.
  dragon:
    start: idle
    death: death
    clips:
      idle: { loop: true, interrupts: [{ to: walk, when: stick > 0 }] }
      walk: { loop: true, needs: move, interrupts: [{ to: idle, when: stick == 0 }] }
      death: { loop: true }
      recovery: { length: 700ms, busy: true, move: 0, next: idle }
      roar: { like: recovery, length: 1s, needs: cast }
      guard:
        like: recovery
        tags: [guard]
        length: 1500ms
        do: [{ type: applyBuff, buff: scale-guard, to: source }]

      bite-startup: { like: recovery, tags: [attack], length: 14t, needs: attack, face: target, next: bite }
      bite:
        like: bite-startup
        length: 3t
        face: none
        next: recovery
        hit:
          reach: 5
          arc: 80
          hitstun: 10t
          blockstun: 8t
          do:
            - &bite { type: damage, amount: "(target == source.target ? 140% : 30%) * source.attack" }
            - { type: applyBuff, buff: crushed, if: target == source.target }
          onBlock: [*bite]
      frenzy-startup: { like: bite-startup, length: 10t, next: frenzy }
      frenzy:
        like: bite
        next: frenzy-recovery
        hit: { reach: 5, arc: 200, hitstun: 8t, blockstun: 6t, do: [{ type: damage, amount: 80% * source.attack }] }
      frenzy-recovery: { like: recovery, length: 12t }

      tail-sweep:
        like: recovery
        tags: [attack]
        length: 1200ms
        needs: attack
        next: recovery
        do:
          - type: telegraph
            at: source
            radius: 6
            height: 0.6
            delay: 1200ms
            bound: clip
            look: sweep
            do:
              - { type: damage, amount: 85% * source.attack }
              - { type: knockback, distance: 5, over: 300ms, height: 0.8 }
      fire-breath:
        like: recovery
        tags: [cast]
        length: 1300ms
        needs: cast
        next: recovery
        do:
          - type: telegraph
            radius: 15
            arc: 55
            sight: true
            delay: 1300ms
            bound: clip
            look: fire
            do:
              - { type: damage, amount: 110% * source.attack, school: fire }
              - { type: applyBuff, buff: burning }
      fireball:
        like: fire-breath
        length: 600ms
        next: idle
        do:
          - type: telegraph
            radius: 3
            delay: 1200ms
            look: fire
            do: [{ type: damage, amount: 80% * source.attack, school: fire }]
            onEnd: [{ type: zone, at: point, radius: 2, duration: 4s, look: fire, do: [{ type: applyBuff, buff: burning }] }]
      firestorm:
        like: fire-breath
        length: 900ms
        next: idle
        do:
          - type: telegraph
            to: { of: enemies, where: "!target.hidden", pick: random, count: 4 }
            radius: 2.8
            delay: 1100ms
            look: fire
            do:
              - { type: damage, amount: source.attack, school: fire }
              - { type: applyBuff, buff: burning }

buffs:
  dragon-blood:
    name: Dragon Blood
    icon: 👑
    description: Cannot be frightened, rooted or thrown. A heavy hit makes it guard, at most once in 15 s.
    dispellable: false
    effects:
      - { type: immunity, buffs: [fear, root], displacement: true }
      - type: trigger
        event: damaged
        if: event.amount >= 400
        cooldown: 15s
        do: [{ type: remember, key: rattled, set: 1 }]
  # A tree never misses a cooldown or a warning. This lets a person carry their seat all the same.
  prophecy:
    name: Prophecy
    icon: 📜
    description: Fated to fall to a true hero. It takes 30% more damage from players, and deals them 30% less.
    dispellable: false
    effects:
      - { type: damageTaken, increase: 30%, if: event.source.played }
      - { type: damageDealt, multiply: 70%, if: event.target.played }
  scale-guard:
    name: Scale Guard
    icon: 🐲
    description: Takes 60% less damage, and heals a little.
    duration: 1500ms
    effects:
      - { type: damageTaken, multiply: 40% }
      - { type: periodic, every: 500ms, do: [{ type: heal, amount: 0.4% * owner.maxHp }] }
  enraged:
    name: Enraged
    icon: 😡
    description: 30% more attack, moves 25% faster, and cannot be stunned.
    dispellable: false
    effects:
      - { type: stat, stat: attack, increase: 30% }
      - { type: stat, stat: speed, increase: 25% }
      - { type: immunity, buffs: [stun] }
  winded:
    name: Winded
    icon: 😮‍💨
    description: Too hurt to run at full speed.
    dispellable: false
    effects: [{ type: stat, stat: speed, multiply: 70% }]
  crushed:
    name: Crushed
    icon: 💔
    description: Receives 10% less healing for each stack.
    tags: [debuff]
    duration: 6s
    maxStacks: 3
    effects: [{ type: healingTaken, increase: -10% * stacks }]
  evading:
    name: Evading
    icon: 🏃
    description: It is hurrying home, and cannot be hurt.
    dispellable: false
    effects:
      - { type: stat, stat: speed, increase: 60% }
