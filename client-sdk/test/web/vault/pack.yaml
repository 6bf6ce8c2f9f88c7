# A mode that the pages know nothing of, with a little of everything that they must draw.
plugins: [./mood.js]

arenas:
  vault:
    width: 40
    height: 24
    walls: [{ name: gate, x: 4, y: 0, width: 1, height: 6 }]
    regions: [{ name: floor, x: 0, y: 0, width: 26, height: 18 }]

resources:
  grit: { name: Grit, color: "#ff00ff", max: 50, start: 0 }

units:
  knight: { name: Knight, radius: 0.45, skills: [psych, smash], resources: [grit], stats: { speed: 5 } }
  lever:
    name: <i>Lever</i>
    prop: true
    radius: 0.5
    interact:
      name: Pull
      do:
        - { type: setWall, name: gate, open: true }
        - { type: setVar, of: battle, var: pulls, add: 1 }
        - { type: announce, word: opened, numbers: battle.pulls, text: "<img src=x> Pull {1}" }
        - { type: offer, options: [bolt-tome, tough], timeout: 200s }
  stack: { prop: breakable, radius: 0.6, blocks: [shots, feet] }
  thicket: { prop: true, radius: 1, blocks: [sight] }
  slime: { radius: 0.4 }

skills:
  psych: { name: Psych, aim: none, do: [{ type: resource, resource: grit, amount: 30, to: source }] }
  smash: { name: Smash, aim: none, cost: { grit: 20 }, do: [{ type: setVar, team: source.team, var: score, add: 7 }] }
  bolt: { name: Bolt, do: [{ type: damage, amount: 1 }] }

buffs:
  bolt-tome: { name: Tome, description: <b>Grants</b> Bolt, effects: [{ type: grantSkill, skill: bolt }] }
  tough: { name: Tough, maxStacks: 3 }

encounters:
  vault:
    name: The Vault
    arena: vault
    victory: script
    classes: [knight]
    seats: [{ class: knight, team: 1, x: -4, y: 0 }, { class: knight, team: 2, x: 12, y: 0 }]
    respawn: { after: 100s }
    vars: { pulls: { name: Pulls }, horde: { secret: true }, code: { secret: true, start: 4711 } }
    teamVars: { score: { name: Score } }
    objectives:
      hill: { name: Hill, at: [-8, 4], radius: 2.5, progress: 'teamVar(1, "score") / 14', team: 'teamVar(1, "score") > 0 ? 1 : 0' }
      open: { name: Open the gate, while: battle.pulls == 0 }
    tree: warden
    onStart:
      - { type: summon, unit: lever, team: 0, at: [-4, -1.5] }
      - { type: summon, unit: stack, team: 0, at: [0, -5] }
      - { type: summon, unit: thicket, team: 0, at: [-9, -4] }
      - { type: zone, look: gem, at: [0, 2], radius: 0.6, duration: 900s, safe: true }
      - { type: zone, look: 🍗, at: [1, 3], radius: 0.6, duration: 900s, safe: true }
      - { type: zone, look: fire, at: [9, 6], radius: 4, inner: 2.5, duration: 900s }

trees:
  warden:
    type: selector
    children:
      - name: loose the horde
        if: battle.horde > 0
        once: true
        type: steps
        do:
          - { type: summon, unit: slime, count: 50, team: 0, at: somewhere("floor") }
          - { type: summon, unit: slime, count: 50, team: 0, at: somewhere("floor") }
      - { name: keep watch, type: wait, for: 1s }
