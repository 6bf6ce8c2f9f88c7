# The golden fights' own pack, so that balancing the built-in one changes no log. It uses most mechanics once.
settings: { smoothCrit: true }

arenas:
  court:
    width: 36
    height: 24
    walls: [{ x: 0, y: 5, width: 1, height: 6 }]
    pillars: [{ x: 2, y: -4, radius: 1 }]

units:
  brawler:
    radius: 0.45
    graph: fighter
    poses: fighter
    tree: brawler
    stats: { maxHp: 900, attack: 45, defense: 20, critChance: 25% }
    buffs: [thorns, last-stand]
  warden:
    radius: 0.45
    graph: fighter
    tree: warden
    stats: { maxHp: 1100, attack: 30, defense: 40, tenacity: 30% }
    buffs: [banner, parry]
  witch:
    graph: caster
    tree: witch
    stats: { maxHp: 700, maxMana: 300, attack: 50, resistance: 20, critChance: 10% }
    buffs: [mirror, focus]
  hunter:
    tree: hunter
    stats: { maxHp: 650, attack: 40, speed: 6 }
    buffs: [nimble]
  hydra:
    radius: 1.2
    tree: hydra
    leash: 14
    stats: { maxHp: 3000, attack: 70, speed: 4 }
    buffs: [familiar, rage]
  imp: { tree: imp, stats: { maxHp: 90, attack: 12 }, buffs: [fuse] }
  toad: { stats: { maxHp: 33, speed: 1 } }

graphs:
  fighter:
    start: idle
    any: [{ to: hurt, when: wasHit }]
    poise: 40
    clips:
      idle: { loop: true, interrupts: [{ to: windup, when: pressed("attack") }, { to: guard, when: held("guard") }] }
      windup: { length: 7t, move: 0, face: enemy, next: swing }
      swing:
        length: 3t
        dash: 4
        next: recover
        hit: { reach: 1.8, arc: 120, hitstop: 2t, hitstun: 9t, do: [{ type: damage, amount: source.attack }] }
      recover: { length: 12t, move: 30%, next: idle }
      guard: { loop: true, move: 0, guard: { damage: 25% }, interrupts: [{ to: idle, when: '!held("guard")' }] }
      hurt: { length: 6t, stun: true, busy: true, move: 0, next: idle }
  caster:
    start: idle
    clips:
      idle: { loop: true }
      bolt:
        length: 1s
        needs: cast
        busy: true
        face: target
        next: idle
        finish: [{ type: chain, jumps: 2, within: 7, do: [{ type: damage, amount: source.attack / (1 + jump), school: magic }] }]
      drain:
        length: 2s
        needs: cast
        busy: true
        next: idle
        pulse: { every: 500ms, do: [{ type: damage, amount: 12.5, school: pure }, { type: heal, amount: 6.3, to: source }] }

poses:
  fighter: { conditions: { limping: { part: legs, when: owner.hp < 50% * owner.maxHp } } }

buffs:
  thorns: { effects: [{ type: trigger, event: damaged, chance: 30%, smooth: true, cooldown: 1s, do: [{ type: damage, amount: 9, to: event.source }] }] }
  last-stand: { effects: [{ type: cheatDeath }], onRemove: [{ type: applyBuff, buff: barrier, if: owner.alive }] }
  barrier: { duration: 4s, effects: [{ type: shield, amount: 120 }, { type: immunity, buffs: [control], displacement: true }] }
  banner: { effects: [{ type: aura, buff: bold, radius: 6 }] }
  bold: { effects: [{ type: stat, stat: attack, increase: 15% }, { type: share, portion: 20% }] }
  parry: { effects: [{ type: block, chance: 40%, amount: 15 }] }
  jeer: { duration: 3s, effects: [{ type: taunt }] }
  mirror: { effects: [{ type: intercept, event: targeted, redirect: event.source, charges: 2 }] }
  focus: { effects: [{ type: periodic, every: 1s, do: [{ type: mana, amount: 7 }] }, { type: damageDealt, increase: 20%, while: owner.mana > 150 }] }
  nimble: { effects: [{ type: dodge, chance: 25% }] }
  veil: { duration: 2s, effects: [{ type: hidden, revealWithin: 1.5 }, { type: breakOnDamage }] }
  venom:
    duration: 3s
    maxStacks: 3
    refresh: independent
    perSource: true
    snapshot: true
    tags: [debuff]
    effects: [{ type: periodic, every: 700ms, partial: true, do: [{ type: damage, amount: 11% * source.attack * stacks, school: magic }] }]
  daze: { duration: 1500ms, diminishing: stun, tags: [debuff], effects: [{ type: control, blocks: [move, attack, cast] }] }
  charm: { duration: 2s, tags: [debuff], effects: [{ type: compel, tree: imp, team: true }] }
  hex: { duration: 1500ms, tags: [debuff], effects: [{ type: transform, unit: toad }, { type: damageTaken, multiply: 5% }] }
  familiar: { onAdd: [{ type: summon, unit: imp, count: 2, spread: 2 }] }
  rage:
    vars: { taken: 0 }
    effects:
      - { type: trigger, event: damaged, do: [{ type: setVar, var: taken, add: event.amount }] }
      - { type: stat, stat: attack, add: vars.taken / 50 }
      - { type: healingTaken, multiply: 50% }
  fuse: { effects: [{ type: trigger, event: died, do: [{ type: delay, for: 500ms, do: [{ type: damage, amount: 25, to: { of: enemies, within: 3 } }] }] }] }

skills:
  bash: { needs: attack, range: 2.5, cooldown: 5s, targets: enemies, do: [{ type: applyBuff, buff: daze }, { type: knockback, distance: 2, over: 6t, height: 0.5 }] }
  jeer: { range: 10, cooldown: 7s, do: [{ type: applyBuff, buff: jeer }, { type: pull, over: 8t, distance: 3 }] }
  cleanse: { cooldown: 6s, do: [{ type: dispel, tags: debuff, to: { of: allies, within: 8, self: true } }] }
  bolt: { clip: bolt, range: 14, targets: enemies, sight: true, mana: 25, cooldown: 2s }
  drain: { clip: drain, range: 8, targets: enemies, mana: 20, cooldown: 5s }
  charm: { range: 9, targets: enemies, mana: 60, cooldown: 11s, do: [{ type: applyBuff, buff: charm }] }
  hex: { range: 9, targets: enemies, cooldown: 13s, do: [{ type: applyBuff, buff: hex }] }
  raise: { targets: dead, cooldown: 60s, do: [{ type: revive, hp: 30% * target.maxHp }] }
  arrow: { needs: attack, aim: ground, charges: 2, cooldown: 1500ms, range: 16, do: [{ type: projectile, speed: 22, pierce: 1, do: [{ type: damage, amount: source.attack }, { type: applyBuff, buff: venom, chance: 60% }] }] }
  seeker: { cooldown: 4s, range: 16, do: [{ type: projectile, speed: 9, homing: true, do: [{ type: damage, amount: 35 }] }] }
  vanish: { cooldown: 9s, do: [{ type: applyBuff, buff: veil, to: source }, { type: teleport, to: source, distance: 3 }] }
  bite: { needs: attack, range: 3, cooldown: 1200ms, targets: enemies, do: [{ type: damage, amount: source.attack }] }
  spit: { cooldown: 6s, do: [{ type: zone, radius: 2.5, duration: 3s, every: 600ms, to: { of: enemies, pick: random, count: 1 }, do: [{ type: damage, amount: 14.4 }] }] }
  stomp: { cooldown: 5s, range: 5, do: [{ type: telegraph, at: source, radius: 4, delay: 1s, bound: true, do: [{ type: damage, amount: 90 }] }] }
  hatch: { cooldown: 8s, do: [{ type: summon, unit: imp, for: 6s }] }

trees:
  melee:
    type: sequence
    children:
      - { type: chase, within: 1.9, spread: 0.8 }
      - type: random
        weights: [4, 1]
        children: [{ type: press, button: attack, for: 10t }, { type: press, button: guard, for: 15t }]
  brawler: { type: target, sight: false, child: { type: selector, children: [{ type: evade }, { type: cast, skill: bash }, { type: subtree, tree: melee }] } }
  warden: { type: target, sight: false, pick: weakest, child: { type: selector, children: [{ type: cast, skill: jeer }, { type: cast, skill: cleanse }, { type: subtree, tree: melee }] } }
  witch:
    type: selector
    children:
      - { type: cast, skill: raise, to: { of: allies, dead: true } }
      - type: target
        sight: false
        pick: random
        every: 2s
        child:
          type: selector
          children: [{ type: cast, skill: charm }, { type: cast, skill: hex }, { type: cast, skill: drain }, { type: cast, skill: bolt }, { type: chase, within: 7 }]
  hunter:
    type: target
    sight: false
    child:
      type: selector
      children:
        - { if: "distance(owner, target) < 3", type: cast, skill: vanish }
        - { type: cast, skill: seeker }
        - { type: cast, skill: arrow }
        - { if: "distance(owner, target) < 5", type: flee, distance: 8 }
        - { type: chase, within: 10 }
  hydra:
    type: selector
    children:
      - type: target
        pick: threat
        child: { type: selector, children: [{ type: cast, skill: hatch }, { type: cast, skill: spit }, { type: cast, skill: stomp }, { type: cast, skill: bite }, { type: chase, within: 2.5 }] }
      - { type: lookAround }
  imp: { type: target, child: { type: selector, children: [{ type: cast, skill: bite }, { type: chase }] } }

encounters:
  duel:
    arena: court
    timeLimit: 30s
    spawns: [{ unit: brawler, team: 1, x: -4, y: 5 }, { unit: warden, x: 4, y: 5 }]
  skirmish:
    arena: court
    timeLimit: 20s
    spawns:
      - { unit: warden, team: 1, x: -8, y: 0 }
      - { unit: witch, team: 1, x: -11, y: 3 }
      - { unit: brawler, x: 8, y: 1 }
      - { unit: hunter, x: 11, y: -3 }
  hunt:
    arena: court
    timeLimit: 25s
    spawns:
      - { unit: brawler, team: 1, x: -9, y: -2 }
      - { unit: witch, team: 1, x: -12, y: 2 }
      - { unit: hunter, team: 1, x: -13, y: -5 }
      - { unit: hydra, x: 9, y: 0 }
