import type { Input } from "../../../../shared/wire/index.ts";

/**
 * One seat's inputs on their way to the battle. Each waits for the tick at which its client predicted
 * it. Those that fall in one tick merge: the last stick counts, and every press.
 */
export class InputQueue {
  private readonly waiting: Input[] = [];
  private readonly maxLead: number;

  /** `maxLead` is how many ticks ahead an input may be held, which also bounds the queue. */
  constructor(maxLead: number) {
    this.maxLead = maxLead;
  }

  get isEmpty(): boolean {
    return this.waiting.length === 0;
  }

  push(input: Input, nextTick: number): void {
    const last = this.waiting.at(-1);
    input.tick = Math.min(Math.max(input.tick, last?.tick ?? 0, nextTick), nextTick + this.maxLead);
    if (last?.tick === input.tick) input.presses |= this.waiting.pop()!.presses;
    this.waiting.push(input);
  }

  /** The input that first counts in this tick. Call it for every tick, in order. */
  take(tick: number): Input | undefined {
    return this.waiting.length > 0 && this.waiting[0]!.tick <= tick ? this.waiting.shift() : undefined;
  }
}
