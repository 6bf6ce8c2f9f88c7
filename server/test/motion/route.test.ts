import fc from "fast-check";
import { expect, test } from "vitest";
import {
  type ArenaData,
  Battle,
  compilePack,
  distanceBetween,
  isFree,
  type Point,
  spawn,
  sweep,
} from "../../src/engine/index.ts";
import { Flow } from "../../src/engine/ways/flow.ts";
import { Layout } from "../../src/engine/ways/mesh.ts";
import { builtIns } from "../../src/mechanics/index.ts";

const SIZE = 30;
const tenths = (min: number, max: number) => fc.integer({ min: min * 10, max: max * 10 }).map((n) => n / 10);
const place = { x: tenths(-14, 14), y: tenths(-14, 14) };
const spot = fc.record({ x: fc.integer({ min: -13, max: 13 }), y: fc.integer({ min: -13, max: 13 }) });
const layouts = fc.record({
  walls: fc.array(
    fc.oneof(
      fc.record({ ...place, width: tenths(0.5, 2), height: tenths(2, 18) }),
      fc.record({ ...place, width: tenths(2, 18), height: tenths(0.5, 2) }),
    ),
    { minLength: 2, maxLength: 8 },
  ),
  slants: fc.array(
    fc.record({
      ...place,
      width: tenths(0.2, 9),
      height: tenths(0.2, 3),
      angle: tenths(1, 89),
      ellipse: fc.boolean(),
    }),
    { maxLength: 4 },
  ),
  pillars: fc.array(fc.record({ ...place, radius: tenths(0.5, 3) }), { maxLength: 8 }),
});

const arenaOf = (parts: Partial<ArenaData>): ArenaData => ({
  id: "",
  width: SIZE,
  height: SIZE,
  walls: [],
  pillars: [],
  regions: [],
  ...parts,
});

/** A slow and plain second opinion: the steps of half a metre that a slightly fatter body needs, or Infinity. */
function floodFill(arena: ArenaData, radius: number, start: Point, goal: Point): number {
  const seen = new Set<number>();
  let edge = [start];
  for (let steps = 0; edge.length > 0; steps++) {
    const open = edge.filter(({ x, y }) => {
      const key = x * 1000 + y;
      return !seen.has(key) && seen.add(key) && isFree(arena, x, y, radius + 0.3);
    });
    if (open.some(({ x, y }) => x === goal.x && y === goal.y)) return steps / 2;
    edge = open.flatMap(({ x, y }) => [
      { x: x + 0.5, y },
      { x: x - 0.5, y },
      { x, y: y + 0.5 },
      { x, y: y - 0.5 },
    ]);
  }
  return Infinity;
}

function findRoute(arena: ArenaData, radius: number, start: Point, goal: Point) {
  return new Flow(new Layout(arena, [], []), radius, goal, start).turnsFrom(start, Infinity);
}

function lengthOf(start: Point, turns): number {
  return distanceBetween(start, turns.at(-1)) + turns.at(-1).left;
}

test("a route round a wall is as short as geometry allows", () => {
  const start = { x: -4, y: 0 };
  const turns = findRoute(arenaOf({ walls: [{ x: 0, y: 1, width: 2, height: 10 }] }), 0, start, {
    x: 4,
    y: 0,
  })!;
  expect(lengthOf(start, turns)).toBeGreaterThan(5 + 2 + 5);
  expect(lengthOf(start, turns)).toBeLessThan(5 + 2 + 5 + 0.3);
});

test("a gap lets a small body through and not a big one", () => {
  const arena = arenaOf({ walls: [-8, 8].map((y) => ({ x: 0, y, width: 1, height: 14 })) });
  expect(findRoute(arena, 0.9, { x: -5, y: 9 }, { x: 5, y: 9 })).not.toBeNull();
  expect(findRoute(arena, 1.1, { x: -5, y: 9 }, { x: 5, y: 9 })).toBeNull();
});

test("wherever a flood fill finds a way, there is a route about as short, and a unit can walk it", () => {
  const walks = fc.property(
    layouts,
    tenths(0, 1.5),
    spot,
    spot,
    ({ walls, slants, pillars }, radius, start, goal) => {
      const data = {
        arenas: { maze: { width: SIZE, height: SIZE, walls: [...walls, ...slants], pillars } },
        trees: { go: { type: "moveTo", ...goal } },
        units: { walker: { tree: "go", radius } },
      };
      const pack = compilePack(structuredClone(data), builtIns).pack!;
      const arena = pack.arenas.get("maze");
      const metres = floodFill(arena, radius, start, goal);
      fc.pre(
        metres < Infinity && sweep(arena, start.x, start.y, goal.x - start.x, goal.y - start.y, radius) < 1,
      );
      const length = lengthOf(start, findRoute(arena, radius, start, goal)!);
      expect(length).toBeLessThanOrEqual(metres * 1.15 + 1);

      const battle = new Battle(pack, { seed: 1 });
      battle.space.setArena(arena);
      const { body } = spawn(battle, { template: pack.units.get("walker"), ...start })!;
      // At 5 m/s a metre takes 6 ticks.
      while (battle.tick < length * 6 * 1.15 + 10) battle.step();
      expect(distanceBetween(body, goal)).toBeLessThanOrEqual(0.1);
    },
  );
  fc.assert(walks, { seed: 7, numRuns: Number(process.env.ROUTE_RUNS ?? 60) });
});
