/** Called once per tick with how late it is, and the `performance.now()` at which it starts. */
export type Ticker = (lateMs: number, now: number) => void;
/** The second half of a tick, which writes to sockets. */
export type Publisher = () => void;

/** After a stall a ticker runs this many ticks back to back; the rest of the lost time is let go. */
export const MAX_CATCH_UP = 5;

/** Tickers in a lane share one wake-up. The cap keeps sockets from waiting behind a long run of rooms. */
const LANE_SIZE = 32;
/** Stepping by this share of a tick spreads any number of lanes evenly over it. */
const GOLDEN_SHARE = 0.618034;

interface Lane {
  periodMs: number;
  due: number;
  tickers: Map<Ticker, Publisher | undefined>;
}

/** One timer for every room of a process. A ticker must catch its own errors. */
export class Scheduler {
  private lanes: Lane[] = [];
  private timer: NodeJS.Timeout | undefined;
  private immediate: NodeJS.Immediate | undefined;

  /**
   * Calls `ticker` `rate` times a second, until the returned function is called. A lane's publishers run after
   * all its tickers: a socket write in between would push the engine's code out of the processor's caches.
   */
  add(rate: number, ticker: Ticker, publisher?: Publisher): () => void {
    const lane = this.laneFor(1000 / rate);
    lane.tickers.set(ticker, publisher);
    this.arm();
    return () => {
      if (!lane.tickers.delete(ticker) || lane.tickers.size > 0) return;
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
    const lane = { periodMs, due, tickers: new Map<Ticker, Publisher | undefined>() };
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
      for (const ticker of lane.tickers.keys()) {
        const now = performance.now();
        ticker(Math.max(0, now - due), now);
      }
      for (const publisher of lane.tickers.values()) publisher?.();
    } finally {
      this.arm();
    }
  };
}

export const scheduler: Scheduler = new Scheduler();
