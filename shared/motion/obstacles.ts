import { type ArenaData, boundsOf, type Obstacle, type Pillar, SKIN, type Wall } from "./arena.ts";
import { type Box, BoxTree, type Path } from "./box-tree.ts";
import { gapTo, untilObstacle } from "./obstacle.ts";

/** Open ground, for when something stands on it. */
export const OPEN_GROUND: ArenaData = {
  id: "",
  width: 4e6,
  height: 4e6,
  walls: [],
  pillars: [],
  regions: [],
};

/** The index of an arena as it was drawn. Every battle in it shares this, whatever its doors do. */
interface Ground {
  readonly arena: ArenaData;
  /** Its walls, then its pillars. */
  readonly shapes: readonly Obstacle[];
  readonly tree: BoxTree;
  readonly hasPolygons: boolean;
}

/** What is in the way in an arena as it stands. */
export class Obstacles {
  readonly ground: Ground;
  readonly open: ReadonlySet<string>;
  /** Pillars that come and go, and so are not in the index. */
  readonly more: readonly Pillar[];

  constructor(ground: Ground, open: ReadonlySet<string>, more: readonly Pillar[]) {
    this.ground = ground;
    this.open = open;
    this.more = more;
  }

  /** Those whose bounds touch a box, in the arena's order. */
  touching(box: Box): Obstacle[] {
    const { shapes, tree } = this.ground;
    const found: Obstacle[] = [];
    for (const item of tree.touching(box)) if (this.isShut(shapes[item]!)) found.push(shapes[item]!);
    for (const pillar of this.more) {
      const { x, y, radius } = pillar;
      if (Math.abs(x - box.x) <= radius + box.width / 2 && Math.abs(y - box.y) <= radius + box.height / 2)
        found.push(pillar);
    }
    return found;
  }

  /** Metres to the nearest, or `most` if none is nearer. */
  gap(x: number, y: number, most: number): number {
    const { shapes, tree } = this.ground;
    for (const pillar of this.more) {
      if (Math.abs(x - pillar.x) - pillar.radius < most) most = Math.min(most, gapTo(pillar, x, y));
    }
    return tree.nearest(x, y, most, (item) =>
      this.isShut(shapes[item]!) ? gapTo(shapes[item]!, x, y) : most,
    );
  }

  /** The share of a path, up to `most`, that a body covers before it meets one. */
  until(path: Path, radius: number, most: number): number {
    const { shapes, tree } = this.ground;
    for (const pillar of this.more) most = Math.min(most, untilObstacle(pillar, path, radius));
    return tree.first(path, radius + SKIN, most, (item) =>
      this.isShut(shapes[item]!) ? untilObstacle(shapes[item]!, path, radius) : most,
    );
  }

  isShut(shape: Obstacle): boolean {
    const { name } = shape as Wall;
    return name === undefined || !this.open.has(name);
  }
}

const known = new WeakMap<ArenaData, Obstacles>();

/** An arena is indexed when it is first asked about. */
export function obstaclesOf(arena: ArenaData): Obstacles {
  let obstacles = known.get(arena);
  if (!obstacles) {
    const shapes = [...arena.walls, ...arena.pillars];
    const hasPolygons = arena.walls.some(({ points }) => points);
    const ground = { arena, shapes, tree: new BoxTree(shapes.map(boundsOf)), hasPolygons };
    known.set(arena, (obstacles = new Obstacles(ground, new Set(), [])));
  }
  return obstacles;
}

/** The walls and pillars whose bounds touch a box, in the arena's order. It costs what is there. */
export function obstaclesIn(arena: ArenaData, box: Box): Obstacle[] {
  return obstaclesOf(arena).touching(box);
}

/**
 * An arena as it stands now: without the walls that are open, and with more pillars, such as props.
 * It shares the first one's index, and lists its own walls and pillars only if they are read.
 */
export function arenaWith(
  arena: ArenaData | null,
  open: readonly string[],
  more: readonly Pillar[] = [],
): ArenaData | null {
  if (open.length === 0 && more.length === 0) return arena;
  const before = obstaclesOf(arena ?? OPEN_GROUND);
  const opened = open.length === 0 ? before.open : new Set([...before.open, ...open]);
  const now = new Obstacles(before.ground, opened, [...before.more, ...more]);
  const { id, width, height, walls, pillars, regions } = before.ground.arena;
  let shut: readonly Wall[] | undefined;
  let standing: readonly Pillar[] | undefined;
  const changed: ArenaData = {
    id,
    width,
    height,
    get walls() {
      return (shut ??= walls.filter((wall) => now.isShut(wall)));
    },
    get pillars() {
      return (standing ??= [...pillars, ...now.more]);
    },
    regions,
  };
  known.set(changed, now);
  return changed;
}
