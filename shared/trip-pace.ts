/** Milliseconds from one timing of a round trip to the next, while they change and once they hold steady. */
const QUICK = 1000;
const STEADY = 5000;
/** The timings that a new or changed round trip gets quickly. Prediction goes by the quickest, and is worse with fewer. */
const SAMPLES = 8;
/** A timing is a change if it is this many milliseconds outside the last few, whose spread is the line's jitter. */
const CHANGE = 30;

/** Says how often to time a connection. Each timing costs the server as much as several patches. */
export class TripPace {
  readonly #recent: number[] = [];
  #quickLeft = SAMPLES;

  get gapMs(): number {
    return this.#quickLeft > 0 ? QUICK : STEADY;
  }

  timed(milliseconds: number): void {
    const recent = this.#recent;
    const outside = Math.max(milliseconds - Math.max(...recent), Math.min(...recent) - milliseconds);
    this.#quickLeft = recent.length > 0 && outside > CHANGE ? SAMPLES : this.#quickLeft - 1;
    if (recent.push(milliseconds) > SAMPLES) recent.shift();
  }
}
