import type { Unit } from "../units/unit.ts";

/** Metres: about the reach of a usual search, so that one visits few cells. */
const CELL = 8;
/** Looking a cell up costs about as much as trying this many units. */
const UNITS_PER_LOOKUP = 4;

function cellOf(metres: number): number {
  return Math.floor(metres / CELL);
}

/** Cells 8 km apart share a key, which costs only time: every candidate is measured. */
function keyOf(column: number, row: number): number {
  return ((column & 1023) << 10) | (row & 1023);
}

export function cellKey(x: number, y: number): number {
  return keyOf(cellOf(x), cellOf(y));
}

/** Units by square of ground, so that a search costs what is near it and not what is in the battle. */
export class Grid {
  private readonly cells = new Map<number, Unit[]>();

  add(unit: Unit, key: number): void {
    const cell = this.cells.get(key);
    if (cell) cell.push(unit);
    else this.cells.set(key, [unit]);
  }

  remove(unit: Unit, key: number): void {
    const cell = this.cells.get(key)!;
    cell.splice(cell.indexOf(unit), 1);
    if (cell.length === 0) this.cells.delete(key);
  }

  /** Those of `all` whose centres are within the circle, oldest first. */
  within(all: readonly Unit[], x: number, y: number, radius: number): Unit[] {
    const found: Unit[] = [];
    const reach = radius + 1e-9;
    const left = cellOf(x - reach);
    const top = cellOf(y - reach);
    const columns = cellOf(x + reach) - left + 1;
    const rows = cellOf(y + reach) - top + 1;
    if (!(columns * rows * UNITS_PER_LOOKUP < all.length)) {
      gather(all, x, y, reach, found);
      return found;
    }
    for (let column = 0; column < columns; column++) {
      for (let row = 0; row < rows; row++) {
        const cell = this.cells.get(keyOf(left + column, top + row));
        if (cell) gather(cell, x, y, reach, found);
      }
    }
    return found;
  }
}

/** Inserts each in its place: few are found, and a scan of the whole battle meets them in order. */
function gather(units: readonly Unit[], x: number, y: number, reach: number, found: Unit[]): void {
  for (const unit of units) {
    const dx = unit.body.x - x;
    const dy = unit.body.y - y;
    if (!(dx * dx + dy * dy <= reach * reach)) continue;
    let at = found.length;
    for (; at > 0 && found[at - 1]!.id > unit.id; at--) found[at] = found[at - 1]!;
    found[at] = unit;
  }
}
