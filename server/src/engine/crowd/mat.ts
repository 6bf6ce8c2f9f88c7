import { toWire } from "../../../../shared/motion/index.ts";
import type { Disc } from "./disc.ts";

/** A square is this many average radii wide. */
const RADII_ACROSS = 5;
/** A square is a heap if it has more discs than this, and they would cover it more than so many times over. */
const FEW = 16;
const LAYERS = 2.5;

/** Solid units by small square of ground, laid out afresh whenever they have moved. */
export class Mat {
  /** The discs of each square that is far fuller than bodies can stand. They are left off the mat. */
  heaps: Disc[][] = [];
  private discs: readonly Disc[] = [];
  private heads: (Disc | null)[] = [];
  private counts = new Int32Array(0);
  private perMetre = 1;
  private widest = 0;

  lay(discs: readonly Disc[]): void {
    this.measure(discs);
    const { heads, counts, perMetre } = this;
    const full: number[] = [];
    for (const disc of discs) {
      disc.column = Math.floor((disc.x = disc.body.x) * perMetre) | 0;
      disc.row = Math.floor((disc.y = disc.body.y) * perMetre) | 0;
      disc.crushed = false;
      const slot = this.slotOf(disc.column, disc.row);
      disc.next = heads[slot]!;
      heads[slot] = disc;
      if (++counts[slot]! === FEW + 1) full.push(slot);
    }
    this.heaps = full.flatMap((slot) => this.takeHeaps(slot));
  }

  /** The others whose edges are within `reach` of a disc's, in no set order. */
  around(disc: Disc, reach: number): Disc[] {
    const found: Disc[] = [];
    if (disc.crushed) return found;
    const { heads, perMetre } = this;
    const far = disc.radius + reach + this.widest;
    const left = Math.floor((disc.x - far) * perMetre) | 0;
    const right = Math.floor((disc.x + far) * perMetre) | 0;
    const top = Math.floor((disc.y - far) * perMetre) | 0;
    const bottom = Math.floor((disc.y + far) * perMetre) | 0;
    if ((right - left) * (bottom - top) > this.discs.length)
      return this.discs.filter((other) => !other.crushed && isNear(disc, other, reach));
    for (let column = left; column <= right; column++) {
      for (let row = top; row <= bottom; row++) {
        for (let other = heads[this.slotOf(column, row)]!; other !== null; other = other.next!) {
          if (other.column === column && other.row === row && isNear(disc, other, reach)) found.push(other);
        }
      }
    }
    return found;
  }

  private measure(discs: readonly Disc[]): void {
    let centimetres = 0;
    let widest = 0;
    for (const { radius } of discs) {
      centimetres += toWire(radius) + 1;
      if (radius > widest) widest = radius;
    }
    this.discs = discs;
    this.widest = widest;
    this.perMetre = (100 * discs.length) / (centimetres * RADII_ACROSS);
    const slots = 2 << (32 - Math.clz32(discs.length));
    if (slots > this.heads.length) {
      this.heads = Array<Disc | null>(slots);
      this.counts = new Int32Array(slots);
    }
    this.heads.fill(null);
    this.counts.fill(0);
  }

  private slotOf(column: number, row: number): number {
    return (Math.imul(column, 40_503) + row) & (this.heads.length - 1);
  }

  private takeHeaps(slot: number): Disc[][] {
    const squares = new Map<string, Disc[]>();
    for (let disc = this.heads[slot]!; disc !== null; disc = disc.next!) {
      const key = `${disc.column} ${disc.row}`;
      if (!squares.get(key)?.push(disc)) squares.set(key, [disc]);
    }
    const heaps: Disc[][] = [];
    const room = (LAYERS * 100 * 100) / (this.perMetre * this.perMetre);
    this.heads[slot] = null;
    for (const square of squares.values()) {
      const covered = square.reduce((sum, { radius }) => sum + 4 * toWire(radius) * toWire(radius), 0);
      const crushed = square.length > FEW && (covered > room || square.length > FEW * FEW);
      if (crushed) heaps.push(square);
      for (const disc of square) {
        disc.crushed = crushed;
        if (crushed) continue;
        disc.next = this.heads[slot]!;
        this.heads[slot] = disc;
      }
    }
    return heaps;
  }
}

function isNear(disc: Disc, other: Disc, reach: number): boolean {
  const dx = other.x - disc.x;
  const dy = other.y - disc.y;
  const apart = disc.radius + other.radius + reach;
  return dx * dx + dy * dy < apart * apart && other !== disc;
}
