import { type ArenaData, type Point, sweep } from "../../../src/index.ts";
import { type Pen, TURN } from "./paint.ts";

const RAYS = 120;
/** More seers than this on one screen light nothing that the nearest do not. */
const MOST_SEERS = 12;
/** Metres that light reaches into a wall, so that its face shows. */
const INTO_WALLS = 0.9;
const DARK = "rgb(6 5 14 / 0.66)";

export interface FogScene {
  /** Null if walls hide nothing. */
  arena: ArenaData | null;
  seers: readonly Point[];
  /** Metres. */
  sight: number;
  /** The ground at the canvas's top left and bottom right corners. */
  from: Point;
  to: Point;
}

/** Darkens the ground that no seer sees. The server has left out what stands there, so this only shows why. */
export function drawFog(pen: Pen, { arena, seers, sight, from, to }: FogScene): void {
  const { width, height } = pen.canvas;
  pen.resetTransform();
  pen.globalCompositeOperation = "copy";
  pen.fillStyle = DARK;
  pen.fillRect(0, 0, width, height);
  pen.scale(width / (to.x - from.x), height / (to.y - from.y));
  pen.translate(-from.x, -from.y);
  pen.globalCompositeOperation = "destination-out";
  const away = ({ x, y }: Point): number => Math.hypot(x - (from.x + to.x) / 2, y - (from.y + to.y) / 2);
  const near = seers.filter((seer) => away(seer) < away(from) + sight).sort((a, b) => away(a) - away(b));
  for (const { x, y } of near.slice(0, MOST_SEERS)) {
    const light = pen.createRadialGradient(x, y, sight * 0.85, x, y, sight * 1.1);
    light.addColorStop(0, "#000");
    light.addColorStop(1, "#0000");
    pen.fillStyle = light;
    pen.beginPath();
    for (let ray = 0; ray < RAYS; ray++) {
      const [dx, dy] = [Math.cos((ray * TURN) / RAYS), Math.sin((ray * TURN) / RAYS)];
      const reach = sight * 1.1 * sweep(arena, x, y, dx * sight * 1.1, dy * sight * 1.1, 0) + INTO_WALLS;
      pen.lineTo(x + dx * reach, y + dy * reach);
    }
    pen.fill();
  }
}
