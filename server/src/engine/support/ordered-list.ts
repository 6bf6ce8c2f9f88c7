export interface Ordered {
  readonly order: number;
  /** From `battle.nextAge()`: lower is older. */
  readonly age: number;
  /** Kept by the list, so that a loop over an earlier `items` can skip what has left since. */
  listed?: boolean;
}

const NONE: readonly never[] = [];

function precedes(a: Ordered, b: Ordered): boolean {
  return a.order < b.order || (a.order === b.order && a.age <= b.age);
}

/** Entries by order, then oldest first. `items` is replaced, never changed, so it is safe to loop over. */
export class OrderedList<T extends Ordered> {
  items: readonly T[] = NONE;

  add(entry: T): void {
    entry.listed = true;
    this.items = this.items.toSpliced(
      this.items.findLastIndex((item) => precedes(item, entry)) + 1,
      0,
      entry,
    );
  }

  remove(entry: T): void {
    entry.listed = false;
    const at = this.items.indexOf(entry);
    if (at >= 0) this.items = this.items.toSpliced(at, 1);
  }
}

export function mergeOrdered<T extends Ordered>(a: readonly T[], b: readonly T[]): readonly T[] {
  if (a.length === 0) return b;
  if (b.length === 0) return a;
  const merged: T[] = [];
  let i = 0;
  let j = 0;
  while (i < a.length || j < b.length) {
    merged.push(j === b.length || (i < a.length && precedes(a[i]!, b[j]!)) ? a[i++]! : b[j++]!);
  }
  return merged;
}
