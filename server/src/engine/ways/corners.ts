// The places at which a shortest way can turn: just off the corners that stick out.
import {
  type ArenaData,
  type Box,
  clearance,
  cosine,
  lengthOf,
  type Obstacle,
  obstaclesIn,
  type Pillar,
  type Point,
  sine,
  sweep,
  type Wall,
} from "../../../../shared/motion/index.ts";

/** Routes keep this much further from things than a body needs, where there is room. */
export const ELBOW_ROOM = 0.06;
/** Metres that a route may overlap things, so that a gap as wide as the body is a way despite rounding. */
const GRAZE = 0.004;
/** Metres that the ring of corners round a pillar may stand off it. */
const BULGE = 0.1;
const FEWEST_SIDES = 12;
const MOST_SIDES = 128;
/** The cosine of the sharpest bend of a polygon that one corner goes round. */
const GENTLE = 0.7;

/** A place on an outline, and the way off it for each metre of margin. */
interface Corner extends Point {
  readonly outX: number;
  readonly outY: number;
  readonly square?: true;
}

export function girthOf(radius: number): number {
  return Math.max(0, radius - GRAZE);
}

/** Whether a route may lead straight from one point to another. */
export function passes(arena: ArenaData, from: Point, to: Point, radius: number): boolean {
  return sweep(arena, from.x, from.y, to.x - from.x, to.y - from.y, girthOf(radius)) >= 1 - 1e-9;
}

/** Metres from an obstacle within which it has a say in the corners for a body. */
export function influenceOn(radius: number): number {
  return 1.5 * radius + 0.5;
}

export function holds(box: Box, { x, y }: Point, beyond = 0): boolean {
  return Math.abs(x - box.x) <= box.width / 2 + beyond && Math.abs(y - box.y) <= box.height / 2 + beyond;
}

/** About how many corners a shape has in a box. */
export function weightOf(shape: Obstacle, box: Box): number {
  if ("radius" in shape) return FEWEST_SIDES;
  if (!shape.points) return 4;
  return shape.points.filter(({ x, y }) => holds(box, { x: x + shape.x, y: y + shape.y })).length;
}

export function cornersIn(arena: ArenaData, box: Box, radius: number): Point[] {
  const reach = influenceOn(radius);
  const margins = radius > ELBOW_ROOM ? [radius + ELBOW_ROOM, radius] : [radius + ELBOW_ROOM];
  const fits = (x: number, y: number): boolean => clearance(arena, x, y, radius) >= girthOf(radius);
  const found: Point[] = [];
  const around = { ...box, width: box.width + 2 * reach, height: box.height + 2 * reach };
  for (const corner of obstaclesIn(arena, around).flatMap((shape) => cornersOf(shape, around))) {
    for (const margin of margins) {
      const x = corner.x + corner.outX * margin;
      const y = corner.y + corner.outY * margin;
      if (!holds(box, { x, y }, ELBOW_ROOM + BULGE + radius / 10)) break;
      // Where rectangles make one flat face, there is no way round their corners.
      const back = 2 * ELBOW_ROOM;
      if (corner.square && !(fits(x - corner.outX * back, y) && fits(x, y - corner.outY * back))) continue;
      if (!fits(x, y)) continue;
      // A way within the box may have to turn here, though the corner's spare room lies just outside it.
      const inside = { x: clamp(x, box.x, box.width), y: clamp(y, box.y, box.height) };
      if (holds(box, { x, y }) || fits(inside.x, inside.y)) found.push(inside);
      break;
    }
  }
  return found;
}

function clamp(value: number, middle: number, size: number): number {
  return Math.max(middle - size / 2, Math.min(middle + size / 2, value));
}

function cornersOf(shape: Obstacle, box: Box): Corner[] {
  const all = "radius" in shape ? ofPillar(shape) : shape.points ? ofPolygon(shape, box) : ofRectangle(shape);
  return all.filter((corner) => holds(box, corner));
}

function ofRectangle({ x, y, width, height }: Wall): Corner[] {
  return [1, -1, -1, 1].map((outX, nth) => {
    const outY = nth < 2 ? 1 : -1;
    return { x: x + (outX * width) / 2, y: y + (outY * height) / 2, outX, outY, square: true };
  });
}

function ofPillar({ x, y, radius }: Pillar): Corner[] {
  const needed = Math.ceil(Math.PI * Math.sqrt(radius / (2 * BULGE)));
  const sides = Math.max(FEWEST_SIDES, Math.min(MOST_SIDES, needed));
  // The sides touch the circle, so the corners stand a little outside it.
  const reach = 1 / cosine(0.5 / sides);
  return Array.from({ length: sides }, (_, nth) => {
    const [outX, outY] = [cosine(nth / sides) * reach, sine(nth / sides) * reach];
    return { x: x + outX * radius, y: y + outY * radius, outX, outY };
  });
}

function ofPolygon({ x, y, points = [] }: Wall, box: Box): Corner[] {
  return points.flatMap((point, nth) => {
    const at = { x: x + point.x, y: y + point.y };
    if (!holds(box, at)) return [];
    const before = outwards(points.at(nth - 1)!, point);
    const after = outwards(point, points[(nth + 1) % points.length]!);
    return before.x * after.y - before.y * after.x > 0 ? roundBend(at, before, after) : [];
  });
}

/** Corners on the tangents of the arc from one side's normal to the next one's. */
function roundBend(at: Point, before: Point, after: Point): Corner[] {
  const dot = before.x * after.x + before.y * after.y;
  if (dot >= GENTLE)
    return [{ ...at, outX: (before.x + after.x) / (1 + dot), outY: (before.y + after.y) / (1 + dot) }];
  const middle = outwards(before, after);
  return [...roundBend(at, before, middle), ...roundBend(at, middle, after)];
}

/** The unit normal on the left of a side, which is outside. */
function outwards(from: Point, to: Point): Point {
  const length = lengthOf(to.x - from.x, to.y - from.y);
  return { x: (to.y - from.y) / length, y: (from.x - to.x) / length };
}
