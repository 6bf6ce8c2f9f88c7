# The two halves mirror each other.
arenas:
  vale:
    width: 56
    height: 34
    walls:
      - { x: -7, y: 11, width: 1, height: 6 }
      - { x: 7, y: 11, width: 1, height: 6 }
    pillars:
      - { x: -9, y: -5, radius: 1.4 }
      - { x: 9, y: -5, radius: 1.4 }
      - { x: 0, y: 1, radius: 1.6 }
    regions: [{ name: water, x: 0, y: 12, radius: 4 }]
    spots:
      west-camp: { x: -25, y: -10 }
      east-camp: { x: 25, y: -10 }
      west: { x: -15, y: 6 }
      north: { x: 0, y: -10 }
      east: { x: 15, y: 6 }
      spring: { x: 0, y: 12 }

encounters:
  capture:
    name: The Three Shrines
    icon: ⛩️
    description: Four against four. Hold shrines to score 200 first, and fell the Golem for its might.
    arena: vale
    timeLimit: 240s
    victory: script
    classes: [knight, ranger, cleric]
    # Units act in this order, so each side goes first with one of its rangers.
    seats:
      - { class: knight, team: 1, x: -23, y: -11 }
      - { class: knight, team: 2, x: 23, y: -11 }
      - { class: ranger, team: 2, x: 23, y: -8 }
      - { class: ranger, team: 1, x: -23, y: -8 }
      - { class: cleric, team: 1, x: -26, y: -11 }
      - { class: cleric, team: 2, x: 26, y: -11 }
      - { class: ranger, team: 1, x: -26, y: -8 }
      - { class: ranger, team: 2, x: 26, y: -8 }
    everySeat: { tree: shrine-runner }
    respawn: { after: 7s, at: 'owner.team == 1 ? spot("west-camp") : spot("east-camp")' }
    teamVars: { score: { name: Score } }
    vars: { golems: { secret: true }, golemAt: { secret: true, start: 30 } }
    objectives:
      west:
        name: Shrine 1
        at: spot("west")
        radius: 4
        team: nearestArea(spot("west"), "shrine").holder
        progress: abs(nearestArea(spot("west"), "shrine").sway) / 10
      north:
        name: Shrine 2
        at: spot("north")
        radius: 4
        team: nearestArea(spot("north"), "shrine").holder
        progress: abs(nearestArea(spot("north"), "shrine").sway) / 10
      east:
        name: Shrine 3
        at: spot("east")
        radius: 4
        team: nearestArea(spot("east"), "shrine").holder
        progress: abs(nearestArea(spot("east"), "shrine").sway) / 10
      stirring:
        name: The Golem wakes
        while: count("golem") == 0
        at: spot("spring")
        progress: 1 - (battle.golemAt - time) / 30
      golem:
        name: Fell the Golem
        while: count("golem") > 0
        at: spot("spring")
        progress: 1 - sumOf("anyone", other.hp / other.maxHp, other.team == 0)
    # A shrine is a zone. Its `sway` runs from -10, all team 2's, to 10, all team 1's,
    # and `ones` and `twos` count each team's heroes in it.
    onStart:
      - &shrine
        type: zone
        at: spot("west")
        look: shrine
        tags: [shrine]
        radius: 4
        duration: 241s
        safe: true
        vars: &unclaimed { number: 1, sway: 0, holder: 0, ones: 0, twos: 0 }
      - { <<: *shrine, at: 'spot("north")', vars: { <<: *unclaimed, number: 2 } }
      - { <<: *shrine, at: 'spot("east")', vars: { <<: *unclaimed, number: 3 } }
      - { type: delay, for: 1s, do: [{ type: announce, word: begin, text: Stand in a shrine to take it. First to 200 wins. }] }
      - &wake
        type: delay
        for: 30s
        do:
          - { type: summon, unit: golem, team: 0, at: 'spot("spring")' }
          - { type: announce, word: golem, text: The Golem wakes at the spring }
    effects:
      - type: periodic
        every: 500ms
        do:
          - type: eachArea
            tags: [shrine]
            do:
              # One who is hidden neither takes nor contests, or the shrine would give them away.
              - { type: setVar, of: area, var: ones, set: 'countOf("anyone", other.team == 1 && !other.hidden && distance(other, area) <= area.radius)' }
              - { type: setVar, of: area, var: twos, set: 'countOf("anyone", other.team == 2 && !other.hidden && distance(other, area) <= area.radius)' }
              - type: setVar
                if: area.ones == 0 || area.twos == 0
                of: area
                var: sway
                set: clamp(area.sway + clamp(area.ones - area.twos, -2, 2), -10, 10)
          - type: eachArea
            tags: [shrine]
            where: (area.holder == 1 && area.sway <= 0) || (area.holder == 2 && area.sway >= 0)
            do:
              - { type: announce, team: area.holder, word: shrine-lost, numbers: area.number, text: "We have lost shrine {1}!" }
              - { type: setVar, of: area, var: holder, set: 0 }
          - type: eachArea
            tags: [shrine]
            where: area.holder == 0 && abs(area.sway) == 10
            do:
              - { type: setVar, of: area, var: holder, set: 'area.sway > 0 ? 1 : 2' }
              - { type: announce, team: area.holder, word: shrine-taken, numbers: area.number, text: "We have taken shrine {1}" }
              - { type: announce, team: 3 - area.holder, word: shrine-fallen, numbers: area.number, text: "The enemy has taken shrine {1}" }
      - type: periodic
        every: 1s
        do:
          - type: eachArea
            tags: [shrine]
            where: (area.holder == 1 && area.twos == 0) || (area.holder == 2 && area.ones == 0)
            do: [{ type: setVar, team: area.holder, var: score, add: 1 }]
          # Level at 200, they play on until one is ahead.
          - type: endBattle
            if: max(teamVar(1, "score"), teamVar(2, "score")) >= 200 && teamVar(1, "score") != teamVar(2, "score")
            winner: 'teamVar(1, "score") > teamVar(2, "score") ? 1 : 2'
      - type: trigger
        event: died
        if: seat(event.target) > 0 && event.source.team == 3 - event.target.team
        do: [{ type: setVar, team: event.source.team, var: score, add: 2 }]
      - type: trigger
        event: died
        if: event.target.template == "golem"
        do:
          - { type: setVar, var: golems, add: 1 }
          - { type: setVar, var: golemAt, set: time + 30 }
          - *wake
      - type: trigger
        event: killed
        if: event.target.template == "golem"
        do:
          - { type: setVar, team: event.source.team, var: score, add: 15 }
          - { type: applyBuff, buff: golems-might, to: { of: anyone, where: target.team == event.source.team } }
          - { type: announce, team: event.source.team, word: golem-ours, text: The Golem's might is ours! }
          - { type: announce, team: 3 - event.source.team, word: golem-theirs, text: The enemy has felled the Golem! }
      - { type: trigger, event: revived, do: [{ type: applyBuff, buff: sheltered, to: event.target }] }
    onTimeLimit:
      - type: endBattle
        winner: 'teamVar(1, "score") == teamVar(2, "score") ? 0 : teamVar(1, "score") > teamVar(2, "score") ? 1 : 2'
    loot:
      table:
        - { item: goblin-cleaver, weight: 3 }
        - { item: dragonscale-gauntlets, weight: 2 }
        - { item: stalker-gloves, weight: 2 }
        - { item: dawn-wraps, weight: 2 }
        - { item: warden-mace, weight: 1 }
