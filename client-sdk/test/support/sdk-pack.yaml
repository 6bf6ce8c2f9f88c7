# A small, quiet world for the SDK's and the bots' tests: nothing happens in it unless a player does it.
buffs:
  venom:
    name: Venom
    icon: "☠"
    tags: [debuff]
    duration: 600s
    maxStacks: 5
  mark: { duration: 600s }
  blessing: {}
  flicker: { duration: 10t }
  stun:
    duration: 1s
    effects: [{ type: control, blocks: [move, attack, cast] }]
  slow:
    duration: 2s
    effects: [{ type: stat, stat: speed, multiply: 50% }]
  stealth:
    effects: [{ type: hidden }]

skills:
  envenom:
    aim: unit
    do: [{ type: applyBuff, buff: venom }]
  smite:
    aim: unit
    cooldown: 600s
    do: [{ type: damage, amount: 100, school: pure }]
  shove:
    aim: unit
    do: [{ type: knockback, distance: 2, over: 10t }]
  meteor:
    aim: ground
    do: [{ type: telegraph, radius: 3, delay: 600s }]

graphs:
  boxer:
    start: idle
    clips:
      idle:
        loop: true
        interrupts:
          - { to: jab, when: pressed("attack") }
          - { to: leap, when: pressed("jump") }
          - { to: guard, when: held("guard") }
      jab:
        length: 1t
        needs: attack
        next: recover
        hit: { reach: 0.5, do: [{ type: damage, amount: 10, school: pure }] }
      recover: { length: 8t, move: 50%, next: idle }
      leap: { length: 20t, jump: 7, next: idle }
      guard:
        loop: true
        interrupts: [{ to: idle, when: '!held("guard")' }]

units:
  boxer: { graph: boxer, skills: [envenom, smite, shove, meteor] }
  giant: { graph: boxer, stats: { maxHp: 5000 }, skills: [envenom] }
  post: { radius: 3, stats: { maxHp: 1000000 } }

items:
  belt: { slot: waist, stats: { attack: 10 } }

arenas:
  yard:
    width: 60
    height: 40
    pillars: [{ x: -14, y: 6, radius: 1.5 }]
    walls: [{ x: -10, y: -5, width: 10, height: 1 }]

encounters:
  yard:
    arena: yard
    classes: [boxer, giant]
    seats:
      - { team: 1, x: -10, class: boxer }
      - { team: 2, x: 10, class: boxer }
    loot: { table: [{ item: belt }] }
  bout:
    access: queue
    seats:
      - { team: 1, x: -1, class: boxer }
      - { team: 2, x: 1, class: boxer }
  drill:
    endless: true
    seats:
      - { x: -2, class: giant }
      - { x: 2, class: giant }
    spawns: [{ unit: post }]
  backstage:
    access: staff
    endless: true
    seats: [{ class: giant }]
