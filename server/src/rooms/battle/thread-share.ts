import { MOST_ORDINARY } from "./weight.ts";

/** The part of the thread that dear battles may take between them. The rest is for all the others, and sockets. */
const POOL = 0.5;
/** However many are dear, none is held below this. */
const LEAST_SHARE = 0.05;
/** A large battle has this much for each of the ordinary ones that it counts as, up to a limit. */
const SHARE_BY_WEIGHT = 1 / 80;
const MOST_SHARE = 0.85;
/** How far ahead of its share a battle may get, for cold code, a collection or one big moment. */
const BURST_MS = 100;
/** The most that one tick is charged. A longer one may be the process that stood still, not the battle. */
const MOST_CHARGED_MS = 500;
/** A battle is spent once it has been slowed for this long without a break, and has had this many ticks meanwhile. */
const SLOWED_MS = 5000;
const SLOWED_TICKS = 3;
/** A large one on a slow machine is honest all the same, and goes on for as long as it has this part of its ticks. */
const LEAST_PACE = 1 / 3;
/** A process that runs for less than this part of its ticks is waiting for a core. */
const LEAST_RUNNING = 0.75;

/** The battles that are being slowed. */
export type DearBattles = Set<ThreadShare>;

/** One battle's account of the thread's time. While it is overdrawn the battle misses ticks, and no other does. */
export class ThreadShare {
  private readonly dear: DearBattles;
  private readonly periodMs: number;
  private readonly large: boolean;
  private readonly least: number;
  private readonly burstMs: number;
  private owedMs = 0;
  private slowedMs = 0;
  private slowedTicks = 0;
  /** What those ticks took on the clock, and in CPU. */
  private slowedWorkMs = 0;
  private slowedCpuMs = 0;

  constructor(dear: DearBattles, periodMs: number, weight = 1) {
    this.large = weight > MOST_ORDINARY;
    this.least = Math.min(MOST_SHARE, Math.max(LEAST_SHARE, weight * SHARE_BY_WEIGHT));
    this.burstMs = BURST_MS * Math.max(1, weight / MOST_ORDINARY);
    this.dear = dear;
    this.periodMs = periodMs;
  }

  get slowed(): boolean {
    return this.slowedMs > 0;
  }

  /** It has been over its share for so long that it should end. */
  get spent(): boolean {
    if (this.large && this.slowedTicks * this.periodMs >= this.slowedMs * LEAST_PACE) return false;
    // On a machine that is starved of CPU any battle's ticks are long, so there only CPU past the whole pool counts.
    const starved = this.slowedCpuMs < this.slowedWorkMs * LEAST_RUNNING;
    if (starved && this.slowedCpuMs < this.slowedTicks * this.periodMs * POOL) return false;
    return this.slowedMs >= SLOWED_MS && this.slowedTicks >= SLOWED_TICKS;
  }

  /** Call once a period. Whether the battle may run this tick. */
  admit(): boolean {
    const share = Math.max(this.least, POOL / Math.max(1, this.dear.size));
    this.owedMs = Math.max(0, this.owedMs - share * this.periodMs);
    if (this.owedMs > this.burstMs) this.dear.add(this);
    else if (this.owedMs === 0 && this.slowedMs > 0) this.close();
    if (this.slowedMs === 0 && this.owedMs <= this.burstMs) return true;
    this.slowedMs += this.periodMs;
    if (this.owedMs > this.burstMs) return false;
    this.slowedTicks++;
    return true;
  }

  /** `cpuMs` is the part of that time in which the process was running. */
  charge(tookMs: number, cpuMs = tookMs): void {
    if (this.slowed) {
      this.slowedWorkMs += tookMs;
      this.slowedCpuMs += cpuMs;
    }
    this.owedMs += Math.min(tookMs, MOST_CHARGED_MS);
  }

  /** Clears the account. */
  close(): void {
    this.dear.delete(this);
    this.owedMs = this.slowedMs = this.slowedTicks = this.slowedWorkMs = this.slowedCpuMs = 0;
  }
}
