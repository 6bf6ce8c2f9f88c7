const PATCH_WINDOW = 90;
const PING_WINDOW = 8;
/** Added to every margin, for the delays that the last few seconds did not show. */
const SAFETY_MS = 12;
const MAX_JITTER_MS = 200;
/** A clock that is off runs up to this much faster or slower until it is right; past SNAP_MS it jumps. */
const SLEW = 0.1;
const SNAP_MS = 400;
/** If this many patches in a row are all SHIFT_MS late, the server has let time go or the route has changed. */
const SHIFT_PATCHES = 15;
const SHIFT_MS = 100;
/** How far prediction runs on when patches stop coming. */
const COAST_MS = 500;

/** An offset that follows its target gradually, so that time never visibly jumps or runs backwards. */
class SlewedOffset {
  #value = NaN;
  #at = 0;

  follow(target: number, now: number): number {
    const error = target - this.#value;
    const most = Math.max(0, now - this.#at) * SLEW;
    this.#at = now;
    this.#value = Math.abs(error) <= SNAP_MS ? this.#value + Math.max(-most, Math.min(most, error)) : target;
    return this.#value;
  }
}

function remember(window: number[], size: number, sample: number): void {
  if (window.push(sample) > size) window.shift();
}

/**
 * Turns local time into the server's ticks. It keeps several clocks: the server's own, for countdowns; one ahead
 * of it, so that an input arrives before the tick it is stamped with; and one behind, for interpolation.
 */
export class BattleClock {
  readonly tickMs: number;
  readonly #firstTrip: number;
  #tick = 0;
  /** The ticks between the last two patches, which is more than one where a pack asks for fewer. */
  #gap = 1;
  /** When each recent patch arrived, less its tick's time. The smallest is the one that the network held least. */
  #arrivals: number[] = [];
  #pings: number[] = [];
  #stale = true;
  #earliest = 0;
  #jitter = 0;
  #lateness = 0;
  readonly #ahead = new SlewedOffset();
  readonly #behind = new SlewedOffset();

  /** `firstTrip` stands for the round trip until a ping has returned. */
  constructor(tickRate: number, firstTrip: number) {
    this.tickMs = 1000 / tickRate;
    this.#firstTrip = firstTrip;
  }

  patchArrived(tick: number, now: number): void {
    if (this.#arrivals.length > 0 && tick > this.#tick) this.#gap = tick - this.#tick;
    this.#tick = tick;
    remember(this.#arrivals, PATCH_WINDOW, now - tick * this.tickMs);
    this.#stale = true;
    this.#lateness *= 0.997;
  }

  /** Holds every clock at one tick, for a battle that has not begun or is over. */
  stopAt(tick: number): void {
    this.#tick = tick;
    this.#arrivals = [];
  }

  pingReturned(milliseconds: number): void {
    remember(this.#pings, PING_WINDOW, milliseconds);
  }

  /** Patches only show jitter on the way down; a late input shows it on the way up. */
  inputWasLate(): void {
    this.#lateness = Math.min(MAX_JITTER_MS, this.#lateness + this.tickMs / 2);
  }

  get ping(): number {
    if (this.#pings.length === 0) return this.#firstTrip;
    return this.#pings.reduce((sum, ping) => sum + ping, 0) / this.#pings.length;
  }

  get #quickestTrip(): number {
    return this.#pings.length > 0 ? Math.min(...this.#pings) : this.#firstTrip;
  }

  /** The tick that the server is at, with a fraction. */
  serverTick(now: number): number {
    if (!this.#measure()) return this.#tick;
    return Math.max(this.#tick, (now + this.#quickestTrip / 2 - this.#earliest) / this.tickMs);
  }

  /** The tick of the newest patch, as if patches came evenly and continuously. */
  arrivingTick(now: number): number {
    return this.#measure() ? this.#ticksAt(now, -this.#earliest - this.#jitter / 2) : this.#tick;
  }

  /** The tick that the server will be at, at the latest, when something sent now reaches it. */
  predictedTick(now: number): number {
    if (!this.#measure()) return this.#tick;
    const lead = this.#quickestTrip + this.#jitter + this.#lateness + SAFETY_MS;
    return Math.max(this.#tick, this.#ticksAt(now, this.#ahead.follow(lead - this.#earliest, now)));
  }

  /** The tick at which to draw other units: far enough back that the patch after it has arrived. */
  viewTick(now: number): number {
    if (!this.#measure()) return this.#tick;
    const delay = this.#gap * this.tickMs + this.#jitter + SAFETY_MS;
    return Math.min(this.#tick, this.#ticksAt(now, this.#behind.follow(-delay - this.#earliest, now)));
  }

  #ticksAt(now: number, offset: number): number {
    const newest = this.#tick * this.tickMs + this.#earliest;
    return (Math.min(now, newest + COAST_MS + (this.#gap - 1) * this.tickMs) + offset) / this.tickMs;
  }

  /** Brings the estimates up to date; false while the battle stands still. */
  #measure(): boolean {
    if (this.#arrivals.length === 0) return false;
    if (!this.#stale) return true;
    this.#stale = false;
    const recent = this.#arrivals.slice(-SHIFT_PATCHES);
    if (Math.min(...recent) - Math.min(...this.#arrivals) > SHIFT_MS) this.#arrivals = recent;
    const sorted = Float64Array.from(this.#arrivals).sort();
    this.#earliest = sorted[0] ?? 0;
    const slow = sorted[Math.floor(sorted.length * 0.95)] ?? 0;
    this.#jitter = Math.min(MAX_JITTER_MS, slow - this.#earliest);
    return true;
  }
}
