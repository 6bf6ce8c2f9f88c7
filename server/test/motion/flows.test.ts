import { expect, test } from "vitest";
import { Battle, compilePack, distanceBetween, LIMITS } from "../../src/engine/index.ts";
import { builtIns } from "../../src/mechanics/index.ts";
import { arenaOfRows, maze } from "../support/mazes.ts";

function packOf(arena, goal, spawns, unit = {}) {
  const data = {
    arenas: { here: arena },
    trees: { go: { type: "moveTo", ...goal } },
    units: {
      walker: { tree: "go", stats: { speed: 10 }, ...unit },
      crate: { radius: 1, prop: true, blocks: ["feet"] },
    },
    encounters: { walk: { endless: true, ...(arena && { arena: "here" }), spawns } },
  };
  if (!arena) delete data.arenas;
  const { pack, problems } = compilePack(structuredClone(data), builtIns);
  expect(problems).toEqual([]);
  return pack;
}

const start = (pack) => new Battle(pack, { seed: 1, encounter: "walk" });
const walkers = (battle) => battle.units.filter(({ template }) => template.tree);

/** The seconds until every walker is at the goal. */
function walk(battle, goal, most) {
  const there = () => walkers(battle).every(({ body }) => distanceBetween(body, goal) <= 0.11);
  while (!there() && battle.tick < most * 30) battle.step();
  return there() ? battle.tick / 30 : Infinity;
}

test.each([0, 0.3, 0.45, 0.5])(
  "a body of radius %f finds its way through a maze of 1 m passages",
  (radius) => {
    const goal = { x: 14, y: 14 };
    const pack = packOf(arenaOfRows(maze(31, 3), 1), goal, [{ unit: "walker", x: -14, y: -14 }], { radius });
    expect(walk(start(pack), goal, 60)).toBeLessThan(60);
  },
);

test("a pack that has one goal makes one search", () => {
  const goal = { x: 58, y: 58 };
  const arena = arenaOfRows(maze(61, 5, 0.3), 2);
  const stepsOf = (count) => {
    const spawns = Array.from({ length: count }, (_, i) => ({
      unit: "walker",
      x: -58 + 4 * (i % 10),
      y: -58 + 4 * Math.floor(i / 10),
    }));
    const battle = start(packOf(arena, goal, spawns, { radius: 0.4 }));
    for (let tick = 0; tick < 30; tick++) battle.step();
    const steps = battle.space.ways.flows.map((flow) => flow.steps);
    expect(walk(battle, goal, 90)).toBeLessThan(90);
    return steps;
  };
  const [[one], hundred] = [stepsOf(1), stepsOf(100)];
  expect(hundred).toHaveLength(1);
  expect(hundred[0]).toBeLessThan(2 * one);
});

test("a search that outlasts a tick goes on the same after a restore, with nothing cached", () => {
  const goal = { x: 59, y: 59 };
  const make = () =>
    packOf(
      arenaOfRows(maze(121, 2, 0.1), 1),
      goal,
      [-59, -31, 1].map((x) => ({ unit: "walker", x, y: -59 })),
      { radius: 0.4 },
    );
  const battle = start(make());
  battle.step();
  expect(battle.space.ways.flows[0].steps).toBeLessThanOrEqual(LIMITS.tickRouteSteps);
  battle.step();
  expect(battle.units[0].body.x).toBe(-59);
  const restored = Battle.restore(make(), JSON.parse(JSON.stringify(battle.snapshot())));
  for (let tick = 0; tick < 200; tick++) for (const each of [battle, restored]) each.step();
  expect(distanceBetween(battle.units[0].body, { x: -59, y: -59 })).toBeGreaterThan(3);
  expect(restored.hash()).toBe(battle.hash());
});

test("ways follow the doors, in each battle by itself", () => {
  const goal = { x: 10, y: 0 };
  const { walls, ...size } = arenaOfRows(
    ["...#...", ".......", "...#...", "...#...", "...#...", "...#...", "......."],
    4,
  );
  const doors = [
    { name: "near", x: 0, y: -8, width: 4, height: 4 },
    { name: "far", x: 0, y: 12, width: 4, height: 4 },
  ];
  const pack = packOf({ ...size, walls: [...walls, ...doors] }, goal, [{ unit: "walker", x: -10 }], {
    radius: 0.5,
  });
  const through = (...names) => {
    const battle = start(pack);
    battle.step();
    for (const name of names) battle.space.setWall(name, true);
    return battle;
  };
  const [near, far, shut] = [
    walk(through("near", "far"), goal, 9),
    walk(through("far"), goal, 9),
    walk(through(), goal, 9),
  ];
  expect(near).toBeLessThan(far - 0.3);
  expect([far < 9, shut]).toEqual([true, Infinity]);

  const turned = through("near", "far");
  for (let tick = 0; tick < 10; tick++) turned.step();
  turned.space.setWall("near", false);
  expect(walk(turned, goal, 9)).toBeLessThan(9);
});

test("on ground without end, a long fence of props is walked round", () => {
  const goal = { x: 5, y: 0 };
  const fence = Array.from({ length: 21 }, (_, i) => ({ unit: "crate", x: 0, y: (i - 10) * 1.5 }));
  const battle = start(packOf(null, goal, [{ unit: "walker", x: -5 }, ...fence], { radius: 0.5 }));
  expect(walk(battle, goal, 9)).toBeLessThan(4.5);
});
