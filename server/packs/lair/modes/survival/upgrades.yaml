# Weapons fire by themselves, and their hits are tagged `weapon`. The other upgrades feed them or feed on them.
# A pulse never crits unless it is told to skip nothing, hence `skip: []`.
buffs:
  survivor:
    name: Survivor
    icon: 🌙
    description: Chooses an upgrade for each of the party's levels.
    visibleTo: nobody
    dispellable: false
    effects:
      # It counts its own choices, so one who was dead or who joined late catches up.
      - type: periodic
        every: 500ms
        while: time > 1s && recall(owner, "choices") < battle.level && offered(owner) == 0
        do:
          - { type: remember, key: choices, add: 1 }
          - type: offer
            if: recall(owner, "choices") == 1
            options: [whirling-blades, spirit-darts, storm-call, frost-nova, meteor]
            count: 3
            timeout: 15s
            else:
              - type: offer
                count: 3
                timeout: 15s
                options:
                  - whirling-blades
                  - spirit-darts
                  - storm-call
                  - frost-nova
                  - meteor
                  - kindling
                  - wildfire
                  - shatter
                  - keen-eye
                  - live-wire
                  - quickening
                  - long-reach
                  - might
                  - vigor
                  - blood-pact
                  - lodestone

  whirling-blades:
    <<: &upgrade { tags: [upgrade], maxStacks: 3, keepOnDeath: true, dispellable: false }
    name: Whirling Blades
    icon: ⚔️
    description: "Weapon: two blades circle you. One more for each rank."
    effects:
      - type: periodic
        every: 1s
        do:
          - &blade
            type: zone
            look: blade
            radius: 0.8 + 0.25 * stacks(source, "long-reach")
            duration: 1s
            orbit: { distance: 2.4, every: 1s }
            onEnter: [{ type: damage, amount: 35% * source.attack, tags: [weapon], skip: [] }]
          - { <<: *blade, orbit: { distance: 2.4, every: 1s, angle: 360 / (stacks + 1) } }
          - { <<: *blade, if: stacks >= 2, orbit: { distance: 2.4, every: 1s, angle: 720 / (stacks + 1) } }
          - { <<: *blade, if: stacks >= 3, orbit: { distance: 2.4, every: 1s, angle: 270 } }
  spirit-darts:
    <<: *upgrade
    name: Spirit Darts
    icon: 🔮
    description: "Weapon: darts seek the two nearest enemies. One more for each rank."
    effects:
      - type: periodic
        every: 1500ms * (1 - owner.cooldownReduction)
        do:
          - type: each
            in: { of: enemies, within: 12, pick: nearest, count: 1 + stacks }
            do:
              - type: projectile
                speed: 20
                homing: true
                look: holy
                do: [{ type: damage, amount: 70% * source.attack, school: magic, tags: [weapon], skip: [] }]
  storm-call:
    <<: *upgrade
    name: Storm Call
    icon: 🌩️
    description: "Weapon: lightning leaps through three enemies. Two more for each rank."
    effects:
      - type: periodic
        every: 2500ms * (1 - owner.cooldownReduction)
        do:
          - type: chain
            to: { of: enemies, within: 10, pick: nearest, count: 1 }
            jumps: 2 * stacks
            within: 5 + stacks(owner, "long-reach")
            do: &bolt
              - { type: zone, look: lightning, at: target, radius: 0.7, duration: 200ms, safe: true }
              - { type: damage, amount: 90% * source.attack, school: magic, tags: [weapon], skip: [] }
  frost-nova:
    <<: *upgrade
    name: Frost Nova
    icon: ❄️
    description: "Weapon: a burst of cold hurts and slows all around you. Harder for each rank."
    effects:
      - type: periodic
        every: 3s * (1 - owner.cooldownReduction)
        do:
          - type: telegraph
            look: frost
            follow: true
            delay: 300ms
            radius: 4.5 + stacks(source, "long-reach")
            do:
              - { type: applyBuff, buff: dazed }
              - { type: damage, amount: '50% * source.attack * stacks(source, "frost-nova")', school: magic, tags: [weapon], skip: [] }
  meteor:
    <<: *upgrade
    name: Meteor
    icon: ☄️
    description: "Weapon: a meteor falls on the toughest enemy near, and sets fires. Harder for each rank."
    effects:
      - type: periodic
        every: 4s * (1 - owner.cooldownReduction)
        do:
          - type: each
            in: { of: enemies, within: 12, pick: target.hp, count: 1 }
            do:
              - type: telegraph
                look: fire
                at: target
                delay: 400ms
                radius: 3 + 0.7 * stacks(source, "long-reach")
                do:
                  - { type: applyBuff, buff: burning }
                  - { type: damage, amount: '(50% + 100% * stacks(source, "meteor")) * source.attack', school: fire, tags: [weapon], skip: [] }

  kindling:
    <<: *upgrade
    name: Kindling
    icon: 🕯️
    description: Your weapons set enemies on fire, and you deal 30% more fire damage for each rank.
    effects:
      - { type: trigger, event: dealtDamage, if: 'tagged(event, "weapon")', do: [{ type: applyBuff, buff: burning, to: event.target }] }
      - { type: damageDealt, school: fire, increase: 30% * stacks }
  wildfire:
    <<: *upgrade
    name: Wildfire
    icon: 💥
    description: Enemies that you kill explode, twice as hard if anyone had set them on fire.
    effects:
      - type: trigger
        event: killed
        do:
          - type: telegraph
            look: fire
            at: event.target
            delay: 200ms
            radius: 2.5 + 0.5 * stacks(source, "long-reach")
            vars: { power: '50% * stacks * (stacks(event.target, "burning") > 0 ? 2 : 1)' }
            do: [{ type: damage, amount: area.power * source.attack, school: fire, tags: [weapon] }]
  shatter:
    <<: *upgrade
    name: Shatter
    icon: 🧊
    description: You deal 35% more damage to slowed enemies for each rank, whoever slowed them.
    effects: [{ type: damageDealt, increase: 35% * stacks, if: 'has(event.target, "slow")' }]
  keen-eye:
    <<: *upgrade
    name: Keen Eye
    icon: 🦅
    description: 15% more chance of a critical hit for each rank, with weapons too.
    effects: [{ type: stat, stat: critChance, add: 15% * stacks }]
  live-wire:
    <<: *upgrade
    name: Live Wire
    icon: 🔌
    description: Your critical hits call lightning, which leaps once for each rank.
    effects:
      - type: trigger
        event: dealtDamage
        if: event.crit
        cooldown: 500ms
        do: [{ type: chain, to: event.target, jumps: stacks, within: '5 + stacks(owner, "long-reach")', do: *bolt }]
  quickening:
    <<: *upgrade
    name: Quickening
    icon: ⏱️
    description: Skills and timed weapons are ready 15% sooner for each rank.
    effects: [{ type: stat, stat: cooldownReduction, add: 15% * stacks }]
  long-reach:
    <<: *upgrade
    name: Long Reach
    icon: 🔭
    description: Blades, bursts and lightning reach further, and weapons deal 10% more, for each rank.
    effects: [{ type: damageDealt, increase: 10% * stacks, if: 'tagged(event, "weapon")' }]
  might:
    <<: *upgrade
    name: Might
    icon: 💪
    description: 20% more attack for each rank, which every skill and weapon uses.
    maxStacks: 5
    effects: [{ type: stat, stat: attack, increase: 20% * stacks }]
  vigor:
    <<: *upgrade
    name: Vigor
    icon: ❤️
    description: 20% more health for each rank, and it grows back.
    effects:
      - { type: stat, stat: maxHp, increase: 20% * stacks }
      - { type: periodic, every: 2s, while: owner.hp < owner.maxHp, do: [{ type: heal, amount: 1% * stacks * owner.maxHp }] }
  blood-pact:
    <<: *upgrade
    name: Blood Pact
    icon: 🧛
    description: Each kill heals 2% of your health for each rank.
    effects: [{ type: trigger, event: killed, do: [{ type: heal, amount: 2% * stacks * owner.maxHp }] }]
  lodestone:
    <<: *upgrade
    name: Lodestone
    icon: 🧲
    description: You move 8% faster and gather gems from 3 m further for each rank.
    effects:
      - { type: stat, stat: speed, increase: 8% * stacks }
      - type: periodic
        every: 500ms
        do:
          - type: eachArea
            of: anyone
            tags: [gem]
            within: 1 + 3 * stacks
            do: [{ type: setVar, of: battle, var: gems, add: area.worth }, { type: endArea }]
