import type { Battle } from "../battle.ts";
import { COST } from "../budget.ts";
import type { Formula } from "../formulas/fields.ts";
import { OrderedList, type Ordered } from "../support/ordered-list.ts";
import type { Unit } from "../units/unit.ts";
import type { LiveEffect } from "./live-effect.ts";

/** What some formulas read, and what to do when that may have changed. */
export interface Interest {
  readonly readsUnit: boolean;
  readonly readsSummoner: boolean;
  readonly untracked: boolean;
  check(effect: LiveEffect): void;
}

export function interestIn(
  formulas: readonly (Formula<unknown> | undefined)[],
  check: Interest["check"],
): Interest {
  return {
    readsUnit: formulas.some((formula) => formula?.readsUnit),
    readsSummoner: formulas.some((formula) => formula?.properties.includes("summoner")),
    untracked: formulas.some((formula) => formula?.untracked),
    check,
  };
}

const NOWHERE: readonly OrderedList<Watcher>[] = [];

/** One effect's interest, as an entry in the lists of whatever it reads. */
export class Watcher implements Ordered {
  readonly order = 0;
  readonly age: number;
  listed = false;
  queued = false;
  runs = 0;
  private readonly effect: LiveEffect;
  private readonly interest: Interest;
  private lists = NOWHERE;
  private source: Unit | null = null;

  constructor(effect: LiveEffect, interest: Interest, age: number) {
    this.effect = effect;
    this.interest = interest;
    this.age = age;
  }

  get place(): string {
    return this.effect.buff.config.place;
  }

  check(): void {
    this.interest.check(this.effect);
  }

  subscribe(): void {
    const { owner, source } = this.effect.buff;
    const { readsUnit, readsSummoner, untracked } = this.interest;
    this.source = source;
    if (!readsUnit) return;
    const units = new Set([owner, source, ...(readsSummoner ? [owner.summoner, source?.summoner] : [])]);
    const lists = [...units].flatMap((unit) => (unit && !unit.gone ? [unit.watchers] : []));
    if (untracked) lists.push(owner.battle.watchers.polled);
    if (untracked && this.interest === this.effect.config.guard) lists.push(owner.polledGuards);
    this.lists = lists;
    for (const list of this.lists) list.add(this);
  }

  unsubscribe(): void {
    for (const list of this.lists) list.remove(this);
    this.lists = NOWHERE;
  }

  /** Its buff has changed, perhaps its source too. */
  update(): void {
    if (this.source !== this.effect.buff.source) {
      this.unsubscribe();
      this.subscribe();
    }
    this.check();
  }
}

/** Conditions that undo one another would never come to rest; each gets this many looks per change. */
const MOST_RUNS = 4;

/** Calls back whatever depends on a formula when the things that it reads may have changed. */
export class Watchers {
  /** Those that read something whose changes nobody announces. */
  readonly polled = new OrderedList<Watcher>();
  private readonly queue: Watcher[] = [];
  private readonly battle: Battle;

  constructor(battle: Battle) {
    this.battle = battle;
  }

  poll(): void {
    if (!this.battle.budget.spent) this.wake(this.polled.items);
  }

  /** Brings up to date the `while`s of a unit that something is about to happen to. */
  recheck(unit: Unit | null): void {
    if (unit !== null) this.wake(unit.polledGuards.items);
  }

  wake(watchers: readonly Watcher[]): void {
    if (watchers.length === 0) return;
    const { queue } = this;
    const { budget } = this.battle;
    budget.charge(watchers.length * COST.watcher);
    const draining = queue.length > 0;
    for (const watcher of watchers) {
      if (watcher.queued || watcher.runs >= MOST_RUNS) continue;
      watcher.queued = true;
      queue.push(watcher);
    }
    if (draining) return;
    const outer = budget.place;
    for (const watcher of queue) {
      watcher.queued = false;
      watcher.runs++;
      budget.place = watcher.place;
      if (watcher.listed) watcher.check();
    }
    budget.place = outer;
    while (queue.length > 0) queue.pop()!.runs = 0;
  }
}
