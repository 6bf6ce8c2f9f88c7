# yaml-language-server: $schema=../pack.schema.json
plugins: [./plugins/siphon.ts]

units:
  mage:
    name: Mage
    radius: 0.45
    stats: { maxHp: 600, maxMana: 100, attack: 40 }
    skills: [firebolt, leech, ward]
    graph: hero
    tree: hero # plays the seat while no player does

skills:
  firebolt:
    name: Firebolt
    icon: 🔥
    cooldown: 1s
    range: 15
    targets: enemies
    do:
      - { type: damage, amount: source.attack, school: magic }
  leech:
    name: Leech
    icon: 🩸
    cooldown: 6s
    range: 15
    targets: enemies
    do:
      - { type: siphon, amount: 60 } # a step from plugins/siphon.ts
  ward:
    name: Ward
    icon: 🛡️
    mana: 25
    cooldown: 10s
    do:
      - { type: applyBuff, buff: warded, to: source }

buffs:
  warded:
    name: Warded
    icon: 🛡️
    duration: 5s
    effects:
      - { type: shield, amount: 80 }

graphs:
  hero:
    start: idle
    clips:
      idle: { loop: true, interrupts: [{ to: windup, when: 'pressed("attack")' }] }
      windup: { length: 4t, needs: attack, face: enemy, next: strike }
      strike:
        length: 2t
        needs: attack
        next: recover
        hit: { reach: 2, arc: 120, do: [{ type: damage, amount: 50% * owner.attack }] }
      recover: { length: 12t, next: idle }

trees:
  hero:
    type: target
    sight: false
    child:
      type: selector
      children:
        - { type: cast, skill: ward, if: owner.hp < 70% * owner.maxHp }
        - { type: cast, skill: leech, if: owner.hp < owner.maxHp }
        - { type: cast, skill: firebolt }
        - { type: chase, within: 10 }
