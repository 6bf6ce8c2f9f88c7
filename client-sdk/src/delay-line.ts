export interface NetworkConditions {
  /** Milliseconds added to the round trip. */
  latency: number;
  /** The round trip varies by up to this many milliseconds either way. */
  jitter?: number;
}

/** One direction of a slow network. Like TCP, it delays what it is given and never reorders it. */
export class DelayLine {
  readonly #conditions: NetworkConditions;
  readonly #random: () => number;
  #waiting: { due: number; deliver: () => void }[] = [];

  constructor(conditions: NetworkConditions, random: () => number = Math.random) {
    this.#conditions = conditions;
    this.#random = random;
  }

  push(deliver: () => void): void {
    const { latency, jitter = 0 } = this.#conditions;
    const delay = Math.max(0, latency + (this.#random() * 2 - 1) * jitter) / 2;
    if (this.#waiting.push({ due: performance.now() + delay, deliver }) === 1) this.#wait(delay);
  }

  #wait(delay: number): void {
    setTimeout(() => {
      const now = performance.now();
      const firstEarly = this.#waiting.findIndex(({ due }, index) => index > 0 && due > now);
      const ready = this.#waiting.splice(0, firstEarly < 0 ? Infinity : firstEarly);
      if (this.#waiting[0]) this.#wait(this.#waiting[0].due - now);
      for (const { deliver } of ready) deliver();
    }, delay);
  }
}
