import { toWire } from "../../../../../shared/motion/index.ts";
import { travelled, type Course, type Moment } from "../../../../../shared/wire/index.ts";

/** A longer step than this, in centimetres, is a jump to somewhere else and not a velocity. */
const LONGEST_STRIDE = 100;

const nearest16 = (value: number): number => Math.max(-32768, Math.min(32767, value));

/** Writes a place and a velocity, in centimetres. What does not fit their fields goes whole into `far`. */
export function writeCourse(out: Course, x: number, y: number, vx: number, vy: number): void {
  const [nearX, nearY, nearVx, nearVy] = [nearest16(x), nearest16(y), nearest16(vx), nearest16(vy)];
  out.x = nearX;
  out.y = nearY;
  out.vx = nearVx;
  out.vy = nearVy;
  if (nearX !== x || nearY !== y || nearVx !== vx || nearVy !== vy) out.far = `${x},${y},${vx},${vy}`;
  else if (out.far) out.far = "";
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
    this.x = this.lastX = toWire(x);
    this.y = this.lastY = toWire(y);
    writeCourse(out, this.x, this.y, 0, 0);
  }

  /**
   * Takes the true position and the pace at which the unit means to walk, in metres, and the error in
   * centimetres that is allowed while it moves. True if it has moved, and so must be followed next tick.
   */
  follow(trueX: number, trueY: number, paceX: number, paceY: number, slack: number, now: Moment): boolean {
    const x = toWire(trueX);
    const y = toWire(trueY);
    const stepX = x - this.lastX;
    const stepY = y - this.lastY;
    if (stepX === 0 && stepY === 0) {
      if (this.x !== x || this.y !== y || this.vx !== 0 || this.vy !== 0) this.write(x, y, 0, 0);
      return false;
    }
    this.lastX = x;
    this.lastY = y;
    const errorX = this.x + travelled(this.vx, this.movedAt, now.tick, now.tickRate) - x;
    const errorY = this.y + travelled(this.vy, this.movedAt, now.tick, now.tickRate) - y;
    if (errorX * errorX + errorY * errorY <= slack * slack) return true;
    this.write(x, y, velocityOf(stepX, toWire(paceX), now), velocityOf(stepY, toWire(paceY), now));
    this.out.movedAt = this.movedAt = now.tick;
    return true;
  }

  private write(x: number, y: number, vx: number, vy: number): void {
    this.x = x;
    this.y = y;
    this.vx = vx;
    this.vy = vy;
    writeCourse(this.out, x, y, vx, vy);
  }
}

/** The pace if it explains the step; otherwise a wall or a push has had its say. */
function velocityOf(step: number, pace: number, { tick, tickRate }: Moment): number {
  if (travelled(pace, tick - 1, tick, tickRate) === step) return pace;
  return Math.abs(step) > LONGEST_STRIDE ? 0 : step * tickRate;
}
