import {
  type ArenaData,
  boundsOf,
  type Box,
  type Obstacle,
  type Point,
} from "../../../../shared/motion/index.ts";
import { cornersIn, weightOf } from "./corners.ts";

/** A cell with more corners than this is halved, unless it is already this few metres long. */
const MOST_CORNERS = 64;
const SHORTEST = 3;
/** Off the middle, so that borders do not lie along the faces of tiles. */
const CUT = 0.4937;

export interface Bounds {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** How a cell differs from the same one of the arena as it was drawn. */
interface Variation {
  readonly drawn: Cell;
  /** Metres within which an open door or a prop counts. */
  readonly reach: number;
}

/**
 * A rectangle of ground, halved on demand until each part has few corners. The cells of an arena with its doors
 * shut are shared by all battles; a battle has its own only where something is different.
 */
export class Cell {
  readonly arena: ArenaData;
  readonly bounds: Bounds;
  readonly variation: Variation | null;
  /** What stands in it; for a variation, what is different. */
  private readonly shapes: readonly Obstacle[];
  private readonly box: Box;
  private readonly corners = new Map<number, readonly Point[]>();
  private halves: readonly Cell[] | null = null;
  private weight = -1;

  constructor(
    arena: ArenaData,
    bounds: Bounds,
    shapes: readonly Obstacle[],
    variation: Variation | null = null,
  ) {
    const { left, top, right, bottom } = bounds;
    this.arena = arena;
    this.bounds = bounds;
    this.shapes = shapes;
    this.variation = variation;
    this.box = { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
  }

  /** The same ground in an arena that has these changes, which is this very cell if none is near. */
  varied(arena: ArenaData, all: readonly Obstacle[], reach: number): Cell {
    const changes = touching(all, this.bounds, reach);
    return changes.length === 0 ? this : new Cell(arena, this.bounds, changes, { drawn: this, reach });
  }

  cornersFor(radius: number): readonly Point[] {
    let corners = this.corners.get(radius);
    if (!corners) this.corners.set(radius, (corners = cornersIn(this.arena, this.box, radius)));
    return corners;
  }

  leafAt(point: Point): Cell {
    if (this.isLeaf()) return this;
    const [first, second] = this.halve();
    return (point.x <= first!.bounds.right && point.y <= first!.bounds.bottom ? first : second)!.leafAt(
      point,
    );
  }

  /** Adds to `found` the undivided cells that overlap or touch a rectangle. */
  leavesAt(other: Bounds, found: Cell[] = []): Cell[] {
    const { left, top, right, bottom } = this.bounds;
    if (other.right < left || other.left > right || other.bottom < top || other.top > bottom) return found;
    if (this.isLeaf()) found.push(this);
    else for (const half of this.halve()) half.leavesAt(other, found);
    return found;
  }

  private isLeaf(): boolean {
    return Math.max(this.box.width, this.box.height) <= SHORTEST || this.weigh() <= MOST_CORNERS;
  }

  /** About how many corners it has, counted only until they are too many. */
  private weigh(): number {
    if (this.weight >= 0) return this.weight;
    const { variation, box } = this;
    // Doors are counted with the arena as it was drawn.
    const shapes = variation ? this.shapes.filter((change) => "radius" in change) : this.shapes;
    this.weight = variation?.drawn.weigh() ?? 0;
    for (const shape of shapes) if ((this.weight += weightOf(shape, box)) > MOST_CORNERS) break;
    return this.weight;
  }

  private halve(): readonly Cell[] {
    if (this.halves) return this.halves;
    const { arena, bounds, box, variation } = this;
    if (variation) {
      const { drawn, reach } = variation;
      return (this.halves = drawn.halve().map((half) => half.varied(arena, this.shapes, reach)));
    }
    const x = bounds.left + box.width * CUT;
    const y = bounds.top + box.height * CUT;
    const cuts = box.width >= box.height ? [{ right: x }, { left: x }] : [{ bottom: y }, { top: y }];
    return (this.halves = cuts.map((cut) => {
      const half = { ...bounds, ...cut };
      return new Cell(arena, half, touching(this.shapes, half, 0));
    }));
  }
}

function touching(
  shapes: readonly Obstacle[],
  { left, top, right, bottom }: Bounds,
  reach: number,
): Obstacle[] {
  return shapes.filter((shape) => {
    const { x, y, width, height } = boundsOf(shape);
    return (
      Math.max(left - x, x - right) <= width / 2 + reach &&
      Math.max(top - y, y - bottom) <= height / 2 + reach
    );
  });
}
