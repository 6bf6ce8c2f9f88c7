import { HEADINGS, headingX, headingY, lengthOf } from "./angles.ts";
import { type ArenaData, gapToPillar, gapToWall, type Point, type Wall } from "./arena.ts";
import { snap } from "./body.ts";
import { obstaclesNear } from "./vicinity.ts";

/** No wall or pillar is thinner than this, so a slide's steps cannot pass the middle of one. */
export const THINNEST_OBSTACLE = 0.5;
const LONGEST_STEP = 0.24;
/** Rounding to centimetres may leave a body this far inside what it touches. */
const SKIN = 0.01;
/** Metres from the origin. Even without an arena nothing is put further, so that no sum overflows. */
const FARTHEST = 1e6;
/** Metres: twice the widest arena. */
const FURTHEST_RING = 1200;

/** Metres from a point to the nearest wall, pillar or edge; negative inside one. */
export function clearance(arena: ArenaData, x: number, y: number): number {
  const { walls, pillars } = obstaclesNear(arena, x, y, 0);
  let least = Math.min(arena.width / 2 - Math.abs(x), arena.height / 2 - Math.abs(y));
  // Most obstacles are ruled out by x alone.
  for (const wall of walls) {
    if (Math.abs(x - wall.x) - wall.width / 2 < least) least = Math.min(least, gapToWall(wall, x, y));
  }
  for (const pillar of pillars) {
    if (Math.abs(x - pillar.x) - pillar.radius < least) least = Math.min(least, gapToPillar(pillar, x, y));
  }
  return least;
}

/** Whether a body of this radius can stand at a point. */
export function isFree(arena: ArenaData | null, x: number, y: number, radius: number): boolean {
  return arena === null || clearance(arena, x, y) >= radius - SKIN;
}

/** Remembers a patch of open ground, so that most steps need look at no obstacle. */
export class Leeway {
  private arena: ArenaData | null = null;
  private x = 0;
  private y = 0;
  private open = 0;

  /** True only if there is nothing within `reach` of the point. */
  allows(arena: ArenaData, { x, y }: Point, reach: number): boolean {
    if (arena === this.arena && Math.abs(x - this.x) + Math.abs(y - this.y) + reach < this.open) return true;
    this.arena = arena;
    this.x = x;
    this.y = y;
    this.open = clearance(arena, x, y) - 2 * SKIN;
    return reach < this.open;
  }
}

/** Moves a point by dx, dy at wire precision, gliding along whatever is in the way. */
export function slide(arena: ArenaData | null, at: Point, dx: number, dy: number, radius: number): void {
  if (arena === null) {
    at.x = snap(at.x + dx);
    at.y = snap(at.y + dy);
    return;
  }
  const steps = Math.ceil(lengthOf(dx, dy) / LONGEST_STEP);
  const taken = Math.min(steps, (arena.width + arena.height) / LONGEST_STEP);
  for (let step = 0; step < taken; step++) {
    const { x, y } = at;
    at.x = snap(x + partOf(dx, step, steps));
    at.y = snap(y + partOf(dy, step, steps));
    if (pushOut(arena, at, radius) && !isFree(arena, at.x, at.y, radius)) {
      // Pushed out of one obstacle into another: the gap is too narrow.
      at.x = x;
      at.y = y;
      return;
    }
  }
}

/** Whole centimetres that add up to the whole. */
function partOf(whole: number, step: number, steps: number): number {
  return steps === 1 ? whole : snap((whole * (step + 1)) / steps) - snap((whole * step) / steps);
}

/** How much of a straight path, from 0 to 1, a body of this radius covers before something stops it. */
export function sweep(
  arena: ArenaData | null,
  x: number,
  y: number,
  dx: number,
  dy: number,
  radius: number,
): number {
  if (arena === null) return 1;
  let free = Math.min(
    1,
    untilEdge(x, dx, arena.width / 2 - radius),
    untilEdge(y, dy, arena.height / 2 - radius),
  );
  const middle = x + dx / 2;
  const { walls, pillars } = obstaclesNear(arena, middle, y + dy / 2, lengthOf(dx, dy) / 2 + radius + SKIN);
  // Most obstacles are ruled out by x alone.
  const span = Math.abs(dx) / 2 + radius + SKIN;
  for (const wall of walls) {
    if (Math.abs(wall.x - middle) > span + wall.width / 2) continue;
    free = Math.min(free, untilWall(wall, x, y, dx, dy, radius));
  }
  for (const pillar of pillars) {
    if (Math.abs(pillar.x - middle) > span + pillar.radius) continue;
    const offsetX = x - pillar.x;
    const offsetY = y - pillar.y;
    // A body that touches a pillar is free to move away from it.
    if (offsetX * dx + offsetY * dy >= 0) continue;
    free = Math.min(free, untilCircle(offsetX, offsetY, dx, dy, pillar.radius + radius));
  }
  return free;
}

/** The share of a path after which it is within `radius` of the origin, or Infinity if it never is. */
export function untilCircle(x: number, y: number, dx: number, dy: number, radius: number): number {
  const outside = x * x + y * y - radius * radius;
  if (outside <= 0) return 0;
  const closing = -(x * dx + y * dy);
  const square = dx * dx + dy * dy;
  const discriminant = closing * closing - square * outside;
  return closing <= 0 || discriminant < 0 ? Infinity : (closing - Math.sqrt(discriminant)) / square;
}

/** Moves a point to the nearest ground where a body of this radius can stand, if there is any that is `allowed`. */
export function moveToFreeGround(
  arena: ArenaData | null,
  at: Point,
  radius: number,
  allowed?: (at: Point) => boolean,
): boolean {
  at.x = clamp(at.x, FARTHEST);
  at.y = clamp(at.y, FARTHEST);
  const { x: wantedX, y: wantedY } = at;
  if (arena === null || !pushOut(arena, at, radius)) return true;
  const fits = (): boolean => isFree(arena, at.x, at.y, radius) && (!allowed || allowed(at));
  if (fits()) return true;
  const { x, y } = allowed ? { x: wantedX, y: wantedY } : at;
  for (
    let ring = THINNEST_OBSTACLE;
    ring < Math.min(FURTHEST_RING, arena.width + arena.height);
    ring += THINNEST_OBSTACLE
  ) {
    for (let heading = 0; heading < HEADINGS; heading += 8) {
      at.x = snap(x + headingX(heading) * ring);
      at.y = snap(y + headingY(heading) * ring);
      if (fits()) return true;
    }
  }
  at.x = x;
  at.y = y;
  return false;
}

/** Takes a point out of each thing that it overlaps, the shortest way, to wire precision; false if it overlapped none. */
function pushOut(arena: ArenaData, at: Point, radius: number): boolean {
  const { x, y } = at;
  for (const wall of arena.walls) {
    if (gapToWall(wall, at.x, at.y) >= radius) continue;
    const halfWidth = wall.width / 2 + radius;
    const halfHeight = wall.height / 2 + radius;
    if (halfWidth - Math.abs(at.x - wall.x) < halfHeight - Math.abs(at.y - wall.y)) {
      at.x = wall.x + (at.x < wall.x ? -halfWidth : halfWidth);
    } else {
      at.y = wall.y + (at.y < wall.y ? -halfHeight : halfHeight);
    }
  }
  for (const pillar of arena.pillars) {
    const reach = pillar.radius + radius;
    if (Math.abs(at.x - pillar.x) >= reach || gapToPillar(pillar, at.x, at.y) >= radius) continue;
    const distance = lengthOf(at.x - pillar.x, at.y - pillar.y);
    at.x = pillar.x + (distance === 0 ? reach : ((at.x - pillar.x) / distance) * reach);
    at.y = pillar.y + (distance === 0 ? 0 : ((at.y - pillar.y) / distance) * reach);
  }
  at.x = clamp(at.x, arena.width / 2 - radius);
  at.y = clamp(at.y, arena.height / 2 - radius);
  if (at.x === x && at.y === y) return false;
  at.x = snap(at.x);
  at.y = snap(at.y);
  return true;
}

function clamp(value: number, limit: number): number {
  return Math.max(-limit, Math.min(limit, value));
}

function untilEdge(from: number, by: number, limit: number): number {
  return by === 0 ? Infinity : Math.max(0, ((by > 0 ? limit : -limit) - from) / by);
}

function untilWall(wall: Wall, x: number, y: number, dx: number, dy: number, radius: number): number {
  // A body that rests in a wall's skin counts as on its face, so that it can leave or move along it.
  const gap = gapToWall(wall, x, y);
  const margin = gap < radius && gap >= radius - 2 * SKIN ? gap - 1e-9 : radius;
  const halfWidth = wall.width / 2 + margin;
  const halfHeight = wall.height / 2 + margin;
  const enters = Math.max(entry(x - wall.x, dx, halfWidth), entry(y - wall.y, dy, halfHeight));
  const leaves = -Math.max(entry(x - wall.x, -dx, halfWidth), entry(y - wall.y, -dy, halfHeight));
  return enters < leaves && leaves > 0 ? Math.max(0, enters) : Infinity;
}

/** When a point moving along one axis comes within `half` of the origin. */
function entry(from: number, by: number, half: number): number {
  if (by === 0) return Math.abs(from) < half ? -Infinity : Infinity;
  return ((by > 0 ? -half : half) - from) / by;
}
