units:
  cleric:
    name: Cleric
    icon: ✨
    description: Keeps the party standing, raises the fallen, and burns what threatens them.
    color: "#f2cf5b"
    tags: [hero, cleric]
    graph: cleric
    poses: hero
    radius: 0.45
    tree: cleric-ally
    stats: { maxHp: 1300, maxMana: 400, attack: 90, defense: 25, resistance: 30, speed: 5.5, critChance: 10% }
    buffs: [devotion, meditation, guardian-spirit]
    skills: [smite, mend, ward, hymn, dread, resurrect]

graphs:
  cleric:
    extends: caster
    clips:
      smiting:
        like: casting
        length: 1s
        finish:
          - type: projectile
            speed: 22
            homing: true
            look: holy
            do:
              - type: chain
                jumps: 2
                within: 6
                do: [{ type: damage, amount: 110% * source.attack / (1 + jump), school: holy }]
              - { type: applyBuff, buff: holy-fire }
              - { type: applyBuff, buff: judged, if: 'has(target, "hero")' }
      singing:
        like: channelling
        poise: 120
        do: [{ type: dispel, tags: [debuff], to: { of: allies, self: true, within: 14 } }]
        pulse:
          every: 750ms
          do:
            - type: each
              in: { of: allies, self: true, within: 14 }
              do:
                - { type: heal, amount: 50% * source.attack }
                - { type: applyBuff, buff: harmony }
      raising:
        like: casting
        length: 2500ms
        move: 0
        finish:
          - type: each
            in: { of: allies, dead: true, within: 20, pick: nearest, count: 1 }
            do:
              - { type: revive, hp: 40% * target.maxHp }
              - { type: applyBuff, buff: frail }

skills:
  smite:
    name: Smite
    icon: ⚡
    description: A holy bolt that sets its target alight and leaps to two more enemies.
    targets: enemies
    range: 16
    sight: true
    tags: [spell]
    clip: smiting
  mend:
    name: Mend
    icon: 💚
    description: Heal the wounded ally with the least health within 18 m, and renew them.
    mana: 35
    cooldown: 3s
    tags: [spell]
    do:
      - type: each
        in: { of: allies, self: true, within: 18, where: target.hp < 85% * target.maxHp, pick: weakest, count: 1 }
        do:
          - { type: heal, amount: 2 * source.attack }
          - { type: applyBuff, buff: renew }
        else: [{ type: applyBuff, buff: renew, to: source }]
  ward:
    name: Ward
    icon: 🛡️
    description: Shield the ally with the least health within 18 m who has not been warded lately.
    mana: 40
    cooldown: 8s
    tags: [spell]
    do:
      - type: each
        in: { of: allies, self: true, within: 18, where: 'stacks(target, "ward-weary") == 0', pick: weakest, count: 1 }
        do:
          - { type: applyBuff, buff: shield }
          - { type: applyBuff, buff: ward-weary }
  hymn:
    name: Hymn
    icon: 🎶
    description: Cleanse allies within 14 m, then stand and sing for 3 s to heal them all.
    mana: 90
    cooldown: 24s
    tags: [spell]
    clip: singing
  dread:
    name: Dread
    icon: 👻
    description: Enemies within 5 m run from you in terror. Dragons do not.
    mana: 30
    cooldown: 18s
    tags: [spell]
    do: [{ type: applyBuff, buff: feared, to: { of: enemies, within: 5 } }]
  resurrect:
    name: Resurrect
    icon: 🕊️
    description: Pray for 2.5 s to raise the nearest fallen ally within 20 m.
    mana: 100
    cooldown: 90s
    tags: [spell]
    if: nearby(owner, "dead", 20) > 0
    clip: raising

buffs:
  holy-fire:
    name: Holy Fire
    icon: ☀️
    description: Takes holy damage every 2 s.
    tags: [debuff]
    duration: 6s
    perSource: true
    effects: [{ type: periodic, every: 2s, do: [{ type: damage, amount: 25% * source.attack, school: holy }] }]
  # Without it, two clerics heal all that they deal and their duel never ends.
  judged:
    name: Judged
    icon: ⚖️
    description: A smitten hero takes 7% more holy damage and 4% less healing for each stack.
    tags: [debuff]
    duration: 10s
    maxStacks: 20
    dispellable: false
    effects:
      - { type: damageTaken, school: holy, increase: 7% * stacks }
      - { type: healingTaken, increase: -4% * stacks }
  renew:
    name: Renew
    icon: 🌿
    description: Heals every 2 s.
    duration: 6s
    refresh: pandemic
    effects: [{ type: periodic, every: 2s, partial: true, do: [{ type: heal, amount: 35% * source.attack }] }]
  ward-weary:
    name: Ward-weary
    icon: ⏳
    description: Cannot be warded again yet.
    duration: 12s
    dispellable: false
  harmony:
    name: Harmony
    icon: 🎶
    description: Takes 3% less damage for each stack.
    duration: 5s
    maxStacks: 4
    effects: [{ type: damageTaken, increase: -3% * stacks }]
  feared:
    name: Feared
    icon: 😱
    description: Runs from the caster. Enough pain ends it.
    tags: [debuff, fear]
    duration: 2500ms
    diminishing: fear
    effects:
      - { type: compel, tree: fear }
      - { type: breakOnDamage, after: 400 }
  frail:
    name: Frail
    icon: 🥀
    description: Just back from the dead, with 25% less attack.
    duration: 10s
    dispellable: false
    effects: [{ type: stat, stat: attack, multiply: 75% }]
  devotion:
    name: Devotion
    icon: 🙏
    description: Allies within 15 m resist magic.
    visibleTo: nobody
    effects: [{ type: aura, buff: devoted, radius: 15 }]
  devoted:
    name: Devoted
    icon: 📿
    description: 15 more resistance.
    effects: [{ type: stat, stat: resistance, add: 15 }]
  meditation:
    name: Meditation
    icon: 🧘
    description: Regains 8 mana a second.
    visibleTo: nobody
    effects: [{ type: periodic, every: 1s, do: [{ type: mana, amount: 8 }] }]
  guardian-spirit:
    name: Guardian Spirit
    icon: 👼
    description: The first lethal blow leaves the cleric alive, and shielded.
    effects: [{ type: cheatDeath }]
    onRemove: [{ type: applyBuff, buff: shield, if: reason == "depleted" }]

trees:
  cleric-ally:
    type: selector
    children:
      - { type: subtree, tree: stay-safe }
      # These spells choose whom they help. The searches here only ask whether anyone needs them.
      - &tend
        name: tend
        type: target
        of: allies
        sight: false
        where: target.hp < 65% * target.maxHp && distance(owner, target) <= 18
        scan: 500ms
        child:
          type: selector
          children:
            - { type: cast, skill: mend }
            - { type: cast, skill: ward }
            - { type: cast, skill: hymn, if: 'target.hp < 40% * target.maxHp && distance(owner, target) <= 14' }
      - &mend-self { name: mend-self, if: owner.hp < 50% * owner.maxHp, type: cast, skill: mend }
      - &raise { name: raise, type: cast, skill: resurrect, to: { of: allies, dead: true, within: 20 } }
      - name: strike
        type: target
        sight: false
        every: 1s
        child: &moves
          type: selector
          children:
            - { type: cast, skill: dread, if: 'distance(owner, target) < 4 && !has(target, "boss")' }
            - { type: cast, skill: ward, if: 'has(target, "knight") && distance(owner, target) < 4' }
            - { type: cast, skill: smite, if: 'distance(owner, target) <= 13' }
            - { name: get-a-shot, type: chase, within: 12, spread: 4 }
  # For a mode's tree, which chooses the target itself.
  cleric-moves: *moves
  cleric-care: { type: selector, children: [*tend, *mend-self, *raise] }
