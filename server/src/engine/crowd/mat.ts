import { toWire } from "../../../../shared/motion/index.ts";
import type { Disc } from "./disc.ts";

/** A square is about this many average radii wide. */
const RADII_ACROSS = 5;
/** A square is a heap if it has more discs than this, and they would cover it more than so many times over. */
const FEW = 16;
const LAYERS = 2.5;

/**
 * Solid units by small square of ground. It follows their moves only when it is told to, and is then as it would be
 * if laid out from nothing.
 */
export class Mat {
  /** The discs of each square that is far fuller than bodies can stand. They are left off the mat. */
  heaps: Disc[][] = [];
  private readonly discs = new Set<Disc>();
  private readonly radii = new Map<number, number>();
  private moved: Disc[] = [];
  /** By a hash of the square: the first of a chain of discs, and its length. */
  private heads: (Disc | null)[] = [];
  private counts = new Int32Array(0);
  private readonly full = new Set<number>();
  private perMetre = 0;
  private widest = 0;
  private measured = true;

  get isUpToDate(): boolean {
    return this.measured && this.moved.length === 0 && this.heaps.length === 0;
  }

  add(disc: Disc): void {
    this.discs.add(disc);
    this.tally(disc, 1);
    this.noteMove(disc);
  }

  remove(disc: Disc): void {
    this.discs.delete(disc);
    this.tally(disc, -1);
    this.lift(disc);
    disc.gone = true;
  }

  noteMove(disc: Disc): void {
    if (!disc.behind) this.moved.push(disc);
    disc.behind = true;
  }

  /** Brings the discs to where their bodies are, and gives those that had to be. */
  catchUp(): Disc[] {
    if (!this.measured) this.measure();
    for (const heap of this.heaps) for (const disc of heap) this.noteMove(disc);
    const moved = this.moved.filter(({ gone }) => !gone);
    this.moved = [];
    for (const disc of moved) this.file(disc);
    if (this.full.size + this.heaps.length > 0)
      this.heaps = [...this.full].flatMap((slot) => this.takeHeaps(slot));
    return moved;
  }

  /** The others whose edges are within `reach` of a disc's, in no set order. */
  around(disc: Disc, reach: number): Disc[] {
    const found: Disc[] = [];
    if (disc.slot < 0) return found;
    const { heads, perMetre } = this;
    const far = disc.radius + reach + this.widest;
    const left = Math.floor((disc.x - far) * perMetre) | 0;
    const right = Math.floor((disc.x + far) * perMetre) | 0;
    const top = Math.floor((disc.y - far) * perMetre) | 0;
    const bottom = Math.floor((disc.y + far) * perMetre) | 0;
    if ((right - left) * (bottom - top) > this.discs.size)
      return [...this.discs].filter((other) => other.slot >= 0 && isNear(disc, other, reach));
    for (let column = left; column <= right; column++) {
      for (let row = top; row <= bottom; row++) {
        for (let other = heads[this.slotOf(column, row)]!; other !== null; other = other.next!) {
          if (other.column === column && other.row === row && isNear(disc, other, reach)) found.push(other);
        }
      }
    }
    return found;
  }

  private tally({ radius }: Disc, more: number): void {
    const count = (this.radii.get(radius) ?? 0) + more;
    if (count > 0) this.radii.set(radius, count);
    else this.radii.delete(radius);
    this.measured = false;
  }

  /** Squares come in few sizes, so that units can come and go without everyone being filed again. */
  private measure(): void {
    const { discs, radii } = this;
    const centimetres = [...radii].reduce((sum, [radius, count]) => sum + (toWire(radius) + 1) * count, 0);
    const perMetre = 100 / (1 << (32 - Math.clz32((0.7 * RADII_ACROSS * centimetres) / discs.size)));
    this.measured = true;
    this.widest = Math.max(0, ...radii.keys());
    if (perMetre === this.perMetre && 2 * discs.size <= this.heads.length) return;
    const slots = 4 << (32 - Math.clz32(discs.size));
    this.perMetre = perMetre;
    this.heads = Array<Disc | null>(slots).fill(null);
    this.counts = new Int32Array(slots);
    this.full.clear();
    for (const disc of discs) {
      disc.slot = -1;
      this.noteMove(disc);
    }
  }

  private slotOf(column: number, row: number): number {
    return (Math.imul(column, 40_503) + row) & (this.heads.length - 1);
  }

  private file(disc: Disc): void {
    const column = Math.floor((disc.x = disc.body.x) * this.perMetre) | 0;
    const row = Math.floor((disc.y = disc.body.y) * this.perMetre) | 0;
    disc.behind = false;
    if (disc.slot >= 0 && column === disc.column && row === disc.row) return;
    this.lift(disc);
    disc.column = column;
    disc.row = row;
    this.put(disc, this.slotOf(column, row));
  }

  private put(disc: Disc, slot: number): void {
    disc.slot = slot;
    disc.next = this.heads[slot]!;
    this.heads[slot] = disc;
    if (++this.counts[slot]! > FEW) this.full.add(slot);
  }

  private lift(disc: Disc): void {
    const { slot } = disc;
    if (slot < 0) return;
    let before = this.heads[slot]!;
    if (before === disc) this.heads[slot] = disc.next;
    else {
      while (before.next !== disc) before = before.next!;
      before.next = disc.next;
    }
    disc.slot = -1;
    if (--this.counts[slot]! === FEW) this.full.delete(slot);
  }

  private takeHeaps(slot: number): Disc[][] {
    const squares = new Map<number, Disc[]>();
    for (let disc = this.heads[slot]!; disc !== null; disc = disc.next!) {
      const key = disc.column * 0x4000000 + disc.row;
      if (!squares.get(key)?.push(disc)) squares.set(key, [disc]);
      disc.slot = -1;
    }
    const room = (LAYERS * 100 * 100) / (this.perMetre * this.perMetre);
    this.heads[slot] = null;
    this.counts[slot] = 0;
    this.full.delete(slot);
    return [...squares.values()].filter((square) => {
      const covered = square.reduce((sum, { radius }) => sum + 4 * toWire(radius) * toWire(radius), 0);
      const isHeap = square.length > FEW && (covered > room || square.length > FEW * FEW);
      if (!isHeap) for (const disc of square) this.put(disc, slot);
      return isHeap;
    });
  }
}

function isNear(disc: Disc, other: Disc, reach: number): boolean {
  const dx = other.x - disc.x;
  const dy = other.y - disc.y;
  const apart = disc.radius + other.radius + reach;
  return dx * dx + dy * dy < apart * apart && other !== disc;
}
