units:
  golem:
    name: The Golem
    icon: 🗿
    description: Harms nobody until it is struck. The team that lands the last blow gains its might, and 15 points.
    color: "#8d97a5"
    tags: [boss]
    radius: 1.2
    tree: golem
    stats: { maxHp: 3000, attack: 70, defense: 20, resistance: 20, speed: 3.5, tenacity: 60% }
    buffs: [bedrock]
    leash: 10

trees:
  golem:
    type: target
    pick: threat
    where: threat(owner, target) > 0
    scan: 300ms
    child:
      type: selector
      children:
        - { name: slam, type: sequence, children: [{ type: cast, skill: slam }, { type: wait, for: 1200ms }] }
        - { type: cast, skill: boulder }
        - { if: 'distance(owner, target) < 6', type: chase, within: 2.5 }

skills:
  boulder:
    name: Boulder
    icon: 🪨
    description: Hurls a rock that finds its mark.
    needs: attack
    range: 22
    cooldown: 1500ms
    do: [{ type: projectile, speed: 16, homing: true, look: rock, do: [{ type: damage, amount: source.attack }] }]

buffs:
  bedrock:
    name: Bedrock
    icon: ⛰️
    description: Cannot be frightened or thrown.
    dispellable: false
    effects: [{ type: immunity, buffs: [fear], displacement: true }]
  golems-might:
    name: Golem's Might
    icon: 🗿
    description: Deals 25% more damage and moves 15% faster. Lost on death.
    duration: 30s
    dispellable: false
    effects:
      - { type: damageDealt, increase: 25% }
      - { type: stat, stat: speed, increase: 15% }
