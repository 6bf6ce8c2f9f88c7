import type { ArenaData, Pillar, Region, Wall } from "./arena.ts";
import { withSeams } from "./seams.ts";

/** Some cells of a grid that covers the arena. They are walls, unless they are a `region`. */
export interface Tiles {
  columns: number;
  rows: number;
  /** Row after row from the top left: so many cells that are left out, so many that are in, and so on. */
  runs: readonly number[];
  /** As a wall's. */
  name?: string;
  open?: boolean;
  region?: string;
  /** What stands in each cell, from its centre. Without these the cell is filled. */
  shapes?: readonly (Wall | Pillar)[];
}

/** An arena as a catalog holds it. If it has `tiles`, its lists leave out all that `arenaOf` makes of them. */
export interface PackedArena extends ArenaData {
  tiles?: readonly Tiles[];
}

/** Columns and rows of a grid, from the first to past the last. */
interface Block {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  bottom: number;
}

/** The cells as rectangles: each row's runs, joined to the same runs of the row above. */
export function blocksOf({ columns, runs }: Tiles): Block[] {
  const blocks: Block[] = [];
  const latest = new Map<number, Block>();
  for (let at = 0, cell = 0; at + 1 < runs.length; at += 2) {
    cell += runs[at]!;
    for (const end = cell + runs[at + 1]!; cell < end;) {
      const [left, top] = [cell % columns, Math.floor(cell / columns)];
      const right = Math.min(columns, left + end - cell);
      const above = latest.get(left);
      if (above?.right === right && above.bottom === top) above.bottom++;
      else latest.set(left, blocks[blocks.push({ left, right, top, bottom: top + 1 }) - 1]!);
      cell += right - left;
    }
  }
  return blocks;
}

function* shapesOf(tiles: Tiles, { width, height }: ArenaData): Generator<Wall | Pillar> {
  const [across, down] = [width / tiles.columns, height / tiles.rows];
  for (const { left, right, top, bottom } of blocksOf(tiles)) {
    if (!tiles.shapes) {
      const [x, y] = [((left + right) * across - width) / 2, ((top + bottom) * down - height) / 2];
      yield { x, y, width: (right - left) * across, height: (bottom - top) * down };
      continue;
    }
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const [x, y] = [(column + 0.5) * across - width / 2, (row + 0.5) * down - height / 2];
        for (const shape of tiles.shapes) yield { ...shape, x: x + shape.x, y: y + shape.y };
      }
    }
  }
}

/** An arena with its tiles spelt out and its seams covered; null if too many walls touch. It pauses often. */
export function* layOut(packed: PackedArena): Generator<void, ArenaData | null> {
  const { id, width, height } = packed;
  const [walls, pillars, regions] = [[...packed.walls], [...packed.pillars], [...packed.regions]];
  for (const tiles of packed.tiles ?? []) {
    const { name, open, region } = tiles;
    for (const shape of shapesOf(tiles, packed)) {
      if (region !== undefined) regions.push({ name: region, ...shape } satisfies Region);
      else if ("radius" in shape) pillars.push(shape);
      else walls.push(name === undefined ? shape : { name, ...(open && { open }), ...shape });
    }
    yield;
  }
  const seamless = yield* withSeams({ width, height, walls, pillars });
  return seamless && { id, width, height, walls: seamless, pillars, regions };
}

const unpacked = new WeakMap<PackedArena, ArenaData>();

/** One of a catalog's arenas with every wall listed, just as the server has it. It is worked out once. */
export function arenaOf(packed: PackedArena | undefined): ArenaData | null {
  if (!packed?.tiles) return packed ?? null;
  for (const work = layOut(packed); !unpacked.has(packed);) {
    const step = work.next();
    if (step.done) unpacked.set(packed, step.value!);
  }
  return unpacked.get(packed)!;
}
