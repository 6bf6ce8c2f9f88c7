import { expect, test } from "vitest";
import { Battle, compilePack, distanceBetween, isFree, Random, spawn } from "../../src/engine/index.ts";
import { builtIns } from "../../src/mechanics/index.ts";

const split = (gap) => ({
  width: 40,
  height: 30,
  walls: [-1, 1].map((side) => ({ x: 0, y: side * (7.5 + gap / 4), width: 1, height: 15 - gap / 2 })),
});
const solid = (radius, tree?) => ({ radius, solid: true, sight: 60, ...(tree && { tree }) });
const { pack } = compilePack(
  {
    arenas: { door: split(1.2), gate: split(2), cupboard: { width: 4, height: 4 } },
    trees: {
      hunt: { type: "target", sight: false, child: { type: "chase", within: 1.5 } },
      east: { type: "moveTo", x: 14, y: 0, within: 6 },
      west: { type: "moveTo", x: -14, y: 0, within: 6 },
      muster: {
        type: "sequence",
        once: true,
        children: [
          { type: "moveTo", x: 0, y: 0 },
          { type: "steps", do: [{ type: "remember", key: "there", set: 1 }] },
        ],
      },
    },
    units: {
      guard: solid(0.5),
      hound: solid(0.5, "hunt"),
      dullard: { ...solid(0.5, "hunt"), thinkEvery: "200ms" },
      pup: solid(0.3, "hunt"),
      east: solid(0.5, "east"),
      west: solid(0.5, "west"),
      recruit: solid(0.5, "muster"),
    },
  },
  builtIns,
);

function battleOf(arena, units) {
  const battle = new Battle(pack, { seed: 1 });
  battle.space.setArena(pack.arenas.get(arena) ?? null);
  for (const { unit, ...options } of units)
    spawn(battle, { template: pack.units.get(unit), team: 2, ...options });
  return battle;
}

const block = (unit, count, x, side = 1) =>
  Array.from({ length: count }, (_, i) => ({
    unit,
    name: `${unit}${i}`,
    x: x - side * 1.2 * Math.floor(i / 9),
    y: 1.2 * ((i % 9) - 4),
  }));
const prey = (x) => ({ unit: "guard", name: "prey", team: 1, x });

function deepestOverlap({ units, space }) {
  return units.reduce((deepest, { body, template }) => {
    const others = space.near(body.x, body.y, 1).filter((other) => other.body !== body);
    return Math.max(
      deepest,
      ...others.map((other) => template.radius + other.template.radius - distanceBetween(body, other.body)),
    );
  }, 0);
}

/** Plays on, and gives the deepest overlap that any tick ended with. Nobody may ever be in a wall. */
function play(battle, seconds) {
  let deepest = 0;
  for (let tick = 0; tick < seconds * 30; tick++) {
    battle.step();
    deepest = Math.max(deepest, deepestOverlap(battle));
    const walled = battle.units.find(
      ({ body, template }) => !isFree(battle.space.arena, body.x, body.y, template.radius),
    );
    if (walled) throw new Error(`${walled.name} is in a wall in tick ${battle.tick}`);
  }
  return deepest;
}

test("a pack that comes from one side closes a ring round its prey, which it does not budge", () => {
  const battle = battleOf("", [prey(0), ...block("hound", 20, -10)]);
  expect(play(battle, 10)).toBeLessThan(0.1);
  const [{ body }, ...hounds] = battle.units;
  const biting = hounds.filter((hound) => distanceBetween(hound.body, body) <= 1.6);
  expect([body.x, body.y]).toEqual([0, 0]);
  expect(biting.length).toBeGreaterThanOrEqual(8);
  expect(biting.filter((hound) => hound.body.x > 0).length).toBeGreaterThanOrEqual(3);
});

test.each([
  ["door", 25],
  ["gate", 15],
])("45 file through a %s within %i s", (arena, seconds) => {
  const battle = battleOf(arena, [prey(14), ...block("hound", 45, -6)]);
  expect(play(battle, seconds)).toBeLessThan(0.35);
  expect(battle.units.filter(({ body }) => body.x < 1)).toHaveLength(0);
});

test("so do those that think seldom", () => {
  const battle = battleOf("door", [prey(14), ...block("dullard", 27, -6)]);
  expect(play(battle, 25)).toBeLessThan(0.35);
  expect(battle.units.filter(({ body }) => body.x < 1)).toHaveLength(0);
});

test("allies who meet in a door both get through", () => {
  const battle = battleOf("door", [...block("east", 9, -6), ...block("west", 9, 6, -1)]);
  play(battle, 25);
  expect(battle.units.filter(({ name, body }) => name.startsWith("east") !== body.x > 1)).toHaveLength(0);
});

test("a guard in a door holds a pack back", () => {
  const battle = battleOf("door", [{ unit: "guard", team: 1, x: 0 }, ...block("east", 27, -6)]);
  play(battle, 10);
  expect(battle.units.filter(({ body }) => body.x >= 0).map(({ body }) => [body.x, body.y])).toEqual([
    [0, 0],
  ]);
});

test("a player slides round a body, and cannot squeeze between it and a wall", () => {
  const walked = (arena, y) => {
    const battle = battleOf(arena, [
      { unit: "guard", x: -3, y },
      { unit: "guard", x: 0 },
    ]);
    battle.units[0].action.input(1, 0, 0, 0, 0);
    expect(play(battle, 4)).toBeLessThan(0.03);
    return battle.units.map(({ body }) => body.x);
  };
  expect(walked("", 0.3)).toEqual([expect.toSatisfy((x) => x > 10), 0]);
  expect(walked("gate", 0.45)).toEqual([expect.toSatisfy((x) => x < 0), 0]);
});

test("a place that others have taken is reached by those who can get no nearer", () => {
  const battle = battleOf("", block("recruit", 18, -6));
  play(battle, 15);
  expect(battle.units.filter(({ mind }) => !mind.blackboard.has("there"))).toHaveLength(0);
  expect(Math.max(...battle.units.map(({ body }) => Math.hypot(body.x, body.y)))).toBeLessThan(4);
});

test("the order of spawning makes no difference, and nor does a restore", () => {
  const stacked = ["a", "b", "c"].map((name) => ({ unit: "hound", name, x: -15, y: 9 }));
  const units = [prey(8), ...block("hound", 18, -6), ...block("pup", 9, -10), ...stacked];
  const places = (battle) =>
    Object.fromEntries(battle.units.map(({ name, body }) => [name, [body.x, body.y]]));
  const first = battleOf("gate", units);
  play(first, 8);
  for (const seed of [1, 2, 3]) {
    const random = new Random(seed, "order");
    const shuffled = units.map((unit) => ({ unit, at: random.next() })).sort((a, b) => a.at - b.at);
    const battle = battleOf(
      "gate",
      shuffled.map(({ unit }) => unit),
    );
    play(battle, seed);
    const restored = Battle.restore(pack, battle.snapshot());
    play(restored, 8 - seed);
    expect(places(restored)).toEqual(places(first));
  }
});

test("a thousand on one spot stand apart within a second, and a cupboard full stays inside", () => {
  const heap = (count) => Array.from({ length: count }, () => ({ unit: "guard" }));
  const battle = battleOf("", heap(1000));
  for (let tick = 0; tick < 30; tick++) battle.step();
  expect(deepestOverlap(battle)).toBeLessThan(0.1);
  expect(play(battleOf("cupboard", heap(100)), 1)).toBeGreaterThan(0.1);
});
