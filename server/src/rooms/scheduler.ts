/** One part of a tick. It is told how late it is, and the `performance.now()` at which it starts. */
type Part = (lateMs: number, now: number) => void;

/** After a stall a ticker runs this many ticks back to back; the rest of the lost time is let go. */
export const MAX_CATCH_UP = 5;

/** Tickers in a lane share one wake-up. The cap keeps sockets from waiting behind a long run of rooms. */
const LANE_SIZE = 32;
/** Stepping by this share of a tick spreads any number of lanes evenly over it. */
const GOLDEN_SHARE = 0.618034;

interface Lane {
  periodMs: number;
  due: number;
  tickers: Set<readonly Part[]>;
}

/** One timer for every room of a process. A part must catch its own errors. */
export class Scheduler {
  private lanes: Lane[] = [];
  private timer: NodeJS.Timeout | undefined;
  private immediate: NodeJS.Immediate | undefined;

  /**
   * Runs `parts` in order, `rate` times a second, until the returned function is called. All the first parts of a lane
   * run before any second, so that each kind of work finds its code still in the processor's caches.
   */
  add(rate: number, ...parts: Part[]): () => void {
    const lane = this.laneFor(1000 / rate);
    lane.tickers.add(parts);
    this.arm();
    return () => {
      if (!lane.tickers.delete(parts) || lane.tickers.size > 0) return;
      this.lanes = this.lanes.filter((other) => other !== lane);
      this.arm();
    };
  }

  private laneFor(periodMs: number): Lane {
    const peers = this.lanes.filter((lane) => lane.periodMs === periodMs);
    const roomy = peers.find((lane) => lane.tickers.size < LANE_SIZE);
    if (roomy) return roomy;
    const last = peers.at(-1);
    const due = last ? last.due + periodMs * GOLDEN_SHARE : performance.now() + periodMs;
    const lane = { periodMs, due, tickers: new Set<readonly Part[]>() };
    this.lanes.push(lane);
    return lane;
  }

  private earliest(): Lane | undefined {
    let first: Lane | undefined;
    for (const lane of this.lanes) if (first === undefined || lane.due < first.due) first = lane;
    return first;
  }

  private arm(): void {
    clearTimeout(this.timer);
    clearImmediate(this.immediate);
    const lane = this.earliest();
    if (lane === undefined) return;
    const wait = lane.due - performance.now();
    // A timer takes at least a millisecond, which a process that is behind cannot spare.
    if (wait > 0) this.timer = setTimeout(this.wake, Math.ceil(wait));
    else this.immediate = setImmediate(this.wake);
  }

  /** Runs one tick of one lane, so that sockets are read between lanes and between catch-up ticks. */
  private readonly wake = (): void => {
    const lane = this.earliest();
    if (lane === undefined) return;
    const { due, periodMs } = lane;
    const lost = Math.floor((performance.now() - due) / periodMs) + 1 - MAX_CATCH_UP;
    lane.due += periodMs * (1 + Math.max(0, lost));
    try {
      for (let index = 0, more = true; more; index++) {
        more = false;
        for (const parts of lane.tickers) {
          const part = parts[index];
          if (part === undefined) continue;
          const now = performance.now();
          part(Math.max(0, now - due), now);
          more ||= index + 1 < parts.length;
        }
      }
    } finally {
      this.arm();
    }
  };
}

export const scheduler: Scheduler = new Scheduler();
