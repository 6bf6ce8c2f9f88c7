import type { Point } from "../../../src/index.ts";
import type { ToScreen } from "./effects.ts";
import { drawArrow, pin } from "./objectives.ts";
import { clamp, easeOut, label, type Pen, TILT, TURN } from "./paint.ts";

const SECONDS = 4;
const COLOR = "#6fe3ff";

export interface Ping extends Point {
  name: string;
}

/** Places that the viewer's team has pointed at. One out of view shows at the screen's edge. */
export class Pings {
  private list: (Ping & { at: number })[] = [];

  add({ x, y, name }: Ping, at: number): void {
    this.list.push({ x, y, name, at });
  }

  /** In pixels. */
  draw(pen: Pen, time: number, toScreen: ToScreen, width: number, height: number): void {
    this.list = this.list.filter(({ at }) => time - at < SECONDS);
    for (const ping of this.list) {
      const age = time - ping.at;
      const [x, y, angle] = pin(...toScreen(ping.x, ping.y * TILT), width, height);
      const shown = clamp((SECONDS - age) * 2);
      for (const wave of [age % 1, (age + 0.5) % 1]) {
        const radius = 8 + easeOut(wave) * 30;
        pen.globalAlpha = shown * (1 - wave);
        pen.beginPath();
        pen.ellipse(x, y, radius, radius * TILT, 0, 0, TURN);
        pen.lineWidth = 3;
        pen.strokeStyle = COLOR;
        pen.stroke();
      }
      pen.globalAlpha = shown;
      drawArrow(pen, x, angle === null ? y - 12 : y, angle ?? TURN / 4, COLOR, 1);
      label(pen, ping.name, x, y - 34, 13, COLOR);
    }
    pen.globalAlpha = 1;
  }
}
