units:
  caster:
    name: Caster
    icon: 🧙
    description: Has the mana for anything, and does nothing unless told to.
    color: "#a98bf0"
    tags: [hero, mage]
    graph: trainee
    poses: hero
    radius: 0.45
    stats: { attack: 100, maxMana: 10000 }
    skills: [venom-arrow, shield-bash, smite, mend, volley, vanish]
  dummy:
    name: Training Dummy
    icon: 🎯
    description: Has no armor, so numbers land as they were written.
    color: "#c9a36a"
    tags: [dummy]
    radius: 0.5
    stats: { maxHp: 100000 }

encounters:
  training:
    name: Training Ground
    icon: 🎯
    description: A caster and a dummy, for trying things out.
    access: staff
    endless: true
    arena: ring
    classes: [knight, ranger, cleric]
    seats: [{ class: caster, x: -6, y: 2 }]
    spawns:
      - { unit: caster, name: caster, team: 1, x: -2, y: 0 }
      - { unit: dummy, name: dummy, x: 1, y: 0 }
