# Twenty ruined forts, 80 m apart across and 100 m down. Each has ten defenders and 76 besiegers, and 480 more
# monsters march along the roads between them. Seats are taken in order, so the forts in the middle fill first.
encounters:
  siege:
    name: The Siege
    icon: 🏰
    description: Two hundred defenders hold twenty forts against a horde that never ends. Allies play the empty seats.
    endless: true
    sleepBeyond: false
    arena: marches
    classes: [knight, ranger, cleric]
    everySeat: { tree: defender }
    respawn: { after: 8s }
    view: { radius: 34, allies: false, precision: 0.2, spectatorRate: 15 }
    vars: { slain: { name: Slain } }
    effects:
      # Each of the fallen is replaced where it came from, so the horde keeps its size.
      - type: trigger
        event: died
        if: has(event.target, "horde")
        do:
          - { type: setVar, var: slain, add: 1 }
          - type: delay
            for: 1s
            to: event.target
            do:
              - { type: summon, <<: &relief { team: 2, at: home(event.target), follows: event.target }, unit: raider, if: event.target.template == "raider" }
              - { type: summon, <<: *relief, unit: slinger, if: event.target.template == "slinger" }
              - { type: summon, <<: *relief, unit: marcher, if: event.target.template == "marcher" }
              - { type: despawn }
      - { type: trigger, event: revived, do: [{ type: applyBuff, buff: sheltered, to: event.target }] }
    seats:
      - { class: knight, count: 4, spread: 4, x: 0, y: -50 }
      - { class: ranger, count: 4, spread: 2.5, x: 0, y: -50 }
      - { class: cleric, count: 2, spread: 1, x: 0, y: -50 }
      - { class: knight, count: 4, spread: 4, x: 0, y: 50 }
      - { class: ranger, count: 4, spread: 2.5, x: 0, y: 50 }
      - { class: cleric, count: 2, spread: 1, x: 0, y: 50 }
      - { class: knight, count: 4, spread: 4, x: -80, y: -50 }
      - { class: ranger, count: 4, spread: 2.5, x: -80, y: -50 }
      - { class: cleric, count: 2, spread: 1, x: -80, y: -50 }
      - { class: knight, count: 4, spread: 4, x: -80, y: 50 }
      - { class: ranger, count: 4, spread: 2.5, x: -80, y: 50 }
      - { class: cleric, count: 2, spread: 1, x: -80, y: 50 }
      - { class: knight, count: 4, spread: 4, x: 80, y: -50 }
      - { class: ranger, count: 4, spread: 2.5, x: 80, y: -50 }
      - { class: cleric, count: 2, spread: 1, x: 80, y: -50 }
      - { class: knight, count: 4, spread: 4, x: 80, y: 50 }
      - { class: ranger, count: 4, spread: 2.5, x: 80, y: 50 }
      - { class: cleric, count: 2, spread: 1, x: 80, y: 50 }
      - { class: knight, count: 4, spread: 4, x: 0, y: -150 }
      - { class: ranger, count: 4, spread: 2.5, x: 0, y: -150 }
      - { class: cleric, count: 2, spread: 1, x: 0, y: -150 }
      - { class: knight, count: 4, spread: 4, x: 0, y: 150 }
      - { class: ranger, count: 4, spread: 2.5, x: 0, y: 150 }
      - { class: cleric, count: 2, spread: 1, x: 0, y: 150 }
      - { class: knight, count: 4, spread: 4, x: -160, y: -50 }
      - { class: ranger, count: 4, spread: 2.5, x: -160, y: -50 }
      - { class: cleric, count: 2, spread: 1, x: -160, y: -50 }
      - { class: knight, count: 4, spread: 4, x: -160, y: 50 }
      - { class: ranger, count: 4, spread: 2.5, x: -160, y: 50 }
      - { class: cleric, count: 2, spread: 1, x: -160, y: 50 }
      - { class: knight, count: 4, spread: 4, x: 160, y: -50 }
      - { class: ranger, count: 4, spread: 2.5, x: 160, y: -50 }
      - { class: cleric, count: 2, spread: 1, x: 160, y: -50 }
      - { class: knight, count: 4, spread: 4, x: 160, y: 50 }
      - { class: ranger, count: 4, spread: 2.5, x: 160, y: 50 }
      - { class: cleric, count: 2, spread: 1, x: 160, y: 50 }
      - { class: knight, count: 4, spread: 4, x: -80, y: -150 }
      - { class: ranger, count: 4, spread: 2.5, x: -80, y: -150 }
      - { class: cleric, count: 2, spread: 1, x: -80, y: -150 }
      - { class: knight, count: 4, spread: 4, x: -80, y: 150 }
      - { class: ranger, count: 4, spread: 2.5, x: -80, y: 150 }
      - { class: cleric, count: 2, spread: 1, x: -80, y: 150 }
      - { class: knight, count: 4, spread: 4, x: 80, y: -150 }
      - { class: ranger, count: 4, spread: 2.5, x: 80, y: -150 }
      - { class: cleric, count: 2, spread: 1, x: 80, y: -150 }
      - { class: knight, count: 4, spread: 4, x: 80, y: 150 }
      - { class: ranger, count: 4, spread: 2.5, x: 80, y: 150 }
      - { class: cleric, count: 2, spread: 1, x: 80, y: 150 }
      - { class: knight, count: 4, spread: 4, x: -160, y: -150 }
      - { class: ranger, count: 4, spread: 2.5, x: -160, y: -150 }
      - { class: cleric, count: 2, spread: 1, x: -160, y: -150 }
      - { class: knight, count: 4, spread: 4, x: -160, y: 150 }
      - { class: ranger, count: 4, spread: 2.5, x: -160, y: 150 }
      - { class: cleric, count: 2, spread: 1, x: -160, y: 150 }
      - { class: knight, count: 4, spread: 4, x: 160, y: -150 }
      - { class: ranger, count: 4, spread: 2.5, x: 160, y: -150 }
      - { class: cleric, count: 2, spread: 1, x: 160, y: -150 }
      - { class: knight, count: 4, spread: 4, x: 160, y: 150 }
      - { class: ranger, count: 4, spread: 2.5, x: 160, y: 150 }
      - { class: cleric, count: 2, spread: 1, x: 160, y: 150 }
    spawns:
      - { unit: raider, count: 66, spread: 24, x: 0, y: -50, path: [[0, -50]] }
      - { unit: slinger, count: 10, spread: 27, x: 0, y: -50, path: [[0, -50]] }
      - { unit: raider, count: 66, spread: 24, x: 0, y: 50, path: [[0, 50]] }
      - { unit: slinger, count: 10, spread: 27, x: 0, y: 50, path: [[0, 50]] }
      - { unit: raider, count: 66, spread: 24, x: -80, y: -50, path: [[-80, -50]] }
      - { unit: slinger, count: 10, spread: 27, x: -80, y: -50, path: [[-80, -50]] }
      - { unit: raider, count: 66, spread: 24, x: -80, y: 50, path: [[-80, 50]] }
      - { unit: slinger, count: 10, spread: 27, x: -80, y: 50, path: [[-80, 50]] }
      - { unit: raider, count: 66, spread: 24, x: 80, y: -50, path: [[80, -50]] }
      - { unit: slinger, count: 10, spread: 27, x: 80, y: -50, path: [[80, -50]] }
      - { unit: raider, count: 66, spread: 24, x: 80, y: 50, path: [[80, 50]] }
      - { unit: slinger, count: 10, spread: 27, x: 80, y: 50, path: [[80, 50]] }
      - { unit: raider, count: 66, spread: 24, x: 0, y: -150, path: [[0, -150]] }
      - { unit: slinger, count: 10, spread: 27, x: 0, y: -150, path: [[0, -150]] }
      - { unit: raider, count: 66, spread: 24, x: 0, y: 150, path: [[0, 150]] }
      - { unit: slinger, count: 10, spread: 27, x: 0, y: 150, path: [[0, 150]] }
      - { unit: raider, count: 66, spread: 24, x: -160, y: -50, path: [[-160, -50]] }
      - { unit: slinger, count: 10, spread: 27, x: -160, y: -50, path: [[-160, -50]] }
      - { unit: raider, count: 66, spread: 24, x: -160, y: 50, path: [[-160, 50]] }
      - { unit: slinger, count: 10, spread: 27, x: -160, y: 50, path: [[-160, 50]] }
      - { unit: raider, count: 66, spread: 24, x: 160, y: -50, path: [[160, -50]] }
      - { unit: slinger, count: 10, spread: 27, x: 160, y: -50, path: [[160, -50]] }
      - { unit: raider, count: 66, spread: 24, x: 160, y: 50, path: [[160, 50]] }
      - { unit: slinger, count: 10, spread: 27, x: 160, y: 50, path: [[160, 50]] }
      - { unit: raider, count: 66, spread: 24, x: -80, y: -150, path: [[-80, -150]] }
      - { unit: slinger, count: 10, spread: 27, x: -80, y: -150, path: [[-80, -150]] }
      - { unit: raider, count: 66, spread: 24, x: -80, y: 150, path: [[-80, 150]] }
      - { unit: slinger, count: 10, spread: 27, x: -80, y: 150, path: [[-80, 150]] }
      - { unit: raider, count: 66, spread: 24, x: 80, y: -150, path: [[80, -150]] }
      - { unit: slinger, count: 10, spread: 27, x: 80, y: -150, path: [[80, -150]] }
      - { unit: raider, count: 66, spread: 24, x: 80, y: 150, path: [[80, 150]] }
      - { unit: slinger, count: 10, spread: 27, x: 80, y: 150, path: [[80, 150]] }
      - { unit: raider, count: 66, spread: 24, x: -160, y: -150, path: [[-160, -150]] }
      - { unit: slinger, count: 10, spread: 27, x: -160, y: -150, path: [[-160, -150]] }
      - { unit: raider, count: 66, spread: 24, x: -160, y: 150, path: [[-160, 150]] }
      - { unit: slinger, count: 10, spread: 27, x: -160, y: 150, path: [[-160, 150]] }
      - { unit: raider, count: 66, spread: 24, x: 160, y: -150, path: [[160, -150]] }
      - { unit: slinger, count: 10, spread: 27, x: 160, y: -150, path: [[160, -150]] }
      - { unit: raider, count: 66, spread: 24, x: 160, y: 150, path: [[160, 150]] }
      - { unit: slinger, count: 10, spread: 27, x: 160, y: 150, path: [[160, 150]] }
      - { unit: marcher, count: 40, spread: 6, x: -120, y: -100 }
      - { unit: marcher, count: 40, spread: 6, x: -40, y: -100 }
      - { unit: marcher, count: 40, spread: 6, x: 40, y: -100 }
      - { unit: marcher, count: 40, spread: 6, x: 120, y: -100 }
      - { unit: marcher, count: 40, spread: 6, x: -120, y: 0 }
      - { unit: marcher, count: 40, spread: 6, x: -40, y: 0 }
      - { unit: marcher, count: 40, spread: 6, x: 40, y: 0 }
      - { unit: marcher, count: 40, spread: 6, x: 120, y: 0 }
      - { unit: marcher, count: 40, spread: 6, x: -120, y: 100 }
      - { unit: marcher, count: 40, spread: 6, x: -40, y: 100 }
      - { unit: marcher, count: 40, spread: 6, x: 40, y: 100 }
      - { unit: marcher, count: 40, spread: 6, x: 120, y: 100 }
