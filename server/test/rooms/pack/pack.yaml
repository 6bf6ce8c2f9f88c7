plugins: [./faulty.js]

arenas:
  yard: { width: 40, height: 40, pillars: [{ x: 6, y: 6, radius: 1.5 }] }

buffs:
  poison:
    duration: 60s
    maxStacks: 5
    tags: [debuff]
    effects: [{ type: periodic, every: 500ms, do: [{ type: damage, amount: stacks, school: pure }] }]
  haste: { duration: 1s, effects: [{ type: stat, stat: speed, increase: 37% }] }
  stun: { duration: 400ms, effects: [{ type: control, blocks: [move, attack, cast] }] }
  ward: { duration: 2s, effects: [{ type: shield, amount: 30 }] }
  plan: { duration: 3s, visibleTo: team, maxStacks: 3 }
  oath:
    duration: 3s
    visibleTo: owner
    effects: [{ type: periodic, every: 200ms, do: [{ type: damage, amount: 1, school: pure }] }]
  ledger: { visibleTo: nobody }
  stealth: { duration: 2s, effects: [{ type: hidden, revealWithin: 3 }] }
  charm: { duration: 1s, effects: [{ type: compel, tree: brawl, team: true }] }
  bomb: { effects: [{ type: periodic, every: 1t, do: [{ type: fail }] }] }

skills:
  sting: { do: [{ type: applyBuff, buff: poison }] }
  bolt:
    cooldown: 700ms
    charges: 2
    aim: unit
    do: [{ type: projectile, speed: 13, homing: true, do: [{ type: damage, amount: 5 }] }]
  halo:
    cooldown: 1s
    aim: none
    do:
      - { type: zone, to: source, follow: true, radius: 2, duration: 1s, every: 200ms, do: [{ type: damage, amount: 1 }] }
  shove: { do: [{ type: knockback, distance: 3, over: 300ms, height: 1 }] }
  smite: { do: [{ type: damage, amount: 1000000, school: pure }] }

graphs:
  fighter:
    start: idle
    clips:
      idle:
        loop: true
        interrupts:
          - { to: swing, when: pressed("attack") }
          - { to: hop, when: pressed("jump") && grounded }
      swing:
        length: 10t
        needs: attack
        next: idle
        hit: { reach: 3, hitstop: 1t, do: [{ type: damage, amount: 10 }] }
      hop: { length: 2t, jump: 6, next: idle }

trees:
  brawl: { type: wait, for: 1s }

units:
  hero: { graph: fighter, radius: 0.4, stats: { maxHp: 100000 }, skills: [sting, bolt, halo, shove, smite] }
  scout: { graph: fighter, radius: 0.4, stats: { maxHp: 90000, speed: 7 }, skills: [sting, smite] }
  ogre: { stats: { maxHp: 100000 } }

items:
  sword: { slot: weapon, stats: { attack: 10 } }

encounters:
  dragon-lair:
    arena: yard
    classes: [hero, scout]
    seats: [&seat { class: hero, x: -2 }, *seat, *seat, *seat, *seat, *seat, *seat, *seat]
    spawns: [{ unit: ogre, name: boss }]
    loot: { table: [{ item: sword }] }
  duel:
    access: queue
    arena: yard
    seats: [{ class: hero, team: 1, x: -8 }, { class: hero, team: 2, x: 8 }]
  skirmish:
    access: queue
    arena: yard
    classes: [hero, scout]
    seats:
      - { class: hero, team: 1, x: -4 }
      - { class: hero, team: 1, x: -4, y: 2 }
      - { class: hero, team: 2, x: 4 }
      - { class: hero, team: 2, x: 4, y: 2 }
  ground:
    access: staff
    endless: true
    seats: [{ class: hero }]
