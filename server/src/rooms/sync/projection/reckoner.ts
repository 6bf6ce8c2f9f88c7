import { toWire } from "../../../../../shared/motion/index.ts";
import { travelled, type Course, type Moment } from "../../../../../shared/wire/index.ts";
import type { Bytes } from "../patch/bytes.ts";
import type { Field } from "../patch/fields.ts";
import type { Sent } from "../patch/sent.ts";

/** A patch's moment, and the ticks since the last. */
type Step = Moment & { readonly elapsed: number };

/** A longer step than this, in centimetres a tick, is a jump to somewhere else and not a velocity. */
const LONGEST_STRIDE = 100;

/** How long a course may go on being told from one `movedAt` through its turns. */
const KEEP_SECONDS = 2;

const nearest16 = (value: number): number => Math.max(-32768, Math.min(32767, value));

/** Writes a course, in centimetres. What does not fit 16 bits needs `farOf` as well. */
export function writeCourse(
  out: Bytes,
  sent: Sent,
  fields: Record<keyof Course, Field>,
  course: Course,
): void {
  sent.set(out, fields.x, nearest16(course.x));
  sent.set(out, fields.y, nearest16(course.y));
  sent.set(out, fields.vx, nearest16(course.vx));
  sent.set(out, fields.vy, nearest16(course.vy));
  sent.set(out, fields.movedAt, course.movedAt);
}

function fits({ x, y, vx, vy }: Course): boolean {
  return nearest16(x) === x && nearest16(y) === y && nearest16(vx) === vx && nearest16(vy) === vy;
}

export function farOf(course: Course): string {
  return fits(course) ? "" : `${course.x},${course.y},${course.vx},${course.vy}`;
}

/** Follows what clients make of a unit's course, and corrects it only when they would be wrong. */
export class Reckoner implements Course {
  x = 0;
  y = 0;
  vx = 0;
  vy = 0;
  movedAt = 0;
  /** It has moved since the last look, and so must be followed in the next. */
  moving = false;
  private lastX = 0;
  private lastY = 0;

  /** Starts afresh, with no trace of where the unit has been. */
  begin(trueX: number, trueY: number, paceX: number, paceY: number, tick: number): void {
    this.x = this.lastX = toWire(trueX);
    this.y = this.lastY = toWire(trueY);
    this.vx = toWire(paceX);
    this.vy = toWire(paceY);
    this.movedAt = tick;
    this.moving = this.vx !== 0 || this.vy !== 0;
  }

  /** The same course from now on, which no longer tells where and when it began. */
  forgetPast({ tick, tickRate }: Moment): void {
    this.x += travelled(this.vx, this.movedAt, tick, tickRate);
    this.y += travelled(this.vy, this.movedAt, tick, tickRate);
    this.movedAt = tick;
  }

  /**
   * Takes the true position and the pace at which the unit means to walk, in metres, and the error in centimetres that
   * is allowed while it moves. True if the course has changed.
   */
  follow(trueX: number, trueY: number, paceX: number, paceY: number, slack: number, now: Step): boolean {
    const x = toWire(trueX);
    const y = toWire(trueY);
    const stepX = x - this.lastX;
    const stepY = y - this.lastY;
    this.moving = stepX !== 0 || stepY !== 0;
    if (!this.moving) {
      if (this.x === x && this.y === y && this.vx === 0 && this.vy === 0) return false;
      this.x = x;
      this.y = y;
      this.vx = this.vy = 0;
      return true;
    }
    this.lastX = x;
    this.lastY = y;
    const errorX = this.x + travelled(this.vx, this.movedAt, now.tick, now.tickRate) - x;
    const errorY = this.y + travelled(this.vy, this.movedAt, now.tick, now.tickRate) - y;
    if (errorX * errorX + errorY * errorY <= slack * slack) return false;
    this.vx = velocityOf(stepX, toWire(paceX), now);
    this.vy = velocityOf(stepY, toWire(paceY), now);
    // The same line can be told from the tick that clients already have, which saves sending another.
    const keeps = now.tick - this.movedAt < now.tickRate * KEEP_SECONDS;
    if (keeps) {
      this.x = x - travelled(this.vx, this.movedAt, now.tick, now.tickRate);
      this.y = y - travelled(this.vy, this.movedAt, now.tick, now.tickRate);
    }
    if (keeps && fits(this)) return true;
    this.x = x;
    this.y = y;
    this.movedAt = now.tick;
    return true;
  }
}

/** The pace if it explains the step; otherwise a wall or a push has had its say. */
function velocityOf(step: number, pace: number, { tick, tickRate, elapsed }: Step): number {
  if (travelled(pace, tick - elapsed, tick, tickRate) === step) return pace;
  return Math.abs(step) > LONGEST_STRIDE * elapsed ? 0 : Math.round((step * tickRate) / elapsed);
}
