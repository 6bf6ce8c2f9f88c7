import fc from "fast-check";
import { expect, test } from "vitest";
import {
  arenaOf,
  arenaWith,
  clearance,
  compilePack,
  gapTo,
  inRegion,
  isFree,
  motionCatalog,
  moveToFreeGround,
  obstaclesIn,
  regionsAt,
  slide,
  sweep,
} from "../../src/engine/index.ts";

const compile = (arena: object) => compilePack({ arenas: { a: { width: 40, height: 40, ...arena } } }, []);

function laid(arena: object) {
  const { pack, problems } = compile(arena);
  expect(problems.filter(({ severity }) => severity === "error")).toEqual([]);
  return pack!.arenas.list[0]!;
}

function tilesOf(picture: string[]) {
  const runs = `.${picture.join("")}`.match(/#+|\.+/g)!.map((run, i) => run.length - (i === 0 ? 1 : 0));
  return { columns: picture[0]!.length, rows: picture.length, runs };
}

const between = (min: number, max: number) =>
  fc.integer({ min: min * 100, max: max * 100 }).map((n) => n / 100);
const place = { x: between(-15, 15), y: between(-15, 15) };
const star = fc
  .array(between(0.3, 6), { minLength: 5, maxLength: 14 })
  .map((arms) =>
    arms.map((arm, i) => [Math.cos, Math.sin].map((f) => arm * f((2 * Math.PI * i) / arms.length))),
  );
const figure = fc.oneof(
  fc.record({
    ...place,
    width: between(0.05, 9),
    height: between(0.05, 9),
    angle: fc.constantFrom(0, 0, 90, 17, 45),
  }),
  fc.record({ ...place, width: between(0.2, 9), height: between(0.2, 9), ellipse: fc.constant(true) }),
  fc.record({ ...place, radius: between(0.1, 3) }),
  fc.record({ ...place, points: star }),
);
const figures = fc.array(figure, { minLength: 12, maxLength: 25 });
const radii = fc.constantFrom(0, 0, 0.1, 0.3, 0.5, 1);
const trips = fc.array(fc.record({ ...place, dx: between(-12, 12), dy: between(-12, 12), radius: radii }), {
  minLength: 15,
});

test("shapes cover the ground that they are written for", () => {
  const holds = (wall: object, x: number, y: number) => clearance(laid({ walls: [wall] }), x, y) < 0;
  const plank = { x: 0, y: 0, width: 10, height: 1, angle: 45 };
  expect([holds(plank, 3, 3), holds(plank, 3, -3), holds(plank, 4, 4)]).toEqual([true, false, false]);
  const egg = { x: 1, y: 0, width: 10, height: 4, ellipse: true };
  expect([holds(egg, 5.9, 0), holds(egg, 1, 1.9), holds(egg, 5, 1.5)]).toEqual([true, true, false]);
  // prettier-ignore
  const corners = [[0, 0], [6, 0], [6, 2], [2, 2], [2, 6], [0, 6]];
  for (const points of [corners, corners.toReversed()]) {
    expect([holds({ points }, 5, 1), holds({ points }, 1, 5), holds({ points }, 4, 4)]).toEqual([
      true,
      true,
      false,
    ]);
    expect(sweep(laid({ walls: [{ points }] }), 4, 6, 0, -8, 0.5)).toBeCloseTo(3.5 / 8);
  }
});

test("the index answers as the shapes do one by one", () => {
  fc.assert(
    fc.property(figures, trips, (walls, paths) => {
      const arena = laid({ walls });
      const singles = [
        ...arena.walls.map((wall) => ({ ...arena, walls: [wall], pillars: [] })),
        ...arena.pillars.map((pillar) => ({ ...arena, walls: [], pillars: [pillar] })),
      ];
      for (const { x, y, dx, dy, radius } of paths) {
        expect(clearance(arena, x, y)).toBe(Math.min(...singles.map((one) => clearance(one, x, y))));
        expect(sweep(arena, x, y, dx, dy, radius)).toBe(
          Math.min(...singles.map((one) => sweep(one, x, y, dx, dy, radius))),
        );
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("a sweep among any shapes covers only free ground, and stops only against something", () => {
  fc.assert(
    fc.property(figures, trips, (walls, paths) => {
      const arena = laid({ walls });
      for (const { x, y, dx, dy, radius } of paths) {
        const from = { x, y };
        moveToFreeGround(arena, from, radius);
        const free = sweep(arena, from.x, from.y, dx, dy, radius);
        const gaps = Array.from({ length: 101 }, (_, i) =>
          clearance(arena, from.x + (dx * free * i) / 100, from.y + (dy * free * i) / 100),
        );
        expect(Math.min(...gaps)).toBeGreaterThan(radius - 0.021);
        expect(free === 1 || gaps[100]! < radius + 1e-6).toBe(true);
      }
    }),
    { seed: 2, numRuns: 60 },
  );
});

test("no body of any size gets out of a pen, however thin its fence or whatever lies about in it", () => {
  const fences = fc.record({ thickness: fc.constantFrom(0.02, 0.2, 0.6), angle: between(0, 90) });
  fc.assert(
    fc.property(fences, figures, trips, ({ thickness, angle }, litter, moves) => {
      const pen = [0, 90, 180, 270].map((turn) => {
        const radians = ((angle + turn) * Math.PI) / 180;
        const at = { x: 8 * Math.cos(radians), y: 8 * Math.sin(radians) };
        return { ...at, width: thickness, height: 16 + thickness, angle: angle + turn };
      });
      const arena = laid({ walls: [...pen, ...litter] });
      const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
      const { radius } = moves[0]!;
      const at = { x: 0, y: 0 };
      fc.pre(isFree(arena, 0, 0, radius));
      for (const { dx, dy } of moves) {
        slide(arena, at, dx, dy, radius);
        expect(isFree(arena, at.x, at.y, radius)).toBe(true);
        expect(Math.max(Math.abs(at.x * cos + at.y * sin), Math.abs(at.y * cos - at.x * sin))).toBeLessThan(
          8,
        );
      }
    }),
    { seed: 3, numRuns: 150 },
  );
});

test.each([0, 0.4])("a body of radius %d slides along a wall of many parts without catching", (radius) => {
  const jagged = Array.from(
    { length: 20 },
    (_, row) => ".".repeat(10) + "#".repeat(1 + (row % 3)).padEnd(10, "."),
  );
  const slanting = Array.from({ length: 10 }, (_, i) => ({
    // prettier-ignore
    points: [[0, 0], [3, 0], [3.4, 4], [0.4, 4]],
    x: 0.4 * i,
    y: 4 * i - 20,
  }));
  for (const arena of [laid({ tiles: [tilesOf(jagged)] }), laid({ walls: slanting })]) {
    for (const dy of [0.12, -0.12, 0.05, -0.05]) {
      const at = { x: -1, y: 0 };
      for (let step = 0; step < 12 / Math.abs(dy); step++) slide(arena, at, 0.12, dy, radius);
      expect(Math.abs(at.y)).toBeGreaterThan(8);
    }
  }
});

test("tiles block exactly their cells, and no line slips between two of them", () => {
  const pictures = fc.array(fc.stringMatching(/^[.#]{10}$/), { minLength: 10, maxLength: 10 });
  fc.assert(
    fc.property(pictures, (picture) => {
      const arena = laid({ tiles: [tilesOf(picture)] });
      const solid = (column: number, row: number) => picture[row]?.[column] === "#";
      for (let cell = 0; cell < 100; cell++) {
        const [column, row] = [cell % 10, Math.floor(cell / 10)];
        const [x, y] = [column * 4 - 18, row * 4 - 18];
        expect(isFree(arena, x, y, 0)).toBe(!solid(column, row));
        const shut = [
          !solid(column, row) || !solid(column + 1, row) || sweep(arena, x + 2, y - 1, 0, 2, 0) === 0,
          !solid(column, row) || !solid(column, row + 1) || sweep(arena, x - 1, y + 2, 2, 0, 0) === 0,
          !solid(column + 1, row) || !solid(column, row + 1) || sweep(arena, x, y, 4, 4, 0) < 1,
        ];
        expect(shut).toEqual([true, true, true]);
      }
    }),
    { seed: 4, numRuns: 30 },
  );
});

test("a client makes the server's walls and regions of a catalog that does not list them", () => {
  const grid = tilesOf(["#.#.", ".##.", "...#", "#..."]);
  const { pack } = compile({
    walls: [{ name: "gate", x: 15, y: -5, width: 10, height: 10 }],
    tiles: [grid, { ...grid, region: "moss" }, { ...grid, shapes: [{ x: 1, y: 1, radius: 1 }] }],
  });
  const sent = JSON.parse(JSON.stringify(motionCatalog(pack!).arenas[0]));
  const { id, width, height, walls, pillars, regions } = pack!.arenas.list[0]!;
  expect(sent.walls).toHaveLength(1);
  expect(arenaOf(sent)).toEqual({ id, width, height, walls, pillars, regions });
  expect([pillars.length, inRegion(arenaOf(sent)!, "moss", -15, -15)]).toEqual([6, true]);
});

test("a door of any shape is not there while it is open, and the arena is as it was", () => {
  const arena = laid({
    walls: [{ name: "gate", x: 0, y: 0, radius: 2 }],
    pillars: [{ x: 9, y: 0, radius: 1 }],
  });
  const open = arenaWith(arenaWith(arena, ["gate"]), [], [{ x: 0, y: 9, radius: 1 }])!;
  expect([sweep(arena, -4, 0, 8, 0, 0), sweep(open, -4, 0, 8, 0, 0), sweep(open, 0, 0, 0, 16, 0)]).toEqual([
    0.25, 1, 0.5,
  ]);
  expect([open.walls.length, open.pillars.length, arena.walls.length]).toEqual([0, 2, 1]);
  expect(obstaclesIn(open, { x: 0, y: 0, width: 30, height: 4 }).map((shape) => gapTo(shape, 0, 0))).toEqual([
    8,
  ]);
});

test("regions may be any shape, and are found in the order of their names", () => {
  const arena = laid({
    regions: [
      { name: "b", x: 15, y: 15, radius: 1 },
      { name: "a", x: 0, y: 0, width: 10, height: 2, angle: 45 },
      { name: "b", x: 0, y: 0, width: 2, height: 2 },
    ],
  });
  expect([regionsAt(arena, 0, 0), regionsAt(arena, 3, 3), regionsAt(arena, 3, -3)]).toEqual([
    ["b", "a"],
    ["a"],
    [],
  ]);
});

const heap = (x: number) => Array.from({ length: 1000 }, () => ({ x, y: 0, width: 1, height: 1 }));

// prettier-ignore
test.each([
  [{ walls: [{ points: [[0, 0], [4, 4], [4, 0], [0, 5]] }] }, "its outline crosses itself"],
  [{ walls: [{ points: [[0, 0], [1, 1], [2, 2]] }] }, "it covers no ground"],
  [{ walls: [{ x: 0, y: 0, radius: 1, width: 2 }] }, "it has either a `radius`, or a `width` and a `height`, or `points`"],
  [{ walls: [{ width: 1, height: 1 }] }, "it needs an `x` and a `y`"],
  [{ walls: [...heap(0), ...heap(1)] }, "too many of its walls lie on top of one another"],
  [{ tiles: [{ columns: 2, rows: 2, runs: [1, 4] }] }, "they add up to more than its 4 cells"],
  [{ tiles: [{ columns: 100, rows: 2, runs: [1, 4] }] }, "a solid cell is at least 0.5 m along each side"],
  [{ tiles: [{ columns: 2000, rows: 2000, runs: [0, 4e6], shapes: [{ x: 0, y: 0, radius: 1 }] }] }, "it has more than 200000 walls, pillars and regions"],
])("a mistake in an arena is named (%#)", (arena, message) => {
  expect(compile(arena).problems.map((problem) => problem.message)).toEqual([message]);
});
