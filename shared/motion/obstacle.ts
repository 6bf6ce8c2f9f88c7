// How a body meets one rectangle, pillar or polygon.
import { lengthOf } from "./angles.ts";
import { type Obstacle, type Pillar, type Point, SKIN, type Wall } from "./arena.ts";
import type { Path } from "./box-tree.ts";
import { untilTouching } from "./circle.ts";
import { Outline } from "./outline.ts";

/** Metres. Off a slanting side by this much more, a body is not inside it once rounded to centimetres. */
export const LIFT = 0.0075;

/** Metres from a point to a shape; negative inside. */
export function gapTo(shape: Obstacle, x: number, y: number): number {
  return "radius" in shape ? gapToPillar(shape, x, y) : gapToWall(shape, x, y);
}

/** For a rectangle, the larger of the gaps along the two axes: to a body, its corners are square. */
export function gapToWall(wall: Wall, x: number, y: number): number {
  if (wall.points) return Outline.of(wall.points).gap(x - wall.x, y - wall.y);
  return Math.max(Math.abs(x - wall.x) - wall.width / 2, Math.abs(y - wall.y) - wall.height / 2);
}

export function gapToPillar(pillar: Pillar, x: number, y: number): number {
  return lengthOf(x - pillar.x, y - pillar.y) - pillar.radius;
}

/** The share of a path that a body covers before it meets a shape; 1 or more if it does not. */
export function untilObstacle(shape: Obstacle, path: Path, radius: number): number {
  const { dx, dy } = path;
  const x = path.x - shape.x;
  const y = path.y - shape.y;
  if ("radius" in shape) return untilTouching(x, y, dx, dy, shape.radius + radius);
  if (shape.points) return Outline.of(shape.points).until({ x, y, dx, dy }, radius);
  // A body that rests in a wall's skin counts as on its face, so that it can leave or move along it.
  const gap = gapToWall(shape, path.x, path.y);
  const margin = gap < radius && gap >= radius - 2 * SKIN ? gap - 1e-9 : radius;
  const halfWidth = shape.width / 2 + margin;
  const halfHeight = shape.height / 2 + margin;
  const enters = Math.max(entry(x, dx, halfWidth), entry(y, dy, halfHeight));
  const leaves = -Math.max(entry(x, -dx, halfWidth), entry(y, -dy, halfHeight));
  return enters < leaves && leaves > 0 ? Math.max(0, enters) : Infinity;
}

/** When a point moving along one axis comes within `half` of the origin. */
function entry(from: number, by: number, half: number): number {
  if (by === 0) return Math.abs(from) < half ? -Infinity : Infinity;
  return ((by > 0 ? -half : half) - from) / by;
}

/** Takes a body out of a shape that it overlaps, the shortest way. */
export function pushFrom(shape: Obstacle, at: Point, radius: number): void {
  const x = at.x - shape.x;
  const y = at.y - shape.y;
  if ("radius" in shape) {
    const reach = shape.radius + radius;
    const distance = lengthOf(x, y);
    at.x = shape.x + (distance === 0 ? reach : (x / distance) * reach);
    at.y = shape.y + (distance === 0 ? 0 : (y / distance) * reach);
  } else if (shape.points) {
    const exit = Outline.of(shape.points).exit(x, y, Math.max(radius, LIFT));
    at.x = shape.x + exit.x;
    at.y = shape.y + exit.y;
  } else {
    const halfWidth = shape.width / 2 + radius;
    const halfHeight = shape.height / 2 + radius;
    if (halfWidth - Math.abs(x) < halfHeight - Math.abs(y)) at.x = shape.x + (x < 0 ? -halfWidth : halfWidth);
    else at.y = shape.y + (y < 0 ? -halfHeight : halfHeight);
  }
}
