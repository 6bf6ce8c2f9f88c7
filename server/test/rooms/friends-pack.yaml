skills:
  slay: { do: [{ type: damage, amount: 1000000, school: pure }] }
units:
  knight: { skills: [slay] }
  archer: { skills: [slay] }
  ogre: {}
encounters:
  raid:
    classes: [knight, archer]
    seats: [&blue { class: knight }, *blue, *blue]
    spawns: [{ unit: ogre, name: boss, team: 2, x: 5 }]
  duel: { access: queue, classes: [knight, archer], seats: [*blue, &red { class: knight, team: 2, x: 5 }] }
  pairs: { access: queue, classes: [knight, archer], seats: [*blue, *blue, *red, *red] }
  trios: { access: queue, classes: [knight], seats: [*blue, *blue, *blue, *red, *red, *red] }
  staffroom: { access: staff, endless: true, seats: [*blue] }
