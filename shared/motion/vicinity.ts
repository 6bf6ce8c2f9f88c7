import { type ArenaData, gapToPillar, gapToWall, type Pillar, type Wall } from "./arena.ts";

export interface Obstacles {
  readonly walls: readonly Wall[];
  readonly pillars: readonly Pillar[];
}

/** Metres along a square of ground, and no less than from its centre to its corner. */
const SQUARE = 8;
const CORNER = 6;
/** The furthest from a point that a square answers for. */
const RANGE = 8;
/** Up to this many are tried sooner than they are looked up. */
const FEW = 16;

/** Metres. Open ground has no squares. */
const WIDEST = 10_000;

/** Filled in as squares are asked for. Arenas never change, so every battle in one shares them. */
const squaresOf = new WeakMap<ArenaData, Obstacles[]>();

/** At least the obstacle nearest to a point and all within `reach` of it, so that far ones cost nothing. */
export function obstaclesNear(arena: ArenaData, x: number, y: number, reach: number): Obstacles {
  const { width, height } = arena;
  if (arena.walls.length + arena.pillars.length <= FEW || width > WIDEST) return arena;
  if (!(reach <= RANGE && Math.abs(x) < width / 2 && Math.abs(y) < height / 2)) return arena;
  let squares = squaresOf.get(arena);
  const columns = Math.floor(width / SQUARE) + 1;
  if (!squares) squaresOf.set(arena, (squares = Array(columns * (Math.floor(height / SQUARE) + 1))));
  const column = Math.floor((x + width / 2) / SQUARE);
  const row = Math.floor((y + height / 2) / SQUARE);
  return (squares[row * columns + column] ??= around(
    arena,
    (column + 0.5) * SQUARE - width / 2,
    (row + 0.5) * SQUARE - height / 2,
  ));
}

function around({ walls, pillars }: ArenaData, x: number, y: number): Obstacles {
  const toWalls = walls.map((wall) => gapToWall(wall, x, y));
  const toPillars = pillars.map((pillar) => gapToPillar(pillar, x, y));
  const furthest = CORNER + Math.max(RANGE, Math.min(...toWalls, ...toPillars) + CORNER);
  return {
    walls: walls.filter((_wall, index) => toWalls[index]! <= furthest),
    pillars: pillars.filter((_pillar, index) => toPillars[index]! <= furthest),
  };
}
