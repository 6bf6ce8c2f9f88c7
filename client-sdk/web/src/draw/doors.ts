import type { ArenaData } from "../../../src/index.ts";
import { clamp, INK, LIFT, type Pen, TILT } from "./paint.ts";

type Wall = ArenaData["walls"][number];

const SECONDS = 0.3;
const TALL = 1.7;
const BAR_GAP = 0.45;

/** How far each named wall has risen, from 0 to 1, so that a door slides when it opens or shuts. */
export class Doors {
  private risen = new Map<string, number>();

  follow(walls: readonly Wall[], open: readonly string[], elapsed: number): void {
    const before = this.risen;
    this.risen = new Map();
    for (const { name } of walls) {
      if (name === undefined) continue;
      const way = open.includes(name) ? -1 : 1;
      this.risen.set(name, clamp((before.get(name) ?? way) + (way * elapsed) / SECONDS));
    }
  }

  /** The sill, which shows where an open door will shut. The pen is on the ground. */
  drawSills(pen: Pen, walls: readonly Wall[]): void {
    for (const { name, x, y, width, height } of walls) {
      if (name === undefined) continue;
      pen.fillStyle = "#120d1688";
      pen.fillRect(x - width / 2, y - height / 2, width, height);
      pen.lineWidth = 0.06;
      pen.strokeStyle = "#d9a84688";
      pen.strokeRect(x - width / 2, y - height / 2, width, height);
    }
  }

  /** A gate of bars. The pen is upright. */
  draw(pen: Pen, { name = "", x, y, width, height }: Wall): void {
    const rise = (this.risen.get(name) ?? 1) * TALL * LIFT;
    if (rise === 0) return;
    const left = x - width / 2;
    const foot = (y + height / 2) * TILT;
    const depth = height * TILT;
    pen.fillStyle = "#1a1218cc";
    pen.fillRect(left, foot - rise, width, rise);
    pen.fillStyle = "#6b4526";
    pen.fillRect(left, foot - rise - depth, width, depth);
    pen.fillStyle = "#c9973f";
    const bars = clamp(Math.round(width / BAR_GAP), 1, 200);
    for (let bar = 0; bar <= bars; bar++)
      pen.fillRect(left + (bar / bars) * (width - 0.1), foot - rise, 0.1, rise);
    for (const share of [0.3, 1]) pen.fillRect(left, foot - rise * share, width, 0.1);
    const bands = clamp(Math.round(depth / BAR_GAP), 1, 200);
    for (let band = 1; band <= bands; band++)
      pen.fillRect(left, foot - rise - (band / bands) * depth, width, 0.08);
    pen.lineWidth = 0.05;
    pen.strokeStyle = INK;
    pen.strokeRect(left, foot - rise - depth, width, rise + depth);
  }
}
