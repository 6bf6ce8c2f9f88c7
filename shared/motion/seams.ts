import { lengthOf } from "./angles.ts";
import { type ArenaData, boundsOf, type Pillar, THINNEST_OBSTACLE, type Wall } from "./arena.ts";
import { BoxTree } from "./box-tree.ts";

const TOUCHING = 1e-6;
/** The pairs of touching or overlapping obstacles that are looked at: so many, and so many more for each obstacle. */
const MOST_PAIRS = 300_000;
const PAIRS_EACH = 16;
const BETWEEN_PAUSES = 1024;

/**
 * The walls, and more that lie over the seams where two obstacles only just touch, or one and the arena's edge. A line
 * exactly through a seam is inside neither, so a shot or a unit with no radius would pass there. Polygons need none,
 * since a line that touches one is stopped. Null if there are too many pairs.
 */
export function* withSeams(arena: Omit<ArenaData, "id" | "regions">): Generator<void, Wall[] | null> {
  const { width, height, walls, pillars } = arena;
  const edges = [-1, 1].flatMap((side): Wall[] => [
    { x: side * (width / 2 + 1), y: 0, width: 2, height },
    { x: 0, y: side * (height / 2 + 1), width, height: 2 },
  ]);
  const shapes = [...edges, ...walls.filter(({ points }) => !points), ...pillars];
  const tree = new BoxTree(shapes.map(boundsOf));
  yield;
  const seams: Wall[] = [];
  let pairs = MOST_PAIRS + PAIRS_EACH * shapes.length;
  for (let index = edges.length; index < shapes.length; index++) {
    const shape = shapes[index]!;
    const near = tree.touching(boundsOf(shape));
    if ((pairs -= near.length) < 0) return null;
    for (const earlier of near) {
      if (earlier >= index) break;
      const other = shapes[earlier]!;
      const seam = "radius" in shape ? against(shape, other) : between(shape, other as Wall);
      if (seam) seams.push(seam);
    }
    if (index % BETWEEN_PAUSES === 0) yield;
  }
  // Where four tiles meet, their corners are inside the seams of their sides.
  const lines = new BoxTree(seams.filter((seam) => !isPoint(seam)));
  yield;
  const all = [...walls];
  for (const [index, seam] of seams.entries()) {
    if (!isPoint(seam) || lines.touching(seam).length === 0) all.push(thickened(seam));
    if (index % BETWEEN_PAUSES === 0) yield;
  }
  return all;
}

/** The line or the point that two walls share. A door takes its seams with it when it opens. */
function between(a: Wall, b: Wall): Wall | undefined {
  const left = Math.max(a.x - a.width / 2, b.x - b.width / 2);
  const right = Math.min(a.x + a.width / 2, b.x + b.width / 2);
  const top = Math.max(a.y - a.height / 2, b.y - b.height / 2);
  const bottom = Math.min(a.y + a.height / 2, b.y + b.height / 2);
  if (Math.abs(Math.min(right - left, bottom - top)) > TOUCHING) return undefined;
  const seam = { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
  return named(a.name ?? b.name, seam);
}

/** The point at which a pillar touches something. */
function against({ x, y, radius }: Pillar, other: Wall | Pillar): Wall | undefined {
  const round = "radius" in other;
  const dx = round
    ? other.x - x
    : Math.max(other.x - other.width / 2, Math.min(other.x + other.width / 2, x)) - x;
  const dy = round
    ? other.y - y
    : Math.max(other.y - other.height / 2, Math.min(other.y + other.height / 2, y)) - y;
  const distance = lengthOf(dx, dy);
  if (Math.abs(distance - radius - (round ? other.radius : 0)) > TOUCHING) return undefined;
  const at = { x: x + (dx * radius) / distance, y: y + (dy * radius) / distance };
  return named(round ? undefined : other.name, { ...at, width: 0, height: 0 });
}

function named(name: string | undefined, seam: Wall): Wall {
  return name === undefined ? seam : { name, ...seam };
}

function isPoint({ width, height }: Wall): boolean {
  return width <= TOUCHING && height <= TOUCHING;
}

function thickened(seam: Wall): Wall {
  if (seam.width <= TOUCHING) seam.width = THINNEST_OBSTACLE;
  if (seam.height <= TOUCHING) seam.height = THINNEST_OBSTACLE;
  return seam;
}
