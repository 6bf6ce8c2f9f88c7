import { expect, test } from "vitest";
import { TripPace } from "../trip-pace.ts";

/** The seconds that it waits after each of these timings. */
function gapsAfter(timings: number[]) {
  const pace = new TripPace();
  return timings.map((milliseconds) => (pace.timed(milliseconds), pace.gapMs / 1000));
}

test("a steady line is timed quickly at first, and then seldom, whatever its usual jitter", () => {
  expect(gapsAfter([50, 75, 100, 60, 120, 45, 110, 70, 115, 50])).toEqual([1, 1, 1, 1, 1, 1, 1, 5, 5, 5]);
});

test.each([
  [40, 200],
  [200, 40],
])("a round trip that goes from %i to %i ms is timed quickly until eight more timings agree", (from, to) => {
  const gaps = gapsAfter([...Array(8).fill(from), ...Array(9).fill(to)]);
  expect(gaps.slice(7)).toEqual([5, 1, 1, 1, 1, 1, 1, 1, 1, 5]);
});
