import type { ArenaData, Point } from "../../../src/index.ts";
import { blot, clamp, createPen, oval, type Pen } from "./paint.ts";
import { OWN, ownerColor, type Scene, sideColor } from "./scene.ts";

/** Metres across. Of a larger arena the map shows the part round the viewer. */
const WIDEST = 420;
const GROUND = "#2b2735";
const WALL = "#9a90a8";
const DOOR = "#d9a441";

export interface MapScene extends Pick<Scene, "units" | "objectives" | "team" | "own" | "focus"> {
  /** Without the doors that are open. */
  arena: ArenaData | null;
  /** Metres beyond which the viewer is sent nothing. */
  radius: number | null;
}

/** The arena from above, with what is in view on it. Its walls are drawn once, and again when a door moves. */
export class Minimap {
  private walls: { arena: ArenaData; scale: number; picture: HTMLCanvasElement } | null = null;

  /** The metres that a map of this arena shows each way. */
  static spanOf(arena: ArenaData | null, radius: number | null): Point {
    const open = Math.min(WIDEST, 2.4 * (radius ?? 40));
    return arena
      ? { x: Math.min(WIDEST, arena.width), y: Math.min(WIDEST, arena.height) }
      : { x: open, y: open };
  }

  draw(pen: Pen, { arena, radius, units, objectives = [], team, own, focus }: MapScene): void {
    const { width, height } = pen.canvas;
    const span = Minimap.spanOf(arena, radius);
    const scale = width / span.x;
    const within = (value: number, size: number | undefined, shown: number): number =>
      size === undefined ? value : clamp(value, (shown - size) / 2, (size - shown) / 2);
    const middle = { x: within(focus.x, arena?.width, span.x), y: within(focus.y, arena?.height, span.y) };
    pen.resetTransform();
    pen.fillStyle = GROUND;
    pen.fillRect(0, 0, width, height);
    pen.setTransform(scale, 0, 0, scale, width / 2 - middle.x * scale, height / 2 - middle.y * scale);
    if (arena)
      pen.drawImage(
        this.pictureOf(arena, scale),
        -arena.width / 2,
        -arena.height / 2,
        arena.width,
        arena.height,
      );

    const dot = Math.max(width, height) / 110 / scale;
    if (radius !== null) blot(pen, "#ffffff1c", focus.x, focus.y, radius);
    pen.lineWidth = dot;
    for (const { at, radius: reach, team: holder } of objectives) {
      if (!at) continue;
      oval(pen, at.x, at.y, Math.max(reach ?? 0, dot * 3));
      pen.strokeStyle = ownerColor(holder, team);
      pen.stroke();
    }
    const living = units.filter(({ alive, info }) => alive && (!info.prop || info.interact));
    for (const unit of living.sort((a, b) => Number(a.team === team) - Number(b.team === team))) {
      const size = unit.info.tags.includes("boss") ? 2.2 : radius === null ? 1.2 : 0.7;
      blot(pen, unit.info.prop ? DOOR : sideColor(unit.team, team), unit.x, unit.y, dot * size);
    }
    const me = units.find(({ id }) => id === own);
    if (!me) return;
    blot(pen, "#000", me.x, me.y, dot * 2.5);
    blot(pen, OWN, me.x, me.y, dot * 1.8);
  }

  private pictureOf(arena: ArenaData, scale: number): HTMLCanvasElement {
    if (this.walls?.arena === arena && this.walls.scale === scale) return this.walls.picture;
    const pen = createPen(Math.ceil(arena.width * scale), Math.ceil(arena.height * scale));
    pen.setTransform(scale, 0, 0, scale, pen.canvas.width / 2, pen.canvas.height / 2);
    // However thin a wall is, it gets a pixel.
    const thick = (metres: number): number => Math.max(metres, 1 / scale);
    for (const { x, y, width, height, points, name } of arena.walls) {
      pen.fillStyle = name === undefined ? WALL : DOOR;
      pen.beginPath();
      if (points) for (const corner of points) pen.lineTo(x + corner.x, y + corner.y);
      else pen.rect(x - thick(width) / 2, y - thick(height) / 2, thick(width), thick(height));
      pen.fill();
    }
    for (const { x, y, radius } of arena.pillars) blot(pen, WALL, x, y, thick(radius * 2) / 2);
    this.walls = { arena, scale, picture: pen.canvas };
    return pen.canvas;
  }
}
