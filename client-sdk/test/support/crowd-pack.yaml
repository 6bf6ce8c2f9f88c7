units:
  walker: { radius: 0.5, solid: true }
  marcher: { radius: 0.5, solid: true, tree: march, stats: { speed: 3 } }
  hound: { radius: 0.5, solid: true, tree: hunt, stats: { speed: 4 } }
  porter: { prop: true, tree: open-up }
trees:
  march: { type: patrol, path: [[0, 12], [0, -12]] }
  hunt: { type: target, sight: false, child: { type: chase, within: 1.3 } }
  open-up: { type: steps, if: time > 4s, once: true, do: [{ type: setWall, name: gate, open: true }] }
arenas:
  gatehouse: { width: 60, height: 30, walls: [{ name: gate, x: 0, y: 0, width: 1, height: 30 }] }
encounters:
  door: { endless: true, arena: gatehouse, seats: [{ class: walker, x: -3 }], spawns: [{ unit: porter, x: 9, y: 9 }] }
  standing:
    endless: true
    seats: [{ class: walker, x: -7 }]
    spawns: [{ unit: walker, count: 28, spread: 5 }, { unit: walker, count: 20, spread: 3.8 }]
  marching:
    endless: true
    seats: [{ class: walker, x: -5 }]
    spawns: [{ unit: marcher, count: 18, spread: 3.5 }, { unit: marcher, count: 10, spread: 2 }]
  hunting:
    endless: true
    seats: [{ class: walker }]
    spawns: [{ unit: hound, count: 12, spread: 3, x: 12 }]
