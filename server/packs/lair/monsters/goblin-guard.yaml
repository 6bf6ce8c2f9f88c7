units:
  goblin-guard:
    name: Goblin Guard
    icon: 👺
    description: Weak alone, and bold in a pack.
    color: "#8aa83c"
    tags: [goblin]
    graph: goblin
    radius: 0.4
    tree: goblin-guard
    stats: { maxHp: 1800, attack: 90, defense: 10, speed: 5.2 }
    buffs: [pack-tactics, rusty-blade]
    sight: 17
    memory: 4s
    leash: 36
    onLeash: [{ type: applyBuff, buff: evading }]

trees:
  goblin-guard:
    type: selector
    children:
      - name: fight
        type: target
        pick: threat
        child:
          type: repeat
          child:
            type: selector
            children:
              - { type: cast, skill: stab }
              - { type: cast, skill: poison-dart, if: 'distance(owner, target) > 5' }
              - { type: chase, within: 1.6, spread: 1.4 }
              - { type: wait, for: 1s }
      # Only a guard whose spawn has a `path` patrols.
      - name: patrol
        type: repeat
        child:
          type: sequence
          children:
            - { type: patrol, pace: 45% }
            - { type: lookAround, for: 1500ms }
      - { name: idle, type: repeat, child: { type: lookAround, for: 10s, every: 2500ms } }

skills:
  stab:
    name: Stab
    icon: 🔪
    description: A quick jab with a rusty blade.
    needs: attack
    range: 2
    cooldown: 1200ms
    tags: [attack]
    clip: stab-startup
  poison-dart:
    name: Poison Dart
    icon: 🪡
    description: A slow dart that can be sidestepped.
    needs: attack
    aim: unit
    range: 12
    sight: true
    cooldown: 5s
    do:
      - type: projectile
        speed: 14
        range: 14
        radius: 0.3
        look: poison
        do:
          - { type: damage, amount: 40% * source.attack }
          - { type: applyBuff, buff: poison, stacks: 2 }

graphs:
  goblin:
    start: idle
    death: death
    # Light blows must add up before it flinches, or a crowd would never let it swing.
    poise: 150
    any: [{ to: hurt, when: wasHit }]
    clips:
      idle: { loop: true, interrupts: [{ to: walk, when: stick > 0 }] }
      walk: { loop: true, needs: move, interrupts: [{ to: idle, when: stick == 0 }] }
      stab-startup: { tags: [attack], length: 9t, needs: attack, busy: true, move: 0, face: target, next: stab }
      stab:
        like: stab-startup
        length: 2t
        face: none
        next: stab-recovery
        hit: { reach: 2.2, arc: 70, hitstun: 5t, blockstun: 3t, do: [{ type: damage, amount: source.attack }] }
      stab-recovery: { tags: [attack], length: 9t, busy: true, move: 0, next: idle }
      hurt: { length: 8t, stun: true, busy: true, move: 0, next: idle }
      death: { loop: true }

buffs:
  pack-tactics:
    name: Pack Tactics
    icon: 🐺
    description: With another ally within 6 m, it is emboldened.
    visibleTo: nobody
    effects:
      - type: periodic
        every: 2s
        do: [{ type: applyBuff, buff: emboldened, if: 'nearby(owner, "allies", 6) > 0' }]
  emboldened:
    name: Emboldened
    icon: 😈
    description: Deals 20% more damage.
    duration: 5s
    effects: [{ type: damageDealt, increase: 20% }]
  rusty-blade:
    name: Rusty Blade
    icon: 🔪
    description: Its stabs may fester.
    visibleTo: nobody
    effects:
      - type: trigger
        event: dealtDamage
        if: tagged(event, "attack")
        chance: 30%
        do: [{ type: applyBuff, buff: festering, to: event.target }]
  festering:
    name: Festering
    icon: 🦠
    description: The next 150 healing is lost.
    tags: [debuff]
    duration: 10s
    vars: { left: 150 }
    effects:
      - type: intercept
        event: heal
        take: vars.left
        do:
          - { type: setVar, var: left, add: -event.taken }
          - { type: removeBuff, buff: festering, if: vars.left <= 0 }
