import type { Battle } from "../battle.ts";
import { COST } from "../budget.ts";
import type { Formula } from "../formulas/fields.ts";
import { OrderedList, type Ordered } from "../support/ordered-list.ts";
import type { Buff } from "./buff.ts";

export interface Watcher extends Ordered {
  readonly check: () => void;
  queued: boolean;
  runs: number;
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
    this.wake(this.polled.items);
  }

  wake(watchers: readonly Watcher[]): void {
    if (watchers.length === 0) return;
    const { queue } = this;
    this.battle.budget.charge(watchers.length * COST.watcher);
    const draining = queue.length > 0;
    for (const watcher of watchers) {
      if (watcher.queued || watcher.runs >= MOST_RUNS) continue;
      watcher.queued = true;
      queue.push(watcher);
    }
    if (draining) return;
    for (const watcher of queue) {
      watcher.queued = false;
      watcher.runs++;
      if (watcher.listed) watcher.check();
    }
    for (const watcher of queue) watcher.runs = 0;
    queue.length = 0;
  }
}

export interface Watch {
  attach(): void;
  detach(): void;
  update(): void;
}

/** While attached, calls `check`: at once, on each update, and whenever what `formulas` read may have changed. */
export function watch(
  buff: Buff,
  formulas: readonly (Formula<unknown> | undefined)[],
  check: () => void,
): Watch {
  const { battle } = buff.owner;
  const readsUnit = formulas.some((formula) => formula?.readsUnit);
  const readsSummoner = formulas.some((formula) => formula?.properties.includes("summoner"));
  const untracked = formulas.some((formula) => formula?.untracked);
  const watcher: Watcher = { order: 0, age: battle.nextAge(), check, queued: false, runs: 0 };
  let lists: OrderedList<Watcher>[] = [];
  let source = buff.source;

  const detach = (): void => {
    for (const list of lists) list.remove(watcher);
    lists = [];
  };
  const attach = (): void => {
    source = buff.source;
    const near = readsUnit ? [buff.owner, source] : [];
    const units = new Set(readsSummoner ? [...near, ...near.map((unit) => unit?.summoner)] : near);
    for (const unit of units) if (unit && !unit.gone) lists.push(unit.watchers);
    if (untracked) lists.push(battle.watchers.polled);
    for (const list of lists) list.add(watcher);
    check();
  };
  const update = (): void => {
    if (source === buff.source) return check();
    detach();
    attach();
  };
  return { attach, detach, update };
}
