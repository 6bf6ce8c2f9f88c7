// The shapes that a pack writes for walls and regions, as the rectangles, circles and polygons that the rules know.
import { z } from "zod";
import {
  cosine,
  type Obstacle,
  type Point,
  sine,
  THINNEST_OBSTACLE,
  type Wall,
} from "../../../../shared/motion/index.ts";
import { Outline } from "../../../../shared/motion/outline.ts";

export const ARENA_LIMITS = {
  /** Metres along a side. */
  side: 10_000,
  /** Walls, pillars and regions, with tiles joined into rectangles. */
  shapes: 200_000,
  /** Of one polygon. */
  corners: 10_000,
  /** Of one grid of tiles. */
  cells: 2048 * 2048,
} as const;

/** Metres that the polygon for an ellipse may fall short of it. */
const ROUNDNESS = 0.02;
const MOST_SIDES = 128;

const coordinate = z.number().min(-1e6).max(1e6);
const length = z.number().positive().max(1e6);

export const figureFields = {
  x: coordinate.optional().describe("The centre's x; for `points`, what they are measured from."),
  y: coordinate.optional().describe("The centre's y."),
  width: length.optional().describe("Metres along x, for a rectangle or an ellipse."),
  height: length.optional().describe("Metres along y."),
  radius: length.optional().describe("Metres, for a circle."),
  ellipse: z.boolean().optional().describe("It is the ellipse within `width` and `height`."),
  points: z
    .array(z.tuple([coordinate, coordinate]))
    .min(3)
    .max(ARENA_LIMITS.corners)
    .optional()
    .describe("A polygon's corners, each `[x, y]`. It may be concave."),
  angle: z.number().optional().describe("Degrees that it is turned about `x`, `y`, clockwise on the screen."),
};

export type Figure = z.output<z.ZodObject<typeof figureFields>>;

/** The shape, or what is wrong with it. A `solid` one that is too thin for a rectangle or a circle is a polygon. */
export function shapeOf(figure: Figure, solid: boolean, mayBeCircle = true): Obstacle | string {
  const { x = 0, y = 0, radius, points, angle = 0 } = figure;
  const sized = figure.width !== undefined || figure.height !== undefined;
  const [width, height] = radius === undefined ? [figure.width, figure.height] : [2 * radius, 2 * radius];
  const ways = Number(sized) + Number(radius !== undefined) + Number(points !== undefined);
  if (points && ways === 1)
    return polygon(
      { x, y },
      points.map(([across, down]) => ({ x: across, y: down })),
      angle,
    );
  if (ways !== 1 || width === undefined || height === undefined)
    return "it has either a `radius`, or a `width` and a `height`, or `points`";
  if (figure.x === undefined || figure.y === undefined) return "it needs an `x` and a `y`";
  const thick = !solid || Math.min(width, height) >= THINNEST_OBSTACLE;
  if (figure.ellipse || radius !== undefined) {
    if (width === height && thick && mayBeCircle) return { x, y, radius: width / 2 };
    return polygon({ x, y }, ellipse(width / 2, height / 2), angle);
  }
  if (thick && angle % 180 === 0) return { x, y, width, height };
  if (thick && angle % 90 === 0) return { x, y, width: height, height: width };
  const corners = [-1, 1, 1, -1].map((side, i) => ({
    x: (side * width) / 2,
    y: i < 2 ? -height / 2 : height / 2,
  }));
  return polygon({ x, y }, corners, angle);
}

function ellipse(across: number, down: number): Point[] {
  const needed = Math.PI * Math.sqrt(Math.max(across, down) / (2 * ROUNDNESS));
  const sides = Math.min(MOST_SIDES, 4 * Math.max(2, Math.ceil(needed / 4)));
  return Array.from({ length: sides }, (_, i) => ({
    x: cosine(i / sides) * across,
    y: sine(i / sides) * down,
  }));
}

function polygon(origin: Point, written: readonly Point[], angle: number): Wall | string {
  const [cos, sin] = [cosine(angle / 360), sine(angle / 360)];
  // In whole millimetres, which keep a catalog short, and which make a corner of two polygons the same point.
  const corners = written
    .map(({ x, y }) => ({
      x: Math.round((origin.x + x * cos - y * sin) * 1000),
      y: Math.round((origin.y + x * sin + y * cos) * 1000),
    }))
    .filter(({ x, y }, i, all) => x !== all.at(i - 1)!.x || y !== all.at(i - 1)!.y);
  const area = corners.reduce(
    (sum, { x, y }, i) => sum + (corners.at(i - 1)!.x - x) * (corners.at(i - 1)!.y + y),
    0,
  );
  if (area < 0) corners.reverse();
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const points = corners.map((corner) => ({ x: (corner.x - x) / 1000, y: (corner.y - y) / 1000 }));
  if (Outline.of(points).isTangled()) return "its outline crosses itself";
  if (area === 0) return "it covers no ground";
  return { x: x / 1000, y: y / 1000, width: (right - left) / 1000, height: (bottom - top) / 1000, points };
}

/** Places on the ground, each written `[x, y]`. */
export function pathField(): z.ZodType<readonly Point[], [number, number][]> {
  return z.array(z.tuple([z.number(), z.number()]).transform(([x, y]) => ({ x, y }))).min(1);
}
