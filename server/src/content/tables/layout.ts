import { PACK_LIMITS } from "../limits.ts";

/** A block of cells, with both ends included. Rows and columns count from 0. */
export interface Range {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/** How a sheet looks, as far as that bears on what it means. A CSV file has none of it. */
export interface Layout {
  hidden?: boolean;
  merges: Range[];
  /** Those hidden by hand. */
  hiddenRows: Set<number>;
  hiddenColumns: [first: number, last: number][];
  /** The `cellKey` of each cell that shows its number as a percentage. */
  percents: Set<number>;
}

const MOST_COLUMNS = 16_384;

export function cellKey(row: number, column: number): number {
  return row * MOST_COLUMNS + column;
}

/** Finds the merged range that covers a cell. */
export class Merges {
  private readonly covering: Range[][] = [];

  /** Only the cells within so many rows and columns are looked up. */
  constructor(merges: readonly Range[], rows: number, columns: number) {
    let cells = 0;
    for (const range of merges) {
      const [bottom, right] = [Math.min(range.bottom, rows - 1), Math.min(range.right, columns - 1)];
      for (let row = range.top; row <= bottom; row++) {
        cells += Math.max(1, right - range.left + 1);
        if (cells > PACK_LIMITS.sheetCells) throw new Error("its merged cells overlap");
        for (let column = range.left; column <= right; column++) (this.covering[row] ??= [])[column] = range;
      }
    }
  }

  at(row: number, column: number): Range {
    return this.covering[row]?.[column] ?? { top: row, left: column, bottom: row, right: column };
  }
}
