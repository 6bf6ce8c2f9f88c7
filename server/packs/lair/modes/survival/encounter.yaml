arenas:
  barrows:
    width: 44
    height: 32
    pillars:
      - { x: -10, y: -6, radius: 1.2 }
      - { x: 10, y: -6, radius: 1.2 }
      - { x: -10, y: 6, radius: 1.2 }
      - { x: 10, y: 6, radius: 1.2 }
    regions:
      - { name: graves, x: 0, y: -15, width: 44, height: 2 }
      - { name: graves, x: 0, y: 15, width: 44, height: 2 }
      - { name: graves, x: -21, y: 0, width: 2, height: 28 }
      - { name: graves, x: 21, y: 0, width: 2, height: 28 }
    spots: { camp: { x: 0, y: 0 }, tomb: { x: 0, y: -12 } }

encounters:
  survival:
    name: The Long Night
    icon: 🌙
    description: Up to four against eight waves of the dead. Gather gems, choose upgrades, and slay the Lich.
    arena: barrows
    timeLimit: 270s
    victory: script
    classes: [knight, ranger, cleric]
    seats:
      - { class: knight, x: 0, y: -2 }
      - { class: ranger, x: -2, y: 0 }
      - { class: cleric, x: 0, y: 2 }
      - { class: ranger, x: 2, y: 0 }
    everySeat: { buffs: [survivor], tree: survivor }
    respawn: { after: 15s, at: 'spot("camp")' }
    # The level is the party's, so an ally who takes a gem robs nobody.
    vars:
      wave: { name: Wave }
      level: { name: Level, start: 1 }
      slain: { name: Slain }
      gems: { secret: true }
      needed: { secret: true, start: 8 }
      waveAt: { secret: true }
    objectives:
      level: { name: Gather gems for the next level, progress: battle.gems / battle.needed }
      wave:
        name: Hold out until the next wave
        while: battle.wave > 0 && battle.wave < 8
        progress: (time - battle.waveAt) / 20
      lich:
        name: Slay the Lich
        while: count("lich") > 0
        at: bestOf("anyone", has(other, "boss"))
        progress: 1 - sumOf("anyone", other.hp / other.maxHp, has(other, "boss"))
    tree: long-night
    effects:
      # Packs rise all through a wave. The cap keeps a tick cheap when the party falls behind.
      - type: periodic
        every: 2s
        while: battle.wave > 0
        do:
          - type: summon
            if: countOf("anyone") < 50
            unit: grave-rat
            count: 'battle.wave < 8 ? 2 + floor(battle.wave / 3) : 2'
            <<: &rise
              team: 2
              at: somewhere("graves")
              do: [{ type: applyBuff, buff: moonlit, level: battle.wave }, { type: setHp, hp: target.maxHp }]
          - { type: summon, if: 'battle.wave >= 2 && countOf("anyone") < 50', unit: skeleton, <<: *rise }
          - { type: summon, if: 'battle.wave >= 3 && countOf("anyone") < 50', chance: 40%, unit: bone-archer, <<: *rise }
          - { type: summon, if: 'battle.wave >= 5 && countOf("anyone") < 50', chance: 50%, unit: bloater, <<: *rise }
      - type: trigger
        event: died
        if: has(event.target, "undead")
        do:
          - { type: setVar, var: slain, add: 1 }
          - type: zone
            look: gem
            tags: [gem]
            radius: 'has(event.target, "elite") ? 1.4 : 0.8'
            vars: { worth: 'has(event.target, "elite") ? 10 : 1' }
            <<: &pick-up { at: event.target, duration: 25s, charges: 1, safe: true, affects: anyone, where: seat(target) > 0 }
            onEnter: [{ type: setVar, of: battle, var: gems, add: area.worth }]
          - type: zone
            chance: 'has(event.target, "elite") ? 100% : 3%'
            look: heart
            tags: [heart]
            radius: 0.8
            <<: *pick-up
            onEnter: [{ type: heal, amount: 35% * target.maxHp }]
          - { type: delay, for: 1s, to: event.target, do: [{ type: despawn }] }
      - type: trigger
        event: died
        if: event.target.template == "lich"
        do:
          - { type: announce, word: dawn, text: The Lich is dust. Dawn breaks! }
          - { type: endBattle, winner: 1 }
      - type: trigger
        event: died
        if: seat(event.target) > 0 && countOf("anyone", seat(other) > 0) == 0
        do:
          - { type: announce, word: overrun, numbers: battle.wave, text: "The party fell in wave {1}" }
          - { type: endBattle, winner: 2 }
      - { type: trigger, event: revived, do: [{ type: applyBuff, buff: sheltered, to: event.target }] }
      - type: periodic
        every: 500ms
        while: battle.gems >= battle.needed
        do:
          - { type: setVar, var: gems, add: -battle.needed }
          - { type: setVar, var: needed, add: 3 }
          - { type: setVar, var: level, add: 1 }
          - { type: announce, word: level, numbers: battle.level, text: "Level {1}" }
    onTimeLimit:
      - { type: announce, word: endless-night, text: The Lich lives. The night will never end. }
      - { type: endBattle, winner: 2 }
    loot:
      rolls: 2
      table:
        - { item: stalker-hood, weight: 3 }
        - { item: stalker-boots, weight: 3 }
        - { item: dawn-circlet, weight: 3 }
        - { item: dawn-robe, weight: 3 }
        - { item: goblin-charm, weight: 2 }
        - { item: wyrmbone-bow, weight: 2 }
        - { item: hoard-ring, weight: 1 }

trees:
  long-night:
    type: sequence
    once: true
    children:
      - { type: wait, for: 1s }
      - { type: steps, do: [{ type: announce, word: nightfall, text: Night falls. Choose a weapon. }] }
      - { type: wait, for: 3s }
      - type: repeat
        times: 7
        child:
          type: sequence
          children:
            - type: steps
              do:
                - { type: setVar, var: wave, add: 1 }
                - { type: setVar, var: waveAt, set: time }
                - { type: announce, word: wave, numbers: battle.wave, text: "Wave {1} of 8" }
                - { type: summon, unit: grave-rat, count: 4 + battle.wave, <<: *rise }
                - { type: summon, unit: barrow-ogre, count: 'rank(battle.wave, 0, 0, 1, 0, 1, 1, 2)', <<: *rise }
            - { type: wait, for: 20s }
      - type: steps
        do:
          - { type: setVar, var: wave, add: 1 }
          - { type: announce, word: boss, text: The Lich rises from its tomb! }
          - { type: summon, unit: lich, team: 2, at: 'spot("tomb")' }

  survivor:
    type: selector
    children:
      - { type: subtree, tree: stay-safe }
      - { if: 'has(owner, "cleric")', type: subtree, tree: cleric-care }
      - name: recover
        while: owner.hp < 50% * owner.maxHp && nearestArea(owner, "heart")
        type: moveTo
        at: nearestArea(owner, "heart")
      # A short dash now and then, so that gathering never keeps it out of the fight for long.
      - name: gather
        cooldown: 1500ms
        if: nearestArea(owner, "gem") && distance(owner, nearestArea(owner, "gem")) < 9 && nearby(owner, "enemies", 3) == 0
        type: parallel
        succeed: 1
        children:
          - { type: moveTo, at: 'nearestArea(owner, "gem")' }
          - { type: wait, for: 1500ms }
      - name: fight
        type: target
        sight: false
        scan: 200ms
        where: distance(owner, target) < 13 || has(target, "boss")
        pick: '(has(target, "boss") ? 8 : 0) - distance(owner, target)'
        child: { type: subtree, tree: class-moves }
      - { name: glean, type: moveTo, at: 'nearestArea(owner, "gem")' }
      - { name: regroup, type: moveTo }
