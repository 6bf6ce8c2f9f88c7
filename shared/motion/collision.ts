import { HEADINGS, headingX, headingY, lengthOf } from "./angles.ts";
import { type ArenaData, type Obstacle, type Point, SKIN, THINNEST_OBSTACLE } from "./arena.ts";
import { snap, toWire, WIRE_PER_METRE } from "./body.ts";
import { gapTo, LIFT, pushFrom } from "./obstacle.ts";
import { obstaclesIn, obstaclesOf } from "./obstacles.ts";
import { heightOver, Outline, type Side } from "./outline.ts";

/** Under half of the thinnest obstacle. */
const LONGEST_STEP = 0.24;
/** A body that is not clear after this many pushes is in a gap too narrow for it. */
const MOST_PUSHES = 4;
/** Metres. Overlaps that differ by less are the same. */
const SAME = 1e-9;
/** Metres from the origin. Even without an arena nothing is put further, so that no sum overflows. */
const FARTHEST = 1e6;
/** Metres: the furthest that free ground is looked for. */
const FURTHEST_RING = 1200;

/** Centimetres: more than a leeway can lose by rounding its two points and its width. */
const ROUNDING = 3;

/** Metres from a point to the nearest wall, pillar or edge, or `most` if none is nearer; negative inside one. */
export function clearance(arena: ArenaData, x: number, y: number, most = Infinity): number {
  const toEdge = Math.min(arena.width / 2 - Math.abs(x), arena.height / 2 - Math.abs(y));
  return obstaclesOf(arena).gap(x, y, Math.min(most, toEdge));
}

/** Whether a body of this radius can stand at a point. */
export function isFree(arena: ArenaData | null, x: number, y: number, radius: number): boolean {
  return arena === null || clearance(arena, x, y, radius) >= radius - SKIN;
}

/** Remembers a patch of open ground, so that most steps need look at no obstacle. */
export class Leeway {
  private arena: ArenaData | null = null;
  /** In whole centimetres, which V8 keeps in place. */
  private x = 0;
  private y = 0;
  private open = 0;

  /** True only if there is nothing within `reach` of the point. */
  allows(arena: ArenaData, at: Point, reach: number): boolean {
    const x = toWire(at.x) | 0;
    const y = toWire(at.y) | 0;
    const needed = reach * WIRE_PER_METRE;
    if (arena === this.arena && Math.abs(x - this.x) + Math.abs(y - this.y) + needed < this.open) return true;
    this.arena = arena;
    this.x = x;
    this.y = y;
    this.open = (toWire(clearance(arena, at.x, at.y) - 2 * SKIN) - ROUNDING) | 0;
    return needed < this.open;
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
  // A polygon may be thinner than a step, which a wider body cannot take far enough to cross it.
  const slight = radius <= LONGEST_STEP + SKIN && obstaclesOf(arena).ground.hasPolygons;
  for (let step = 0; step < taken; step++) {
    const { x, y } = at;
    at.x = snap(x + partOf(dx, step, steps));
    at.y = snap(y + partOf(dy, step, steps));
    if (slight) deflect(arena, x, y, at);
    if (
      (pushOut(arena, at, radius) && !isFree(arena, at.x, at.y, radius)) ||
      (slight && deflect(arena, x, y, at))
    ) {
      // Pushed out of one obstacle into another: the gap is too narrow.
      at.x = x;
      at.y = y;
      return;
    }
  }
}

/** If a step from x, y goes in through the side of a polygon, ends it outside that side; false if it does not. */
function deflect(arena: ArenaData, x: number, y: number, at: Point): boolean {
  let first: { side: Side; share: number; wall: Point } | undefined;
  for (const wall of obstaclesIn(arena, { x, y, width: 4 * LONGEST_STEP, height: 4 * LONGEST_STEP })) {
    if ("radius" in wall || !wall.points) continue;
    const step = { x: x - wall.x, y: y - wall.y, dx: at.x - x, dy: at.y - y };
    const entrance = Outline.of(wall.points).entrance(step, first?.share ?? 1);
    if (entrance) first = { ...entrance, wall };
  }
  if (!first) return false;
  const { side, wall } = first;
  const depth = LIFT - heightOver(side, at.x - wall.x, at.y - wall.y);
  at.x = snap(at.x + side.alongY * depth);
  at.y = snap(at.y - side.alongX * depth);
  return true;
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
  const free = Math.min(
    1,
    untilEdge(x, dx, arena.width / 2 - radius),
    untilEdge(y, dy, arena.height / 2 - radius),
  );
  return obstaclesOf(arena).until({ x, y, dx, dy }, radius, free);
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
  const x = clamp(wantedX, arena.width / 2 - radius);
  const y = clamp(wantedY, arena.height / 2 - radius);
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
  for (let pushes = 0; pushes < MOST_PUSHES; pushes++) {
    const shape = deepest(arena, at, radius);
    if (!shape) break;
    pushFrom(shape, at, radius);
  }
  at.x = clamp(at.x, arena.width / 2 - radius);
  at.y = clamp(at.y, arena.height / 2 - radius);
  if (at.x === x && at.y === y) return false;
  at.x = snap(at.x);
  at.y = snap(at.y);
  return true;
}

/**
 * What a body is furthest inside. Of walls with one face, that is the one that it is sliding along and not the next,
 * whose corner would catch it.
 */
function deepest(arena: ArenaData, { x, y }: Point, radius: number): Obstacle | undefined {
  let found: Obstacle | undefined;
  let least = radius;
  for (const shape of obstaclesIn(arena, { x, y, width: 2 * radius, height: 2 * radius })) {
    const gap = gapTo(shape, x, y);
    if (gap < least - SAME || (found && gap < least + SAME && overlap(shape, x, y) > overlap(found, x, y))) {
      found = shape;
      least = gap;
    }
  }
  return found;
}

/** Metres inside a rectangle along both axes together. */
function overlap(shape: Obstacle, x: number, y: number): number {
  if ("radius" in shape) return 0;
  return (shape.width + shape.height) / 2 - Math.abs(x - shape.x) - Math.abs(y - shape.y);
}

function clamp(value: number, limit: number): number {
  return Math.max(-limit, Math.min(limit, value));
}

function untilEdge(from: number, by: number, limit: number): number {
  return by === 0 ? Infinity : Math.max(0, ((by > 0 ? limit : -limit) - from) / by);
}
