import {
  type ArenaData,
  cosine,
  type Pillar,
  type Point,
  sine,
  sweep,
  type Wall,
} from "../../../../shared/motion/index.ts";

/** Routes keep this much further from things than a body needs, so that rounding never blocks one. */
export const ELBOW_ROOM = 0.06;
const PILLAR_SIDES = 12;

/** A wall or a pillar as a body of one size meets it: a ring of corners to walk round. */
export class Obstacle {
  readonly corners: readonly Point[];
  private readonly radius: number;
  private readonly centre: Point;
  private readonly halfWidth: number;
  private readonly halfHeight: number;
  /** An endless arena with nothing else in it, so that the rule for what blocks is collision's own. */
  private readonly alone: ArenaData;

  constructor(shape: Wall | Pillar, radius: number) {
    const round = "radius" in shape;
    const margin = radius + ELBOW_ROOM;
    const { x, y } = shape;
    this.radius = radius;
    this.centre = { x, y };
    this.halfWidth = (round ? shape.radius : shape.width / 2) + margin;
    this.halfHeight = (round ? shape.radius : shape.height / 2) + margin;
    const [walls, pillars] = round ? [[], [shape]] : [[shape], []];
    this.alone = { id: "", width: Infinity, height: Infinity, walls, pillars, regions: [] };
    this.corners = (round ? AROUND_A_CIRCLE : AROUND_A_SQUARE).map((corner) => ({
      x: x + corner.x * this.halfWidth,
      y: y + corner.y * this.halfHeight,
    }));
  }

  blocks(from: Point, to: Point): boolean {
    const dx = to.x - from.x;
    const dy = to.y - from.y;
    if (Math.abs(from.x + dx / 2 - this.centre.x) > this.halfWidth + Math.abs(dx) / 2) return false;
    if (Math.abs(from.y + dy / 2 - this.centre.y) > this.halfHeight + Math.abs(dy) / 2) return false;
    return sweep(this.alone, from.x, from.y, dx, dy, this.radius) < 1;
  }

  /** The corners that a shortest way from a point can turn at: its outline's ends, or all from inside the ring. */
  turnsFrom(from: Point): readonly Point[] {
    const { corners } = this;
    const ends = corners.filter(
      (corner, i) =>
        side(from, corner, corners.at(i - 1)!) * side(from, corner, corners.at(i + 1 - corners.length)!) >= 0,
    );
    return ends.length > 0 ? ends : corners;
  }
}

const AROUND_A_SQUARE: readonly Point[] = [
  { x: 1, y: 1 },
  { x: -1, y: 1 },
  { x: -1, y: -1 },
  { x: 1, y: -1 },
];

const AROUND_A_CIRCLE: readonly Point[] = Array.from({ length: PILLAR_SIDES }, (_, i) => {
  // The sides touch the circle, so the corners stand a little outside it.
  const reach = 1 / cosine(0.5 / PILLAR_SIDES);
  return { x: cosine(i / PILLAR_SIDES) * reach, y: sine(i / PILLAR_SIDES) * reach };
});

/** Its sign says on which side of the line from `a` to `b` a point is. */
function side(a: Point, b: Point, point: Point): number {
  return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

const cache = new WeakMap<ArenaData, Map<number, readonly Obstacle[]>>();

/** Worked out once for each arena and size of body, and shared by every battle in that arena. */
export function obstaclesOf(arena: ArenaData, radius: number): readonly Obstacle[] {
  let bySize = cache.get(arena);
  if (!bySize) cache.set(arena, (bySize = new Map()));
  let obstacles = bySize.get(radius);
  if (!obstacles) {
    obstacles = [...arena.walls, ...arena.pillars].map((shape) => new Obstacle(shape, radius));
    bySize.set(radius, obstacles);
  }
  return obstacles;
}
