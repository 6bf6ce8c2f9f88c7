import { RateLimiterMemory } from "rate-limiter-flexible";
import { Turns } from "../../../shared/turns.ts";

export const BUDGET = { points: 100, duration: 10 };

/** A call costs a point, and one more for this many items in its answer. */
const ITEMS_PER_POINT = 500;

/**
 * Runs each player's calls one at a time and in order, within a budget. An inventory is turned into JSON on the
 * thread that ticks, so a large one costs more, and is paid for before that player's next call begins.
 */
export class PlayerTurns {
  readonly #limiter = new RateLimiterMemory(BUDGET);
  readonly #turns = new Turns();

  run<Result>(player: string, work: () => Promise<Result>): Promise<Result | "tooFast"> {
    return this.#turns.run(player, () => this.#limiter.consume(player).then(work, () => "tooFast" as const));
  }

  async charge(player: string, items: number): Promise<void> {
    if (items >= ITEMS_PER_POINT) await this.#limiter.penalty(player, Math.floor(items / ITEMS_PER_POINT));
  }
}
