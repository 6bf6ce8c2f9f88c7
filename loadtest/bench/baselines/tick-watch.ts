/** The ticks of every watched room of this process, and how many of them were a tick late or more. */
export const tickCounts = { ticks: 0, lateTicks: 0 };

/** Judges a room that ticks on `setInterval`, which slips instead of catching up: a tick that is lost was late. */
export class TickWatch {
  private due = NaN;
  private readonly periodMs: number;

  constructor(tickRate: number) {
    this.periodMs = 1000 / tickRate;
  }

  ticked(): void {
    const now = performance.now();
    // A timer that runs a little fast earns no credit for later.
    this.due = now > this.due ? this.due : now;
    const lost = Math.floor((now - this.due) / this.periodMs);
    tickCounts.ticks += 1 + lost;
    tickCounts.lateTicks += lost;
    this.due += (1 + lost) * this.periodMs;
  }
}
