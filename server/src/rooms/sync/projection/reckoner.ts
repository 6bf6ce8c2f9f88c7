import { toWire, type Point } from "../../../../../shared/motion/index.ts";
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

/** The pace at which a unit means to walk, in metres a second. */
interface Pace {
  readonly paceX: number;
  readonly paceY: number;
}

/** A minus zero would make V8 keep every reckoner's numbers apart from it, at a cache miss each. */
const plain = (whole: number): number => ((whole | 0) === whole ? whole | 0 : whole);
const centimetres = (metres: number): number => plain(toWire(metres));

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
  begin(at: Point, pace: Pace, tick: number): void {
    this.x = this.lastX = centimetres(at.x);
    this.y = this.lastY = centimetres(at.y);
    this.vx = centimetres(pace.paceX);
    this.vy = centimetres(pace.paceY);
    this.movedAt = tick;
    this.moving = this.vx !== 0 || this.vy !== 0;
  }

  /** The same course from now on, which no longer tells where and when it began. */
  forgetPast({ tick, tickRate }: Moment): void {
    this.x = plain(this.x + travelled(this.vx, this.movedAt, tick, tickRate));
    this.y = plain(this.y + travelled(this.vy, this.movedAt, tick, tickRate));
    this.movedAt = tick;
  }

  /**
   * Takes the true position and pace, and the error in centimetres that
   * is allowed while it moves. True if the course has changed.
   */
  follow(at: Point, pace: Pace, slack: number, now: Step): boolean {
    const x = centimetres(at.x);
    const y = centimetres(at.y);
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
    this.vx = plain(velocityOf(stepX, toWire(pace.paceX), now));
    this.vy = plain(velocityOf(stepY, toWire(pace.paceY), now));
    // The same line can be told from the tick that clients already have, which saves sending another.
    const keeps = now.tick - this.movedAt < now.tickRate * KEEP_SECONDS;
    if (keeps) {
      this.x = plain(x - travelled(this.vx, this.movedAt, now.tick, now.tickRate));
      this.y = plain(y - travelled(this.vy, this.movedAt, now.tick, now.tickRate));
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
