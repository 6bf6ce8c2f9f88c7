import { expect, test } from "vitest";
import { packFromYaml, sessionOf } from "../support/packs.ts";

const loaded = await packFromYaml(`
  settings: { maxRewind: 10t }
  units: { boxer: { graph: boxer } }
  graphs:
    boxer:
      start: idle
      clips:
        idle: { loop: true, interrupts: [{ to: jab, when: 'pressed("attack")' }] }
        jab: { length: 1t, next: idle, hit: { reach: 0.4, do: [{ type: damage, amount: 10 }] } }`);

/** A runner passes at a metre a tick. The boxer swings `late` ticks after it was within reach, claiming `lag`. */
function swingLands(late: number, lag: number): boolean {
  // Enough bystanders that the search goes through the grid.
  const crowd = Array.from({ length: 80 }, (_, i) => `spawn extra${i} x=${i} y=200`).join("\n");
  const { battle } = sessionOf(
    loaded,
    `${crowd}
     spawn a boxer
     spawn runner team=2 x=-20 speed=30
     stick runner 1 0
     wait ${19 + late}t`,
  );
  battle.named("a")!.action.input(0, 0, 1, 0, lag);
  battle.step();
  return battle.named("runner")!.hp < 1000;
}

test("a swing is judged against the tick that its player saw, and no other", () => {
  for (const late of [0, 1, 6, 10]) {
    const landing = Array.from({ length: 11 }, (_, lag) => lag).filter((lag) => swingLands(late, lag));
    expect(landing).toEqual([late]);
  }
});

test("a claim beyond the cap is judged at the cap", () => {
  expect(swingLands(11, 11)).toBe(false);
  expect(swingLands(15, 15)).toBe(false);
  expect(swingLands(10, 1e9)).toBe(true);
});

test.each([-5, NaN, -Infinity])("a lag of %d is no lag", (lag) => {
  expect(swingLands(0, lag)).toBe(true);
});
