import { lengthOf } from "./angles.ts";
import { type Point, SKIN } from "./arena.ts";
import { BoxTree, type Path } from "./box-tree.ts";
import { untilTouching } from "./circle.ts";

/** Metres. A line that passes this near a corner meets it, so that none slips between two sides. */
const HAIR = 1e-7;

/** One side of a polygon: where it starts and ends, and the unit vector along it. Outside is to its left. */
export interface Side extends Point {
  readonly end: Point;
  readonly alongX: number;
  readonly alongY: number;
  readonly length: number;
}

const outlines = new WeakMap<readonly Point[], Outline>();

/** A polygon's sides, indexed so that a long coast costs what is near. Places are from the polygon's own origin. */
export class Outline {
  readonly sides: readonly Side[];
  private readonly tree: BoxTree;
  private readonly right: number;

  static of(points: readonly Point[]): Outline {
    let outline = outlines.get(points);
    if (!outline) outlines.set(points, (outline = new Outline(points)));
    return outline;
  }

  private constructor(points: readonly Point[]) {
    this.sides = points.map(({ x, y }, index) => {
      const end = points[(index + 1) % points.length]!;
      const length = lengthOf(end.x - x, end.y - y);
      return { x, y, end, alongX: (end.x - x) / length, alongY: (end.y - y) / length, length };
    });
    this.tree = new BoxTree(
      this.sides.map(({ x, y, end }) => ({
        x: (x + end.x) / 2,
        y: (y + end.y) / 2,
        width: Math.abs(end.x - x),
        height: Math.abs(end.y - y),
      })),
    );
    this.right = points.reduce((most, { x }) => Math.max(most, x), -Infinity);
  }

  holds(x: number, y: number): boolean {
    let inside = false;
    const half = Math.max(0, this.right - x) / 2;
    this.tree.each(x + half, y, half, 0, (index) => {
      const side = this.sides[index]!;
      if (side.y > y !== side.end.y > y && x < side.x + ((y - side.y) * side.alongX) / side.alongY)
        inside = !inside;
    });
    return inside;
  }

  /** Metres to the nearest side; negative inside. */
  gap(x: number, y: number): number {
    const distance = this.tree.nearest(x, y, Infinity, (index) => distanceTo(this.sides[index]!, x, y));
    return this.holds(x, y) ? -distance : distance;
  }

  /** The point that is `margin` outside the nearest bit of the outline. */
  exit(x: number, y: number, margin: number): Point {
    const gap = this.gap(x, y);
    const reach = Math.abs(gap);
    const side = this.tree
      .touching({ x, y, width: 2 * reach, height: 2 * reach })
      .map((index) => this.sides[index]!)
      .find((near) => distanceTo(near, x, y) <= reach)!;
    if (reach < HAIR) return { x: x + side.alongY * margin, y: y - side.alongX * margin };
    const along = nearestAlong(side, x, y);
    const footX = side.x + side.alongX * along;
    const footY = side.y + side.alongY * along;
    return { x: footX + ((x - footX) / gap) * margin, y: footY + ((y - footY) / gap) * margin };
  }

  /** The share of a path that a body covers before it meets the polygon, or Infinity. */
  until(path: Path, radius: number): number {
    const { x, y, dx, dy } = path;
    const gap = this.gap(x, y);
    if (gap < radius - 2 * SKIN) return 0;
    // A body that rests in the skin counts as on the face, so that it can leave or move along it.
    const margin = Math.max(0, Math.min(radius, gap - 1e-9));
    const share = this.tree.first(path, margin + 2 * SKIN, 1, (index) => {
      const side = this.sides[index]!;
      const atCorner = margin > 0 ? untilTouching(x - side.x, y - side.y, dx, dy, margin) : Infinity;
      return Math.min(atCorner, untilSide(side, path, margin));
    });
    return share < 1 ? share : Infinity;
  }

  /** The side by which a path first comes in, before a share `most` of it, and the share at which it does. */
  entrance(path: Path, most: number): { side: Side; share: number } | undefined {
    let entrance: { side: Side; share: number } | undefined;
    const { x, y, dx, dy } = path;
    const [width, height] = [Math.abs(dx) + 4 * SKIN, Math.abs(dy) + 4 * SKIN];
    for (const index of this.tree.touching({ x: x + dx / 2, y: y + dy / 2, width, height })) {
      const share = untilSide(this.sides[index]!, path, 0);
      if (share < (entrance?.share ?? most)) entrance = { side: this.sides[index]!, share };
    }
    return entrance;
  }

  /** Whether two of its sides cross. Sides that only touch do not. */
  isTangled(): boolean {
    const straddles = (line: Side, { x, y, end }: Side): boolean => {
      const [from, to] = [heightOver(line, x, y), heightOver(line, end.x, end.y)];
      return Math.min(from, to) < -SKIN / 10 && Math.max(from, to) > SKIN / 10;
    };
    return this.sides.some((side) => {
      const path = { x: side.x, y: side.y, dx: side.end.x - side.x, dy: side.end.y - side.y };
      const crosses = (other: Side): boolean => straddles(side, other) && straddles(other, side);
      return this.tree.first(path, 0, 1, (index) => (crosses(this.sides[index]!) ? 0 : 1)) === 0;
    });
  }
}

/** Metres from a side's line, outwards. */
export function heightOver(side: Side, x: number, y: number): number {
  return (x - side.x) * side.alongY - (y - side.y) * side.alongX;
}

function nearestAlong(side: Side, x: number, y: number): number {
  return Math.max(0, Math.min(side.length, (x - side.x) * side.alongX + (y - side.y) * side.alongY));
}

function distanceTo(side: Side, x: number, y: number): number {
  const along = nearestAlong(side, x, y);
  return lengthOf(x - side.x - side.alongX * along, y - side.y - side.alongY * along);
}

function untilSide(side: Side, { x, y, dx, dy }: Path, margin: number): number {
  const closing = dy * side.alongX - dx * side.alongY;
  const height = heightOver(side, x, y);
  if (closing <= 1e-12 || height < -2 * SKIN) return Infinity;
  const share = Math.max(0, (height - margin) / closing);
  const along = (x + dx * share - side.x) * side.alongX + (y + dy * share - side.y) * side.alongY;
  return along >= -HAIR && along <= side.length + HAIR ? share : Infinity;
}
