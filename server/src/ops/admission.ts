import { MOST_ORDINARY, NodeFull, Refusal } from "../rooms/index.ts";
import { NodeBusy } from "../rooms/matchmaking/idleness.ts";
import type { Settings } from "./settings.ts";

const OBSTACLES = {
  draining: ["draining", "the server is shutting down and takes no new battle"],
  full: ["overloaded", "the server is running as many battles as it may; try again shortly"],
  overloaded: ["overloaded", "the server is too busy for another battle; try again shortly"],
  rampingUp: ["overloaded", "the server is too busy with battles that have just begun; try again shortly"],
  storeFull: ["unavailable", "the server cannot save more results; try again later"],
} as const;

/** Why a node takes no new battle. */
export type Obstacle = keyof typeof OBSTACLES;

export function refusalFor(obstacle: Obstacle): Refusal {
  const [reason, explanation] = OBSTACLES[obstacle];
  return new (obstacle === "full" ? NodeFull : obstacle === "overloaded" ? NodeBusy : Refusal)(
    reason,
    explanation,
  );
}

/** Load is judged on this many samples, and most must agree: one stall refuses nobody. */
const WINDOW = 5;
const MAJORITY = 3;
const MAX_LATE_SHARE = 0.1;
/** With few battles, some late ticks come from joins or from other processes, and refusing would not help. */
const MAX_LATE_SHARE_OF_FEW = 0.4;
/** The share of the thread that ticks may use; input, joins and the collector need the rest. */
const MAX_TICK_SHARE = 0.75;
/** Below this many battles their cost is no guide: cold code and cold caches make the first ones dear. */
const FORECAST_FROM = 20;
/** The share of the thread that everything may use: ticks, sockets, requests and the collector. */
const MAX_THREAD_SHARE = 0.8;
/** A node takes this many battles before it has measured any, and then grows by this factor at a time. */
const UNMEASURED_BATTLES = 48;
const MAX_GROWTH = 1.35;
/** The part of `maxRooms` that large battles may take together, so that they never leave a node to nobody else. */
const LARGE_SHARE = 0.5;
/** How long a place is kept for a room that another node is about to ask for. */
const PROMISE_MS = 3000;

class Sample {
  ticks = 0;
  late = 0;
  busyMs = 0;
  playedMs = 0;
  /** The battles that ran throughout, and the share of the time that the thread was at work. */
  battles = 0;
  threadShare = 0;
}

/** Whether a new battle and the `load` would have fitted in the thread, at the cost that a sample shows. */
function fits(load: number, weight: number, sample: Sample): boolean {
  const battles = load + weight;
  // Lateness shows overload that has happened; the cost of a battle stops a burst before it does.
  const few = load < UNMEASURED_BATTLES;
  if (sample.late > sample.ticks * (few ? MAX_LATE_SHARE_OF_FEW : MAX_LATE_SHARE)) return false;
  if (load + 1 >= FORECAST_FROM && sample.busyMs * battles > sample.playedMs * MAX_TICK_SHARE) return false;
  // With only a few battles, the thread's work is mostly not theirs.
  if (few || sample.battles < FORECAST_FROM) return true;
  return sample.threadShare * battles <= sample.battles * MAX_THREAD_SHARE;
}

interface AdmissionSources {
  /** What the running battles weigh, in ordinary ones; with `above`, only those that weigh more than that. */
  battles(above?: number): number;
  storeFull(): boolean;
}

/** Decides whether this node takes another battle. */
export class Admission {
  draining = false;
  closed = false;
  readonly #settings: Pick<Settings, "maxRooms" | "shedLoad">;
  readonly #sources: AdmissionSources;
  #sample = new Sample();
  #samples: Sample[] = [];
  #promises: { until: number; weight: number }[] = [];

  constructor(settings: Pick<Settings, "maxRooms" | "shedLoad">, sources: AdmissionSources) {
    this.#settings = settings;
    this.#sources = sources;
  }

  /** What the battles weigh that run here or have been promised a place. */
  get load(): number {
    return this.#weighing(0);
  }

  recordTick(busyMs: number, late: boolean, tickMs: number, weight = 1): void {
    const sample = this.#sample;
    sample.ticks += weight;
    if (late) sample.late += weight;
    sample.busyMs += busyMs;
    sample.playedMs += tickMs * weight;
  }

  /** Call once a second, with the share of that second in which the thread was at work. */
  closeSample(threadShare: number): void {
    const battles = this.#sources.battles();
    this.#sample.battles = Math.min(this.#sample.battles, battles);
    this.#sample.threadShare = threadShare;
    this.#samples = [...this.#samples, this.#sample].slice(-WINDOW);
    this.#sample = new Sample();
    this.#sample.battles = battles;
  }

  obstacle(weight = 1): Obstacle | null {
    if (this.draining) return "draining";
    if (this.#sources.storeFull()) return "storeFull";
    const load = this.load;
    const { maxRooms, shedLoad } = this.#settings;
    // An empty node takes a battle of any weight, and any node its first large one.
    if (load > 0 && load + weight > maxRooms) return "full";
    const large = weight > MOST_ORDINARY ? this.#weighing(MOST_ORDINARY) : 0;
    if (large > 0 && large + weight > maxRooms * LARGE_SHARE) return "full";
    return shedLoad ? this.#strainWith(load, weight) : null;
  }

  /** How many battles of a node that has gone it would take. They are running already, so they need not ramp up. */
  get space(): number {
    const obstacle = this.obstacle();
    return obstacle === null || obstacle === "rampingUp" ? this.#settings.maxRooms - this.load : 0;
  }

  /** Answers another node. A yes holds even if a drain begins before the room is asked for. */
  promise(weight = 1): Obstacle | null {
    const obstacle = this.obstacle(weight);
    if (!obstacle) this.#promises.push({ until: performance.now() + PROMISE_MS, weight });
    return obstacle;
  }

  /** Answers a room that is being created. */
  admit(weight = 1): Obstacle | null {
    const promised = this.#promises.findIndex(
      (kept) => kept.weight === weight && kept.until > performance.now(),
    );
    if (promised < 0) return this.obstacle(weight);
    this.#promises.splice(promised, 1);
    return null;
  }

  /** From now on even a promised battle is refused. */
  close(): void {
    this.draining = this.closed = true;
    this.#promises = [];
  }

  #weighing(above: number): number {
    const now = performance.now();
    this.#promises = this.#promises.filter(({ until }) => until > now);
    const promised = this.#promises.reduce((sum, { weight }) => sum + (weight > above ? weight : 0), 0);
    return this.#sources.battles(above) + promised;
  }

  #strainWith(load: number, weight: number): Obstacle | null {
    const mostly = (holds: (sample: Sample) => boolean): boolean =>
      this.#samples.filter(holds).length >= MAJORITY;
    if (mostly((sample) => !fits(load, weight, sample))) return "overloaded";
    // A new battle costs little until its players are in, so a burst must wait to be measured.
    const measured = mostly(
      (sample) => load + 1 <= sample.battles * MAX_GROWTH && fits(load, weight, sample),
    );
    return load < UNMEASURED_BATTLES || measured ? null : "rampingUp";
  }
}
