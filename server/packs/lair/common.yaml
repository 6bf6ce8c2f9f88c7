settings:
  # Any player may download this whole pack, secrets and all, to play it without a server.
  offline: true

# What more than one class or monster uses.
schools:
  fire: { parent: magic }
  holy: { parent: magic }
  venom: { parent: magic }

buffs:
  poison:
    name: Poison
    icon: 🐍
    description: Takes venom damage every second. Stacks five times for each poisoner.
    tags: [debuff, poison]
    duration: 8s
    maxStacks: 5
    perSource: true
    effects:
      - { type: periodic, every: 1s, do: [{ type: damage, amount: 7% * source.attack * stacks, school: venom }] }
  shield:
    name: Shield
    icon: 🛡️
    description: Absorbs damage, more the stronger its caster.
    duration: 8s
    effects: [{ type: shield, amount: 100 + 2 * source.attack }]
  stun:
    name: Stunned
    icon: 💫
    description: Cannot move, attack or cast. Shorter each time in a row.
    tags: [debuff, stun]
    duration: 2s
    diminishing: stun
    effects: [{ type: control, blocks: [move, attack, cast] }]
  burning:
    name: Burning
    icon: 🔥
    description: Takes fire damage every second. Water puts it out.
    tags: [debuff, fire]
    duration: 6s
    refresh: pandemic
    snapshot: true
    effects:
      - type: periodic
        every: 1s
        do:
          - { type: removeBuff, buff: burning, if: 'inRegion(owner, "water")' }
          - { type: damage, amount: 10% * source.attack, school: fire, if: '!inRegion(owner, "water")' }
  # Only the strongest slow counts; a weaker one waits underneath.
  dazed:
    name: Dazed
    icon: 😵
    description: Moves 50% slower.
    tags: [debuff, slow]
    duration: 2s
    exclusive: slow
    priority: 2
    effects: [{ type: stat, stat: speed, multiply: 50% }]
  hobbled:
    name: Hobbled
    icon: 🐌
    description: Moves 30% slower.
    tags: [debuff, slow]
    duration: 2s
    exclusive: slow
    priority: 1
    effects: [{ type: stat, stat: speed, multiply: 70% }]
  sheltered:
    name: Sheltered
    icon: 😇
    description: Just back in the fight, and cannot be hurt yet.
    duration: 2s
    effects: [{ type: immunity, damage: all }]

trees:
  stay-safe:
    type: selector
    children:
      # Allies give the players a moment to find themselves on the screen.
      - { name: get-ready, while: time < 2s, type: wait, for: 2s }
      # They are a little slow to notice a warning on the ground, so the fastest attacks still catch them.
      - { name: step-aside, type: evade, reaction: 750ms }
  fear: { name: panic, type: flee, from: source, pace: 60% }
  # Fights the target that a mode's tree has chosen, as the unit's class would.
  class-moves:
    type: selector
    children:
      - { if: 'has(owner, "knight")', type: subtree, tree: knight-moves }
      - { if: 'has(owner, "archer")', type: subtree, tree: ranger-moves }
      - { if: 'has(owner, "cleric")', type: subtree, tree: cleric-moves }
      - { name: hold-ground, type: wait, for: 1s }
