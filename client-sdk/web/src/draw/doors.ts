import { type ArenaData, obstaclesIn } from "../../../src/index.ts";
import { type Bounds, traceShape } from "./floor.ts";
import { boxOf, drawPrism, jointsOf, type Wall } from "./masonry.ts";
import { clamp, INK, LIFT, type Pen, TILT } from "./paint.ts";

const SECONDS = 0.3;
const TALL = 1.7;
const BAR_GAP = 0.45;

/** How far each named wall has risen, from 0 to 1, so that a door slides when it opens or shuts. */
export class Doors {
  /** Only those that are not all the way up. */
  private risen: Map<string, number> | null = null;

  follow(open: readonly string[], elapsed: number): void {
    const risen = (this.risen ??= new Map(open.map((name) => [name, 0])));
    for (const name of new Set([...risen.keys(), ...open])) {
      const now = clamp((risen.get(name) ?? 1) + ((open.includes(name) ? -1 : 1) * elapsed) / SECONDS);
      if (now === 1) risen.delete(name);
      else risen.set(name, now);
    }
  }

  /** The sill, which shows where an open door will shut. The pen is on the ground. */
  drawSills(pen: Pen, arena: ArenaData, view: Bounds): void {
    for (const wall of obstaclesIn(arena, boxOf(view))) {
      if (!("name" in wall) || jointsOf(arena, wall).hidden) continue;
      pen.beginPath();
      traceShape(pen, wall, 0, 0);
      pen.fillStyle = "#120d1688";
      pen.fill();
      pen.lineWidth = 0.06;
      pen.strokeStyle = "#d9a84688";
      pen.stroke();
    }
  }

  /** A gate of bars. The pen is upright. */
  draw(pen: Pen, wall: Wall): void {
    const { name = "", x, y, width, height } = wall;
    const rise = (this.risen?.get(name) ?? 1) * TALL * LIFT;
    if (rise === 0) return;
    if (wall.points) return drawPrism(pen, wall, rise, ["#6b4526", "#c9973f"]);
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
