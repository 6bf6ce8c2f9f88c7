arenas:
  moor:
    width: 120
    height: 120
    walls: [{ x: 0, y: 20, width: 1, height: 16 }, { x: -12, y: -6, width: 10, height: 1 }]
    pillars: [{ x: 8, y: -8, radius: 2 }]

buffs:
  poison:
    duration: 3s
    maxStacks: 5
    effects: [{ type: periodic, every: 300ms, do: [{ type: damage, amount: stacks, school: pure }] }]
  haste: { duration: 1s, effects: [{ type: stat, stat: speed, increase: 37% }] }
  plan: { duration: 3s, visibleTo: team }
  oath: { duration: 3s, visibleTo: owner }
  stealth: { duration: 2s, effects: [{ type: hidden, revealWithin: 3 }] }
  charm: { duration: 1s, effects: [{ type: compel, tree: idle, team: true }] }
  blind: { duration: 2s, tags: [blind] }
  gift: { duration: 500ms, effects: [{ type: grantSkill, skill: smite }] }

skills:
  sting: { range: 30, do: [{ type: applyBuff, buff: poison }] }
  bolt:
    aim: unit
    do: [{ type: projectile, speed: 13, homing: true, do: [{ type: damage, amount: 5 }] }]
  halo:
    cooldown: 1s
    aim: none
    do:
      - { type: zone, to: source, follow: true, radius: 2, duration: 1s, every: 200ms, do: [{ type: damage, amount: 1 }] }
  pool:
    aim: none
    do: [{ type: zone, to: source, radius: 6, duration: 2s, every: 500ms, do: [{ type: damage, amount: 1 }] }]
  shout: { aim: none, do: [{ type: announce, word: shout, to: source }] }
  smite: { do: [{ type: damage, amount: 1000000, school: pure }] }

graphs:
  walker: { start: idle, clips: { idle: { loop: true } } }

trees:
  idle: { type: wait, for: 1s }

units:
  hero: { graph: walker, radius: 0.4, stats: { maxHp: 100000 }, skills: [sting, bolt, halo, pool, shout] }
  titan: { tags: [boss], stats: { maxHp: 100000 } }

encounters:
  near: &field
    arena: moor
    endless: true
    respawn: { after: 1s }
    seats:
      - { class: hero, team: 1, x: -30 }
      - { class: hero, team: 1, x: -30, y: 30 }
      - { class: hero, team: 2, x: 30 }
      - { class: hero, team: 2, x: 30, y: 30 }
    spawns: [{ unit: titan, name: boss, team: 3, y: -50 }]
    view: { radius: 15, allies: false, always: [boss] }
  fog:
    <<: *field
    view: { fog: { sight: 'has(owner, "blind") ? 4 : 12' }, always: [boss] }
  both:
    <<: *field
    view: { radius: 20, fog: { sight: 12, spectators: true }, patchRate: 15, spectatorRate: 5 }
  slow:
    <<: *field
    view: { spectatorRate: 10 }
