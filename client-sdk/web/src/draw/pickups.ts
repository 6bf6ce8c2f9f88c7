import { canDraw } from "../ui/icons.ts";
import { blot, clamp, glow, INK, type Pen, shade, TILT } from "./paint.ts";
import type { SceneArea } from "./scene.ts";

const GEM = new Path2D("M0 1L-.75 -.25L-.4 -.8H.4L.75 -.25Z");
const FACET = new Path2D("M0 1L-.25 -.25L-.4 -.8H.4L.25 -.25Z");
const HEART = new Path2D("M0 .9C-1.7 -.3 -.6 -1.4 0 -.45C.6 -1.4 1.7 -.3 0 .9Z");
const COIN = new Path2D("M0 -.8A.65 .8 0 0 0 0 .8A.65 .8 0 0 0 0 -.8Z");
const STAR = new Path2D("M0 -1L.28 -.28L1 0L.28 .28L0 1L-.28 .28L-1 0L-.28 -.28Z");

const TOKENS: readonly [RegExp, Path2D, string][] = [
  [/gem|xp\b|crystal/i, GEM, "#4fe0d0"],
  [/heart|health|potion|food/i, HEART, "#ff5f7a"],
  [/coin|gold/i, COIN, "#f2c14e"],
  [/pick-?up|rune|loot|power/i, STAR, "#d9a0ff"],
];

const isEmoji = (look: string): boolean => /^\p{Extended_Pictographic}/u.test(look);

/** Whether a zone is drawn as a thing that lies there, in place of the ground that it covers. */
export function isPickup({ kind, look }: SceneArea): boolean {
  return kind === "zone" && (isEmoji(look) || TOKENS.some(([pattern]) => pattern.test(look)));
}

/** The pen is upright. */
export function drawPickup(pen: Pen, { x, y, id, look, progress, reach }: SceneArea, time: number): void {
  const [, path = STAR, color = "#ffe9a0"] = TOKENS.find(([pattern]) => pattern.test(look)) ?? [];
  const size = (path === GEM ? 0.24 : 0.32) * clamp(reach, 1, 1.6);
  const up = y * TILT - 0.45 + Math.sin(time * 3 + id) * 0.07;
  pen.save();
  // It blinks when it is about to go.
  if (progress > 0.88) pen.globalAlpha = clamp(0.6 + Math.sin(time * 14) * 0.5);
  blot(pen, "#00000055", x, y * TILT, size * 0.8, size * 0.4);
  glow(pen, color, x, up, size * 3, 0.6);
  pen.translate(x, up);
  if (isEmoji(look) && canDraw(look)) {
    pen.scale(0.025, 0.025);
    pen.font = "28px sans-serif";
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    pen.fillStyle = "#fff";
    pen.fillText(look, 0, 0, 40);
  } else {
    pen.scale(size, size);
    pen.lineJoin = "round";
    pen.lineWidth = 0.3;
    pen.strokeStyle = INK;
    pen.stroke(path);
    pen.fillStyle = color;
    pen.fill(path);
    pen.fillStyle = shade(color, 0.55);
    if (path === GEM) pen.fill(FACET);
    else blot(pen, shade(color, 0.55), -0.22, -0.25, 0.16);
  }
  pen.restore();
}
