// How a solid unit's step meets other solid units. The order in which they are listed makes no difference.
import { lengthOf } from "./angles.ts";
import type { Pillar, Point } from "./arena.ts";
import { untilCircle } from "./circle.ts";

/** Metres of overlap that positions in whole centimetres cannot avoid. */
export const SNUG = 0.015;
/** A step glances off this many bodies, after which it is wedged. */
const GLANCES = 3;

export const NO_BODIES: readonly Pillar[] = [];

/** The share of a step that a body takes before it walks into another. It may leave one that it overlaps. */
export function untilBody(
  other: Pillar,
  x: number,
  y: number,
  dx: number,
  dy: number,
  radius: number,
): number {
  const offsetX = x - other.x;
  const offsetY = y - other.y;
  if (offsetX * dx + offsetY * dy > -1e-9) return Infinity;
  return untilCircle(offsetX, offsetY, dx, dy, radius + other.radius);
}

/** What is left of a step once it has slid round the bodies in its way. */
export function skirt(bodies: readonly Pillar[], from: Point, step: Point, radius: number): Point {
  let { x, y } = from;
  let { x: dx, y: dy } = step;
  for (let glance = 0; glance < GLANCES && dx * step.x + dy * step.y > 0; glance++) {
    let met: Pillar | undefined;
    let free = 1;
    for (const other of bodies) {
      const share = untilBody(other, x, y, dx, dy, radius);
      if (share > free || (share === free && !(met && (other.x - met.x || other.y - met.y) < 0))) continue;
      met = other;
      free = share;
    }
    x += dx * free;
    y += dy * free;
    if (!met) break;
    const [outX, outY] = [x - met.x, y - met.y];
    const inwards = (dx * outX + dy * outY) / (outX * outX + outY * outY);
    dx = (dx - outX * inwards) * (1 - free);
    dy = (dy - outY * inwards) * (1 - free);
  }
  return { x: x - from.x, y: y - from.y };
}

/** Whether a move has taken a body into one of them, as a wall that it glided along may have. */
export function intrudes(bodies: readonly Pillar[], from: Point, to: Point, radius: number): boolean {
  for (const { x, y, radius: theirs } of bodies) {
    const distance = lengthOf(to.x - x, to.y - y);
    if (distance < radius + theirs - SNUG && distance < lengthOf(from.x - x, from.y - y) - SNUG / 2)
      return true;
  }
  return false;
}
