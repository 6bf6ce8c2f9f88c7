import { RateLimiterMemory } from "rate-limiter-flexible";

export const BUDGET = { points: 100, duration: 10 };

/** A call costs a point, and one more for this many items in its answer. */
const ITEMS_PER_POINT = 500;

/**
 * Runs each player's calls one at a time and in order, within a budget. An inventory is turned into JSON on the
 * thread that ticks, so a large one costs more, and is paid for before that player's next call begins.
 */
export class Turns {
  readonly #limiter = new RateLimiterMemory(BUDGET);
  readonly #last = new Map<string, Promise<unknown>>();

  run<Result>(player: string, work: () => Promise<Result>): Promise<Result | "tooFast"> {
    const result = (this.#last.get(player) ?? Promise.resolve()).then(() =>
      this.#limiter.consume(player).then(work, () => "tooFast" as const),
    );
    const over = Promise.allSettled([result]).then(() => {
      if (this.#last.get(player) === over) this.#last.delete(player);
    });
    this.#last.set(player, over);
    return result;
  }

  async charge(player: string, items: number): Promise<void> {
    if (items >= ITEMS_PER_POINT) await this.#limiter.penalty(player, Math.floor(items / ITEMS_PER_POINT));
  }
}
