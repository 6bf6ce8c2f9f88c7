import type { Battle } from "../engine/index.ts";

/**
 * Finds what takes a slowed battle's time. The engine counts work and may not time it, and one step of a plug-in
 * can cost more than a thousand others, so this reads the clock wherever the engine counts.
 */
export class Stopwatch {
  private readonly budget: Battle["budget"];
  private readonly spentMs = new Map<string, number>();
  private place: string | null = null;
  private since = 0;

  constructor({ budget }: Battle) {
    this.budget = budget;
  }

  /** The definition that has taken longest, such as `buffs.thorns`. */
  get slowest(): string | undefined {
    const definitions = new Map<string, number>();
    for (const [place, ms] of this.spentMs) {
      const definition = place.split(".", 2).join(".");
      definitions.set(definition, (definitions.get(definition) ?? 0) + ms);
    }
    return [...definitions].sort((a, b) => b[1] - a[1])[0]?.[0];
  }

  time(run: () => void): void {
    const { budget } = this;
    const { charge } = budget;
    budget.charge = (work) => {
      if (budget.place !== this.place) this.turnTo(budget.place);
      charge.call(budget, work);
    };
    try {
      run();
    } finally {
      budget.charge = charge;
      this.turnTo(null);
    }
  }

  private turnTo(place: string | null): void {
    const now = performance.now();
    if (this.place !== null)
      this.spentMs.set(this.place, (this.spentMs.get(this.place) ?? 0) + now - this.since);
    this.place = place;
    this.since = now;
  }
}
