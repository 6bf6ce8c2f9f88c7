import { ARENA_LIMITS } from "../../engine/index.ts";
import type { Layer, MapDocument } from "./document.ts";
import { MapMistake } from "./mistake.ts";

/** The part of a map that is the arena, in tiles from the map's origin. */
export interface Extent {
  readonly left: number;
  readonly top: number;
  readonly columns: number;
  readonly rows: number;
}

/** The whole tiles of a layer's offset. */
export function shiftOf({ offset }: Layer, map: MapDocument): { columns: number; rows: number } {
  return { columns: Math.round(offset.x / map.tileWidth), rows: Math.round(offset.y / map.tileHeight) };
}

export function eachCell(
  layer: Layer,
  map: MapDocument,
  visit: (gid: number, column: number, row: number) => void,
): void {
  const shift = shiftOf(layer, map);
  for (const { x, y, width, cells } of layer.chunks) {
    for (let cell = 0; cell < cells.length; cell++) {
      const gid = cells[cell]!;
      if (gid !== 0)
        visit(gid, shift.columns + x + (cell % width), shift.rows + y + Math.floor(cell / width));
    }
  }
}

/** An infinite map reaches as far as it is painted. */
export function extentOf(map: MapDocument): Extent {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const layer of map.infinite ? map.layers : []) {
    eachCell(layer, map, (_gid, column, row) => {
      left = Math.min(left, column);
      top = Math.min(top, row);
      right = Math.max(right, column + 1);
      bottom = Math.max(bottom, row + 1);
    });
  }
  if (left === Infinity) [left, top, right, bottom] = [0, 0, map.columns, map.rows];
  const [columns, rows] = [right - left, bottom - top];
  if (columns * rows > ARENA_LIMITS.cells) {
    const message = `this map spans ${columns} by ${rows} tiles, and the limit is ${ARENA_LIMITS.cells} in all`;
    throw new MapMistake(message, { file: map.file, line: 1 });
  }
  return { left, top, columns, rows };
}

/** Some cells of a grid, by their numbers, added in any order. */
export class CellSet {
  private readonly stretches: [first: number, end: number][] = [];

  /** True if the cell begins a new stretch, which is what takes room. */
  add(cell: number): boolean {
    const last = this.stretches.at(-1);
    if (last?.[1] === cell) last[1]++;
    else this.stretches.push([cell, cell + 1]);
    return last !== this.stretches.at(-1);
  }

  /** So many cells left out, so many in, and so on. */
  runs(): number[] {
    const runs: number[] = [];
    let reached = 0;
    for (const [first, end] of this.stretches.sort((a, b) => a[0] - b[0])) {
      if (first > reached || runs.length === 0) runs.push(first - reached, end - first);
      else runs[runs.length - 1]! += Math.max(0, end - reached);
      reached = Math.max(reached, end);
    }
    return runs;
  }
}
