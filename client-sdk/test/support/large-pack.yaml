# Values past what 16 and 32 bits hold, on a ground with no arena.
buffs:
  hoard: { duration: 100000s, maxStacks: 1000000, effects: [{ type: shield, amount: 5e12 }] }
skills:
  bullet: { aim: none, do: [{ type: projectile, speed: 900, range: 1000000 }] }
  smite: { aim: none, do: [{ type: damage, to: owner, amount: 1.2345678901234568e20, school: pure }] }
  voyage: { aim: none, do: [{ type: teleport, to: owner, distance: 999999 }] }
  needles:
    aim: none
    do:
      - { type: zone, duration: 1000s, radius: 700, arc: 0.2 }
      - { type: zone, duration: 1000s, radius: 700, width: 0.002 }
units:
  runner: { skills: [bullet, smite, voyage, needles], stats: { speed: 20, maxHp: 1e21, maxMana: 1e15 } }
encounters:
  plain: { endless: true, seats: [{ class: runner, x: 320, y: -320 }] }
