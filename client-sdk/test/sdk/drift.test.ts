import { expect, test } from "vitest";
import { UnitState } from "../../../shared/wire/index.ts";
import { driftOf } from "../../src/drift.ts";

test("a swerve of one tick counts for less than half, and a turn that lasts is followed", () => {
  const unit = new UnitState({ vx: 300, vy: 0 });
  expect(driftOf(unit, 10)).toMatchObject({ vx: 3, vy: 0 });
  unit.assign({ vx: 0, vy: 300 });
  const swerved = driftOf(unit, 11);
  expect(swerved.vy).toBeGreaterThan(0);
  expect(swerved.vy).toBeLessThan(1.5);
  expect(driftOf(unit, 11)).toEqual(swerved);
  expect(driftOf(unit, 26).vy).toBeCloseTo(3);
});
