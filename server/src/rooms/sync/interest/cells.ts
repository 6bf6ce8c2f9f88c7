const NOBODY: readonly never[] = [];
/** The table wraps at this many cells, which costs only time: every candidate is measured. A power of two. */
const SIDE = 1024;

const keyOf = (column: number, row: number): number => (column & (SIDE - 1)) * SIDE + (row & (SIDE - 1));

type Span = readonly [left: number, top: number, right: number, bottom: number];

/** Lookers, each listed in every square of ground that it may see, so that asking who may see a place is one look. */
export class Cells<Looker> {
  private readonly size: number;
  private readonly cells = new Map<number, Looker[]>();
  private readonly spans = new Map<Looker, Span>();

  constructor(size: number) {
    this.size = size;
  }

  at(x: number, y: number): readonly Looker[] {
    return this.cells.get(keyOf(Math.floor(x / this.size), Math.floor(y / this.size))) ?? NOBODY;
  }

  place(looker: Looker, x: number, y: number, reach: number): void {
    const { size } = this;
    const left = Math.floor((x - reach) / size);
    const top = Math.floor((y - reach) / size);
    const right = Math.floor((x + reach) / size);
    const bottom = Math.floor((y + reach) / size);
    const old = this.spans.get(looker);
    if (old && old[0] === left && old[1] === top && old[2] === right && old[3] === bottom) return;
    const span = [left, top, right, bottom] as const;
    this.remove(looker);
    this.spans.set(looker, span);
    eachKey(span, (key) => this.cells.get(key)?.push(looker) ?? this.cells.set(key, [looker]));
  }

  remove(looker: Looker): void {
    const span = this.spans.get(looker);
    if (!span) return;
    this.spans.delete(looker);
    eachKey(span, (key) => {
      const cell = this.cells.get(key)!;
      cell[cell.indexOf(looker)] = cell.at(-1)!;
      cell.pop();
      if (cell.length === 0) this.cells.delete(key);
    });
  }
}

function eachKey([left, top, right, bottom]: Span, visit: (key: number) => unknown): void {
  for (let column = left; column <= right; column++)
    for (let row = top; row <= bottom; row++) visit(keyOf(column, row));
}

/** What has come within `range` stays in view this far beyond it, so that nothing flickers at the edge. */
export function withMargin(range: number): number {
  return range + Math.max(1, range / 10);
}

export function isWithin(a: { x: number; y: number }, b: { x: number; y: number }, range: number): boolean {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  return dx * dx + dy * dy <= range * range;
}
