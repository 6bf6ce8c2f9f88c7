import { fromWire } from "../../shared/motion/index.ts";
import { courseOf, type UnitState } from "../../shared/wire/index.ts";

/** The share of an old velocity that is left after one tick. */
const KEPT = 0.6;

interface Drift {
  tick: number;
  vx: number;
  vy: number;
}

const drifts = new WeakMap<UnitState, Drift>();

/**
 * The velocity at which a unit is expected to go on, in metres a second. One in a crowd swerves from tick to tick, and
 * prediction would multiply each swerve by the whole round trip, so this follows its course gradually.
 */
export function driftOf(unit: UnitState, tick: number): Readonly<Drift> {
  const course = courseOf(unit);
  const [vx, vy] = [fromWire(course.vx), fromWire(course.vy)];
  const last = drifts.get(unit) ?? { tick, vx, vy };
  const kept = KEPT ** Math.max(0, tick - last.tick);
  const drift = { tick, vx: vx + (last.vx - vx) * kept, vy: vy + (last.vy - vy) * kept };
  drifts.set(unit, drift);
  return drift;
}
