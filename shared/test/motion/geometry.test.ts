import fc from "fast-check";
import { expect, test } from "vitest";
import {
  type ArenaData,
  clearance,
  cosine,
  headingOf,
  HEADINGS,
  headingX,
  headingY,
  isFree,
  moveToFreeGround,
  quantiseStick,
  shapeTouches,
  sine,
  stride,
  sweep,
  toWire,
} from "../../motion/index.ts";

const options = { seed: 1, numRuns: 500 };
const between = (min: number, max: number) =>
  fc.integer({ min: min * 1000, max: max * 1000 }).map((n) => n / 1000);

const arena: ArenaData = {
  id: "yard",
  width: 20,
  height: 20,
  walls: [
    { x: 3, y: 0, width: 0.5, height: 8 },
    { x: 7, y: 4, width: 8, height: 3 },
  ],
  pillars: [{ x: -4, y: 1, radius: 2 }],
  regions: [],
};

test("sine and cosine agree with the platform's to 1e-12", () => {
  fc.assert(
    fc.property(between(-3, 3), (turns) => {
      expect(sine(turns)).toBeCloseTo(Math.sin(turns * 2 * Math.PI), 12);
      expect(cosine(turns)).toBeCloseTo(Math.cos(turns * 2 * Math.PI), 12);
    }),
    options,
  );
});

test("every heading survives being turned into a direction and back", () => {
  const headings = Array.from({ length: HEADINGS }, (_, heading) => heading);
  expect(headings.map((heading) => headingOf(headingX(heading), headingY(heading)))).toEqual(headings);
  expect([headingX(0), headingY(64), headingX(128), headingY(192)]).toEqual([1, 1, -1, -1]);
});

test("the strides of any second add up to the speed", () => {
  fc.assert(
    fc.property(between(-20, 20), fc.nat(1e6), fc.integer({ min: 1, max: 120 }), (speed, first, tickRate) => {
      const strides = Array.from({ length: tickRate }, (_, i) => toWire(stride(speed, first + i, tickRate)));
      expect(Math.abs(strides.reduce((a, b) => a + b))).toBe(toWire(Math.abs(speed)));
    }),
    options,
  );
});

test("a stick is clamped, and anything not finite is at rest", () => {
  expect([1e9, -7, 0.333, NaN, Infinity].map(quantiseStick)).toEqual([1, -1, 0.33, 0, 0]);
});

test("a sweep covers only free ground, and stops only against something", () => {
  const metres = between(-12, 12);
  fc.assert(
    fc.property(metres, metres, metres, metres, between(0, 1), (x, y, dx, dy, radius) => {
      const from = { x, y };
      moveToFreeGround(arena, from, radius);
      const free = sweep(arena, from.x, from.y, dx, dy, radius);
      for (let share = 0; share <= free; share += 0.01) {
        expect(isFree(arena, from.x + dx * share, from.y + dy * share, radius)).toBe(true);
      }
      if (free < 1)
        expect(clearance(arena, from.x + dx * free, from.y + dy * free)).toBeLessThan(radius + 1e-6);
    }),
    { ...options, numRuns: 300 },
  );
});

test("a cone touches a body that overlaps only its edge", () => {
  const touches = (radius: number) => shapeTouches({ arc: 90 }, 5, 0, 1, 3, radius);
  expect([touches(1.4), touches(1.42)]).toEqual([false, true]);
  expect(shapeTouches({ arc: 360 }, 5, 0, -5, 0, 0)).toBe(true);
});

test("a crowded arena answers as its obstacles do one by one", () => {
  const place = { x: between(-50, 50), y: between(-35, 35) };
  const obstacles = fc.record({
    walls: fc.array(fc.record({ ...place, width: between(0.5, 20), height: between(0.5, 4) }), {
      minLength: 9,
    }),
    pillars: fc.array(fc.record({ ...place, radius: between(0.25, 4) }), { minLength: 9 }),
  });
  const path = fc.record({ ...place, dx: between(-12, 12), dy: between(-12, 12), radius: between(0, 2) });
  fc.assert(
    fc.property(obstacles, fc.array(path, { minLength: 40 }), ({ walls, pillars }, paths) => {
      const open = { id: "field", width: 100, height: 70, walls: [], pillars: [], regions: [] };
      const crowded = { ...open, walls, pillars };
      const singles = [
        ...walls.map((wall) => ({ ...open, walls: [wall] })),
        ...pillars.map((pillar) => ({ ...open, pillars: [pillar] })),
      ];
      for (const { x, y, dx, dy, radius } of paths) {
        expect(clearance(crowded, x, y)).toBe(Math.min(...singles.map((one) => clearance(one, x, y))));
        expect(sweep(crowded, x, y, dx, dy, radius)).toBe(
          Math.min(...singles.map((one) => sweep(one, x, y, dx, dy, radius))),
        );
      }
    }),
    { seed: 1, numRuns: 100 },
  );
});
