import type { Unit } from "../units/unit.ts";

/** Metres: about the reach of a usual search, so that one visits few cells. */
const CELL = 8;
/** Cells along each side of the table. A power of two. */
const SIDE = 32;
/** Looking a cell up costs about as much as trying this many units. */
const UNITS_PER_LOOKUP = 2;
/** Up to this many units, trying them all costs less than following each one's steps from cell to cell. */
const UNSORTED = 64;

function cellOf(metres: number): number {
  return Math.floor(metres / CELL);
}

/** The table wraps, so cells 256 m apart share a key, which costs only time: every candidate is measured. */
function keyOf(column: number, row: number): number {
  return (column & (SIDE - 1)) * SIDE + (row & (SIDE - 1));
}

function cellKey(x: number, y: number): number {
  return keyOf(cellOf(x), cellOf(y));
}

interface Cell {
  readonly units: Unit[];
  /** The x and y of each, side by side, so that a search need not visit those that it does not find. */
  readonly places: number[];
}

/** Units by square of ground, so that a search costs what is near it and not what is in the battle. */
export class Grid {
  /** Null until there have been too many units to do without. */
  private cells: (Cell | null)[] | null = null;

  /** `all` are the battle's units, this one included. */
  add(unit: Unit, all: readonly Unit[]): void {
    if (this.cells !== null) return unit.gridKey < 0 ? this.enter(unit) : undefined;
    if (all.length <= UNSORTED) return;
    this.cells = Array<Cell | null>(SIDE * SIDE).fill(null);
    for (const each of all) this.enter(each);
  }

  follow(unit: Unit): void {
    if (this.cells === null) return;
    const { gridKey, gridIndex, body } = unit;
    if (cellKey(body.x, body.y) !== gridKey) {
      this.remove(unit);
      return this.enter(unit);
    }
    const { places } = this.cells[gridKey]!;
    places[2 * gridIndex] = body.x;
    places[2 * gridIndex + 1] = body.y;
  }

  remove(unit: Unit): void {
    if (this.cells === null) return;
    const { units, places } = this.cells[unit.gridKey]!;
    const [last, y, x] = [units.pop()!, places.pop()!, places.pop()!];
    unit.gridKey = -1;
    if (last === unit) return;
    const index = (last.gridIndex = unit.gridIndex);
    units[index] = last;
    places[2 * index] = x;
    places[2 * index + 1] = y;
  }

  /** Those of `all` whose centres are within the circle, in no set order. */
  within(all: readonly Unit[], x: number, y: number, radius: number): Unit[] {
    const found: Unit[] = [];
    const reach = radius + 1e-9;
    const left = cellOf(x - reach);
    const top = cellOf(y - reach);
    const columns = cellOf(x + reach) - left + 1;
    const rows = cellOf(y + reach) - top + 1;
    if (this.cells === null || !(columns < SIDE && columns * rows * UNITS_PER_LOOKUP < all.length)) {
      gather(all, x, y, reach, found);
      return found;
    }
    for (let column = 0; column < columns; column++) {
      for (let row = 0; row < rows; row++) {
        const cell = this.cells[keyOf(left + column, top + row)];
        if (cell) gatherFrom(cell, x, y, reach, found);
      }
    }
    return found;
  }

  private enter(unit: Unit): void {
    const { x, y } = unit.body;
    const { units, places } = (this.cells![(unit.gridKey = cellKey(x, y))] ??= { units: [], places: [] });
    unit.gridIndex = units.push(unit) - 1;
    places.push(x, y);
  }
}

function gatherFrom({ units, places }: Cell, x: number, y: number, reach: number, found: Unit[]): void {
  for (let index = 0; index < units.length; index++) {
    const dx = places[2 * index]! - x;
    const dy = places[2 * index + 1]! - y;
    if (dx * dx + dy * dy <= reach * reach) found.push(units[index]!);
  }
}

function gather(units: readonly Unit[], x: number, y: number, reach: number, found: Unit[]): void {
  for (const unit of units) {
    const dx = unit.body.x - x;
    const dy = unit.body.y - y;
    if (dx * dx + dy * dy <= reach * reach) found.push(unit);
  }
}

/** Up to this many are sorted by insertion, which is quickest for a few and quadratic for a crowd. */
const FEW = 32;

export function oldestFirst(units: Unit[]): Unit[] {
  if (units.length > FEW) return units.sort((a, b) => a.id - b.id);
  for (let next = 1; next < units.length; next++) {
    const unit = units[next]!;
    let at = next;
    for (; at > 0 && units[at - 1]!.id > unit.id; at--) units[at] = units[at - 1]!;
    if (at !== next) units[at] = unit;
  }
  return units;
}
