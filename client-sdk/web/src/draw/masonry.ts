// Walls that join others, as a map's do, and polygons: drawn as one low mass of rock, edged only where it meets the floor.
import { type ArenaData, obstaclesIn, type Point } from "../../../src/index.ts";
import type { Bounds } from "./floor.ts";
import { INK, LIFT, noise, type Pen, TILT } from "./paint.ts";

export type Wall = ArenaData["walls"][number];
type Stretch = [from: number, to: number];

/** How a rectangle lies among the others. */
interface Joints {
  /** It only covers a seam between others. */
  readonly hidden: boolean;
  readonly alone: boolean;
  /** The stretches of each side that face open ground. */
  readonly bare: Record<keyof Bounds, Stretch[]>;
}

/** Metres. Low enough that whoever stands behind it is seen. */
export const MASONRY = 1.15;
const RISE = MASONRY * LIFT;
const RIM = 0.4;
const HAIR = 0.02;
const BRICK = 1.3;
const TORCH_GAP = 7;
const [ROCK, COPING, EDGE] = ["#221c2b", "#4e465b", "#6d6380"];

export const boundsOf = ({ x, y, width, height }: Wall): Bounds => ({
  left: x - width / 2,
  right: x + width / 2,
  top: y - height / 2,
  bottom: y + height / 2,
});

export const boxOf = ({ left, top, right, bottom }: Bounds, margin = 0): Wall => ({
  x: (left + right) / 2,
  y: (top + bottom) / 2,
  width: right - left + 2 * margin,
  height: bottom - top + 2 * margin,
});

const joints = new WeakMap<Wall, Joints>();

export function jointsOf(arena: ArenaData, wall: Wall): Joints {
  if (joints.has(wall)) return joints.get(wall)!;
  const { left, right, top, bottom } = boundsOf(wall);
  const others = obstaclesIn(arena, boxOf(boundsOf(wall), HAIR)).filter(
    (other): other is Wall => other !== wall && "width" in other && !other.points,
  );
  const covers = (other: Wall, x: number, y: number): boolean =>
    other.width * other.height > wall.width * wall.height &&
    (other.name === undefined || other.name === wall.name) &&
    Math.abs(x - other.x) < other.width / 2 &&
    Math.abs(y - other.y) < other.height / 2;
  const corners = [left + HAIR, right - HAIR].flatMap((x) =>
    [top + HAIR, bottom - HAIR].map((y) => ({ x, y })),
  );
  const solid = others.filter(({ name }) => name === undefined).map(boundsOf);
  // What lies against the arena's edge faces nothing.
  const across = (y: number): Stretch[] =>
    Math.abs(y) > arena.height / 2
      ? []
      : without(
          [left, right],
          solid.filter((box) => box.top < y && y < box.bottom).map((box) => [box.left, box.right]),
        );
  const down = (x: number): Stretch[] =>
    Math.abs(x) > arena.width / 2
      ? []
      : without(
          [top, bottom],
          solid.filter((box) => box.left < x && x < box.right).map((box) => [box.top, box.bottom]),
        );
  const found = {
    hidden:
      Math.min(wall.width, wall.height) <= 0.5 &&
      corners.every(({ x, y }) => others.some((other) => covers(other, x, y))),
    alone: solid.length === 0 && Math.min(wall.width, wall.height) < 3,
    bare: {
      top: across(top - HAIR),
      bottom: across(bottom + HAIR),
      left: down(left - HAIR),
      right: down(right + HAIR),
    },
  };
  joints.set(wall, found);
  return found;
}

function without([from, to]: Stretch, covered: Stretch[]): Stretch[] {
  const rest: Stretch[] = [];
  for (const [start, end] of [...covered.sort((a, b) => a[0] - b[0]), [to, to] as Stretch]) {
    if (Math.min(start, to) - from > HAIR) rest.push([from, Math.min(start, to)]);
    from = Math.max(from, end);
  }
  return rest;
}

/** Where torches hang on the face of a wall, within a stretch of it. */
export function torchesOn(arena: ArenaData, wall: Wall, { left, right }: Bounds): Point[] {
  if (wall.points || wall.name !== undefined) return [];
  const { alone, hidden, bare } = jointsOf(arena, wall);
  return (alone || hidden ? [] : bare.bottom).flatMap(([from, to]) => {
    const count = Math.floor((to - from) / TORCH_GAP + 0.3);
    const xs = Array.from({ length: count }, (_, nth) => from + ((nth + 0.5) * (to - from)) / count);
    return xs.filter((x) => x > left && x < right).map((x) => ({ x, y: wall.y + wall.height / 2 }));
  });
}

/** The face of a wall from `left` to `right`. The pen is upright. */
export function drawBricks(pen: Pen, [left, right]: Stretch, foot: number, tall: number, view: Bounds): void {
  const rise = tall * LIFT;
  pen.fillStyle = "#1c1722";
  pen.fillRect(left, foot - rise, right - left, rise);
  const courses = Math.max(1, Math.round(tall / 0.6));
  const end = Math.min(right, view.right);
  for (let course = 0; course < courses; course++) {
    const first = Math.floor(Math.max(left, view.left) / BRICK) - 1;
    for (let brick = first; brick * BRICK < end; brick++) {
      const from = Math.max(left, (brick + (course & 1) / 2) * BRICK);
      const to = Math.min(right, (brick + 1 + (course & 1) / 2) * BRICK);
      if (to - from < 0.1) continue;
      pen.fillStyle = `hsl(268 12% ${25 - course * 1.6 + noise(brick, course) * 6}%)`;
      pen.fillRect(
        from + 0.025,
        foot - rise + (course * rise) / courses + 0.03,
        to - from - 0.05,
        rise / courses - 0.05,
      );
    }
  }
}

/** The faces and the top of a rectangle. The pen is upright. */
export function drawMass(pen: Pen, wall: Wall, { bare }: Joints, view: Bounds): void {
  const { left, right, top, bottom } = boundsOf(wall);
  for (const stretch of bare.bottom) drawBricks(pen, stretch, bottom * TILT, MASONRY, view);
  const cover = (x: number, y: number, width: number, height: number): void =>
    pen.fillRect(x - HAIR, y * TILT - RISE - HAIR, width + 2 * HAIR, height * TILT + 2 * HAIR);
  pen.fillStyle = ROCK;
  cover(left, top, wall.width, wall.height);
  for (const [color, rim] of [
    [COPING, RIM],
    [EDGE, 0.06],
  ] as const) {
    pen.fillStyle = color;
    for (const [from, to] of bare.top) cover(from, top, to - from, rim);
    for (const [from, to] of bare.bottom) cover(from, bottom - rim, to - from, rim);
    for (const [from, to] of bare.left) cover(left, from, rim, to - from);
    for (const [from, to] of bare.right) cover(right - rim, from, rim, to - from);
  }
}

/** A polygon with upright sides, of rock unless it has other colours. The pen is upright. */
export function drawPrism(
  pen: Pen,
  { x, y, points = [] }: Wall,
  rise = RISE,
  [top, rim] = [ROCK, COPING],
): void {
  pen.lineWidth = 0.05;
  pen.lineJoin = "round";
  points.forEach((from, index) => {
    const to = points[(index + 1) % points.length]!;
    // The corners run clockwise, so a side that runs left faces the viewer.
    if (to.x >= from.x) return;
    pen.beginPath();
    for (const [end, up] of [
      [from, 0],
      [to, 0],
      [to, rise],
      [from, rise],
    ] as const)
      pen.lineTo(x + end.x, (y + end.y) * TILT - up);
    const slant = (to.y - from.y) / Math.hypot(to.x - from.x, to.y - from.y);
    pen.fillStyle = pen.strokeStyle = `hsl(268 12% ${24 - slant * 7}%)`;
    pen.fill();
    pen.stroke();
  });
  pen.beginPath();
  for (const corner of points) pen.lineTo(x + corner.x, (y + corner.y) * TILT - rise);
  pen.closePath();
  pen.fillStyle = top;
  pen.fill();
  pen.save();
  pen.clip();
  pen.lineWidth = 2 * RIM;
  pen.strokeStyle = rim;
  pen.stroke();
  pen.restore();
  pen.strokeStyle = INK;
  pen.stroke();
}
