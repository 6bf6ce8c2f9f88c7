import type { Point } from "../context.ts";

const FIELDS = 3;

/** Where one unit was before each of the last ticks in which it moved. Standing still costs nothing. */
export class Trail {
  /** A ring of tick, x, y. */
  private readonly ring: number[] = [];
  private readonly capacity: number;
  private newest = -FIELDS;

  constructor(ticks: number) {
    this.capacity = (ticks + 1) * FIELDS;
  }

  /** Notes the place that a move in `tick` started from. The first move of a tick is the one that counts. */
  leave(tick: number, x: number, y: number): void {
    const { ring } = this;
    if (this.newest >= 0 && ring[this.newest] === tick) return;
    const at = (this.newest = (this.newest + FIELDS) % this.capacity);
    ring[at] = tick;
    ring[at + 1] = x;
    ring[at + 2] = y;
  }

  /** No less than the distance to a point from where the latest tick's moves began. */
  covered(x: number, y: number): number {
    return Math.abs(x - this.ring[this.newest + 1]!) + Math.abs(y - this.ring[this.newest + 2]!);
  }

  /** Where the unit was when `tick` ended; null if it has not moved since. */
  at(tick: number): Point | null {
    const { ring } = this;
    let earliest = -1;
    for (let back = 0; back < ring.length; back += FIELDS) {
      const at = (this.newest - back + ring.length) % ring.length;
      if (ring[at]! <= tick) break;
      earliest = at;
    }
    return earliest < 0 ? null : { x: ring[earliest + 1]!, y: ring[earliest + 2]! };
  }
}
