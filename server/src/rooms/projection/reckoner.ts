import { toWire } from "../../../../shared/motion/index.ts";
import { travelled, type Course, type Moment } from "../../../../shared/wire/index.ts";

/** A longer step than this, in centimetres, is a jump to somewhere else and not a velocity. */
const LONGEST_STRIDE = 100;

/** A length or a speed for a 16-bit field, which would otherwise wrap. */
export function toInt16(metres: number): number {
  return Math.max(-32768, Math.min(32767, toWire(metres)));
}

/** Follows what clients make of a unit's course, and corrects it only when they would be wrong. */
export class Reckoner {
  private readonly out: Course;
  // Plain copies of what was last written, since even reading a schema, or writing what it holds, is slow.
  private x: number;
  private y: number;
  private vx = 0;
  private vy = 0;
  private movedAt = 0;
  private lastX: number;
  private lastY: number;

  constructor(out: Course, x: number, y: number) {
    this.out = out;
    out.x = this.x = this.lastX = toInt16(x);
    out.y = this.y = this.lastY = toInt16(y);
  }

  /**
   * Takes the true position and the pace at which the unit means to walk, in metres, and the error in
   * centimetres that is allowed while it moves. True if it has moved, and so must be followed next tick.
   */
  follow(trueX: number, trueY: number, paceX: number, paceY: number, slack: number, now: Moment): boolean {
    const x = toInt16(trueX);
    const y = toInt16(trueY);
    const stepX = x - this.lastX;
    const stepY = y - this.lastY;
    const { out } = this;
    if (stepX === 0 && stepY === 0) {
      if (this.x !== x) out.x = this.x = x;
      if (this.y !== y) out.y = this.y = y;
      if (this.vx !== 0) out.vx = this.vx = 0;
      if (this.vy !== 0) out.vy = this.vy = 0;
      return false;
    }
    this.lastX = x;
    this.lastY = y;
    const errorX = this.x + travelled(this.vx, this.movedAt, now.tick, now.tickRate) - x;
    const errorY = this.y + travelled(this.vy, this.movedAt, now.tick, now.tickRate) - y;
    if (errorX * errorX + errorY * errorY <= slack * slack) return true;
    out.x = this.x = x;
    out.y = this.y = y;
    out.vx = this.vx = velocityOf(stepX, toInt16(paceX), now);
    out.vy = this.vy = velocityOf(stepY, toInt16(paceY), now);
    out.movedAt = this.movedAt = now.tick;
    return true;
  }
}

/** The pace if it explains the step; otherwise a wall or a push has had its say. */
function velocityOf(step: number, pace: number, { tick, tickRate }: Moment): number {
  if (travelled(pace, tick - 1, tick, tickRate) === step) return pace;
  return Math.abs(step) > LONGEST_STRIDE ? 0 : step * tickRate;
}
