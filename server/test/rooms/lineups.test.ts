import fc from "fast-check";
import { expect, test } from "vitest";
import { lineups, type Entry } from "../../src/rooms/matchmaking/lineups.ts";

const matchesOf = (entries: Entry[], seats: number[]) =>
  [...lineups(entries, seats)].filter((match) => match !== null);
const alone = (rating: number, window = Infinity) => ({ size: 1, rating, window });
const players = (team: Entry[]) => team.reduce((sum, { size }) => sum + size, 0);

/** By trying every way. */
function canFill([size, ...rest]: number[], seats: number[]): boolean {
  if (seats.every((free) => free === 0)) return true;
  if (size === undefined) return false;
  return (
    seats.some((free, at) => free >= size && canFill(rest, seats.with(at, free - size))) ||
    canFill(rest, seats)
  );
}

test("teams are full, nobody plays twice, and no match that could be made is left unmade", () => {
  const shapes = fc.constantFrom([1, 1], [2, 2], [3, 3], [4, 4], [5, 5], [4], [1, 3], [2, 2, 2], [3, 3, 3]);
  const line = fc.array(
    fc.record({ size: fc.integer({ min: 1, max: 4 }), rating: fc.nat(3000), window: fc.constant(Infinity) }),
    { maxLength: 11, size: "max" },
  );
  fc.assert(
    fc.property(shapes, line, (seats, entries) => {
      const matched: Entry[] = [];
      // The queue searches again and again.
      for (let search = 0; search < 3; search++) {
        for (const match of matchesOf(
          entries.filter((entry) => !matched.includes(entry)),
          seats,
        )) {
          expect(match.map(players)).toEqual(seats);
          matched.push(...match.flat());
        }
      }
      expect(new Set(matched).size).toBe(matched.length);
      const left = entries.filter((entry) => !matched.includes(entry));
      expect(
        canFill(
          left.map(({ size }) => size),
          seats,
        ),
      ).toBe(false);
    }),
    { seed: 16, numRuns: Number(process.env.LINEUP_RUNS ?? 2000) },
  );
});

test("the longest waiting takes the nearest in their window, and equals go in the order in which they came", () => {
  const [old, far, near] = [alone(1000, 300), alone(1250, 0), alone(900, 0)];
  expect(
    matchesOf([old, far, near], [1, 1])
      .flat(2)
      .toSorted((a, b) => a.rating - b.rating),
  ).toEqual([near, old]);
  expect(matchesOf([alone(1000, 99), alone(1100, 99)], [1, 1])).toEqual([]);
  const equals = [alone(1500, 3), alone(1500, 2), alone(1500, 1)];
  expect(matchesOf(equals, [1, 1]).flat(2)).toEqual(equals.slice(0, 2));
});

test("teams are made even", () => {
  const [match] = matchesOf([alone(1000), alone(1100), alone(1900), alone(2000)], [2, 2]);
  expect(match!.map(([a, b]) => a!.rating + b!.rating)).toEqual([3000, 3000]);
});

test("a long line in which nobody fits is searched with pauses", () => {
  const entries = Array.from({ length: 10_000 }, (_, at) => alone(at * 10, 1));
  expect([...lineups(entries, [1, 1])]).toEqual(Array(100).fill(null));
});
