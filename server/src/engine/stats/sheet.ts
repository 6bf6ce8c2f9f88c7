import type { Buff } from "../buffs/buff.ts";
import type { Origin } from "../context.ts";
import { OrderedList, type Ordered } from "../support/ordered-list.ts";
import type { StatConfig } from "./config.ts";
import { Scaling, type ScalingKind } from "./scaling.ts";

export interface Modifier extends Ordered {
  readonly stat: StatConfig;
  readonly kind: ScalingKind | "set";
  /** It reads a unit, so it is evaluated at each use and other such modifiers do not see it. */
  readonly dynamic: boolean;
  readonly buff: Buff | null;
  /** The item, for a modifier that no buff gives. */
  readonly origin: Origin | null;
  /** NaN while it does not apply. */
  value(): number;
}

/** A unit's stats at one moment, by index. */
export interface StatSnapshot {
  readonly full: readonly number[];
  /** As a modifier's formula sees them. */
  readonly plain: readonly number[];
}

/** A unit's stats, each worked out from its base and its recorded modifiers. */
export class StatSheet {
  private bases: number[];
  /** NaN marks a value that has to be worked out. */
  private readonly cached: number[];
  private readonly modifiers: (OrderedList<Modifier> | undefined)[] = [];
  /** Its last values, once its unit has left. */
  private frozen: StatSnapshot | null = null;
  private readonly configs: readonly StatConfig[];
  private readonly onChange: (index: number) => void;

  constructor(configs: readonly StatConfig[], bases: number[], onChange: (index: number) => void) {
    this.configs = configs;
    this.bases = bases;
    this.cached = bases.map(() => NaN);
    this.onChange = onChange;
  }

  value(index: number): number {
    const cached = this.cached[index]!;
    return Number.isNaN(cached) ? this.compute(index, true) : cached;
  }

  /** The value without the modifiers that read a unit. */
  plain(index: number): number {
    if (this.frozen) return this.frozen.plain[index]!;
    const cached = this.cached[index]!;
    return Number.isNaN(cached) ? this.compute(index, false) : cached;
  }

  values(): number[] {
    return this.bases.map((_, index) => this.value(index));
  }

  snapshot(): StatSnapshot {
    return { full: this.values(), plain: this.bases.map((_, index) => this.plain(index)) };
  }

  base(index: number): number {
    return this.bases[index]!;
  }

  setBase(index: number, value: number): void {
    this.bases[index] = value;
    this.invalidate(index);
  }

  /** Takes up the bases of a restored unit, and tells nobody. */
  reindex(bases: number[]): void {
    this.bases = bases;
    bases.forEach((_, index) => (this.cached[index] = this.frozen?.full[index] ?? NaN));
  }

  /** Takes all its bases from another list, which `setBase` then changes. */
  swapBases(bases: number[]): void {
    this.bases = bases;
    if (this.frozen) return;
    this.cached.fill(NaN);
    for (let index = 0; index < bases.length; index++) this.invalidate(index);
  }

  modifiersOf(index: number): readonly Modifier[] {
    return this.modifiers[index]?.items ?? [];
  }

  /** After changing it, call `invalidate`. */
  listOf(index: number): OrderedList<Modifier> {
    return (this.modifiers[index] ??= new OrderedList());
  }

  add(modifier: Modifier): void {
    this.listOf(modifier.stat.index).add(modifier);
    this.invalidate(modifier.stat.index);
  }

  remove(modifier: Modifier): void {
    this.modifiers[modifier.stat.index]?.remove(modifier);
    this.invalidate(modifier.stat.index);
  }

  invalidate(index: number): void {
    if (this.frozen) return;
    this.cached[index] = NaN;
    this.onChange(index);
  }

  /** Keeps today's values for good: a unit that has left may still be the source of a buff. */
  freeze(): void {
    this.frozen = this.snapshot();
    this.frozen.full.forEach((value, index) => (this.cached[index] = value));
  }

  private compute(index: number, withDynamic: boolean): number {
    const scaling = new Scaling();
    let set = NaN;
    let cacheable = true;
    for (const modifier of this.modifiersOf(index)) {
      cacheable &&= !modifier.dynamic;
      if (modifier.dynamic && !withDynamic) continue;
      const value = modifier.value();
      if (modifier.kind !== "set") scaling.include(modifier.kind, value);
      else if (!Number.isNaN(value)) set = value;
    }
    const base = this.bases[index]!;
    const unclamped = Number.isNaN(set) ? scaling.applyTo(base) : set;
    const { min, max } = this.configs[index]!;
    const value = Math.min(max, Math.max(min, Number.isFinite(unclamped) ? unclamped : base)) + 0;
    if (cacheable) this.cached[index] = value;
    return value;
  }
}
