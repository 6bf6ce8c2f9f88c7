import type { Battle, Observer } from "../../engine/index.ts";

/**
 * Finds what takes a slowed battle's time. The engine counts work and may not time it, and one step of a plug-in
 * can cost more than a thousand others, so this reads the clock whenever the engine reports something, and
 * charges the time since the last report to the place whose work that was.
 */
export class Stopwatch {
  private readonly battle: Battle;
  private readonly spentMs = new Map<string, number>();
  private since = 0;

  constructor(battle: Battle) {
    this.battle = battle;
  }

  /** The definition that has taken longest, such as `buffs.thorns`. */
  get slowest(): string | null {
    return [...this.spentMs].sort((a, b) => b[1] - a[1])[0]?.[0] ?? this.battle.budget.heaviest;
  }

  time(run: () => void): void {
    const { lap } = this;
    const observer: Observer = { hit: lap, cast: lap, pulsed: lap, buffChanged: lap, areaChanged: lap };
    const unwatch = this.battle.watch(observer);
    this.since = performance.now();
    try {
      run();
    } finally {
      unwatch();
    }
  }

  private readonly lap = (): void => {
    const now = performance.now();
    const definition = this.battle.budget.place?.split(".", 2).join(".");
    if (definition) this.spentMs.set(definition, (this.spentMs.get(definition) ?? 0) + now - this.since);
    this.since = now;
  };
}
