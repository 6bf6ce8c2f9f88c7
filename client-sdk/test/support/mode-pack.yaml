resources:
  rage: { name: Rage, max: 100, start: 0 }
  ammo: { max: 6, start: 2, visibleTo: owner }
  zeal: { max: 50 + battle.wave, start: 5, visibleTo: team }
  doom: { start: 7, visibleTo: nobody }

buffs:
  swift: { name: Swift }
  tough: { name: Tough }
  apart: { effects: [{ type: phase, name: duel }] }
  turned: { onAdd: [{ type: setTeam, team: 2 }] }
  shade: { effects: [{ type: hidden }] }

skills:
  shoot: { aim: none, cost: { ammo: 2 }, do: [{ type: resource, resource: rage, amount: 12.5, to: source }] }
  grow: { aim: none, do: [{ type: offer, to: source, options: [swift, tough], timeout: 60s }] }
  shout:
    aim: none
    do:
      - { type: announce, word: open, numbers: [3], text: "Wave {1}" }
      - { type: announce, word: ours, team: source.team }
      - { type: announce, word: mine, to: source, visibleTo: owner }
      - { type: announce, word: line, to: source }
  ring: { aim: none, do: [{ type: zone, radius: 5, inner: 2.55, duration: 60s, every: 1s, do: [{ type: heal, amount: 1 }] }] }

units:
  soldier: { resources: [rage, ammo, zeal, doom], skills: [shoot, grow, shout, ring] }
  lever:
    prop: true
    interact: { name: Pull, reach: 3, do: [{ type: setWall, name: gate, open: true }, { type: setVar, var: wave, of: battle, add: 1 }] }
  crate: { prop: true, blocks: [feet], radius: 1 }

arenas:
  yard: { width: 60, height: 30, walls: [{ name: gate, x: -8, y: 0, width: 1, height: 30 }] }

encounters:
  yard:
    arena: yard
    victory: script
    classes: [soldier]
    vars: { wave: { name: Wave, start: 1 }, bomb: { start: 777, secret: true } }
    teamVars: { score: 0 }
    seats:
      - { class: soldier, team: 1, x: -10 }
      - { class: soldier, team: 1, x: -20, y: 8 }
      - { class: soldier, team: 2, x: 20 }
    spawns: [{ unit: lever, team: 0, x: -10, y: 2 }, { unit: crate, team: 0, x: -4, y: 0 }]
    respawn: { after: 60s }
    objectives:
      top: { name: The hill, at: [1.5, -2], radius: 5, progress: battle.wave / 4, team: battle.wave - 1 }
      late: { while: battle.wave > 1 }
