import { headingTo, lengthOf, MOTION_LIMIT, snap, sweep } from "../../../../shared/motion/index.ts";
import { Change } from "../observer.ts";
import type { Unit } from "../units/unit.ts";

/** The count travels as one byte. */
const LONGEST_PUSH_TICKS = 255;

/** Turns a unit towards a point. */
export function face(unit: Unit, x: number, y: number): void {
  const { body } = unit;
  if (x === body.x && y === body.y) return;
  const facing = headingTo(body.x, body.y, x, y);
  if (facing === body.facing) return;
  body.facing = facing;
  unit.changed(Change.body);
}

/** Immunity to displacement does not stop a unit that moves itself. */
export function canBeDisplaced(unit: Unit, willing = false): boolean {
  return (
    unit.alive &&
    unit.id !== 0 &&
    (willing || (unit.answering.of("immovable").length === 0 && !unit.mind.returning))
  );
}

/** Moves a unit in a straight line until a wall stops it: at once, or over `ticks` in place of its own walk. */
export function push(unit: Unit, dx: number, dy: number, ticks: number, willing = false): void {
  const distance = lengthOf(dx, dy);
  if (!canBeDisplaced(unit, willing) || !(distance > 0 && distance < Infinity)) return;
  const { body, battle } = unit;
  const share = Math.min(1, MOTION_LIMIT / distance);
  if (ticks > 0) {
    body.pushX = snap(dx * share);
    body.pushY = snap(dy * share);
    body.pushTicks = Math.min(ticks, LONGEST_PUSH_TICKS);
    unit.changed(Change.body);
    return battle.space.noteDisplaced(unit);
  }
  const free =
    share * sweep(battle.space.floorFor(unit), body.x, body.y, dx * share, dy * share, unit.action.radius);
  battle.space.place(unit, body.x + dx * free, body.y + dy * free);
}

/** Throws a unit upwards fast enough to rise by `height` metres. */
export function launch(unit: Unit, height: number): void {
  if (!canBeDisplaced(unit) || !(height > 0)) return;
  unit.body.vz = snap(Math.min(MOTION_LIMIT, Math.sqrt(2 * unit.action.gravity * height)));
  unit.changed(Change.body);
}
