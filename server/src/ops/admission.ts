import { NodeFull, Refusal } from "../rooms/index.ts";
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

/** Whether this many battles would have fitted in the thread, at the cost that a sample shows. */
function fits(battles: number, sample: Sample): boolean {
  // Lateness shows overload that has happened; the cost of a battle stops a burst before it does.
  const few = battles <= UNMEASURED_BATTLES;
  if (sample.late > sample.ticks * (few ? MAX_LATE_SHARE_OF_FEW : MAX_LATE_SHARE)) return false;
  if (battles >= FORECAST_FROM && sample.busyMs * battles > sample.playedMs * MAX_TICK_SHARE) return false;
  // With only a few battles, the thread's work is mostly not theirs.
  if (few || sample.battles < FORECAST_FROM) return true;
  return sample.threadShare * battles <= sample.battles * MAX_THREAD_SHARE;
}

export interface AdmissionSources {
  battles(): number;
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
  #promises: number[] = [];

  constructor(settings: Pick<Settings, "maxRooms" | "shedLoad">, sources: AdmissionSources) {
    this.#settings = settings;
    this.#sources = sources;
  }

  /** Battles that run here or have been promised a place. */
  get load(): number {
    const now = performance.now();
    this.#promises = this.#promises.filter((until) => until > now);
    return this.#sources.battles() + this.#promises.length;
  }

  recordTick(busyMs: number, late: boolean, tickMs: number): void {
    const sample = this.#sample;
    sample.ticks++;
    if (late) sample.late++;
    sample.busyMs += busyMs;
    sample.playedMs += tickMs;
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

  obstacle(): Obstacle | null {
    if (this.draining) return "draining";
    if (this.#sources.storeFull()) return "storeFull";
    const load = this.load;
    if (load >= this.#settings.maxRooms) return "full";
    return this.#settings.shedLoad ? this.#strainWith(load + 1) : null;
  }

  /** How many battles of a node that has gone it would take. They are running already, so they need not ramp up. */
  get space(): number {
    const obstacle = this.obstacle();
    return obstacle === null || obstacle === "rampingUp" ? this.#settings.maxRooms - this.load : 0;
  }

  /** Answers another node. A yes holds even if a drain begins before the room is asked for. */
  promise(): Obstacle | null {
    const obstacle = this.obstacle();
    if (!obstacle) this.#promises.push(performance.now() + PROMISE_MS);
    return obstacle;
  }

  /** Answers a room that is being created. */
  admit(): Obstacle | null {
    return (this.#promises.shift() ?? 0) > performance.now() ? null : this.obstacle();
  }

  /** From now on even a promised battle is refused. */
  close(): void {
    this.draining = this.closed = true;
    this.#promises = [];
  }

  #strainWith(battles: number): Obstacle | null {
    const mostly = (holds: (sample: Sample) => boolean): boolean =>
      this.#samples.filter(holds).length >= MAJORITY;
    if (mostly((sample) => !fits(battles, sample))) return "overloaded";
    // A new battle costs little until its players are in, so a burst must wait to be measured.
    const measured = mostly((sample) => battles <= sample.battles * MAX_GROWTH && fits(battles, sample));
    return battles <= UNMEASURED_BATTLES || measured ? null : "rampingUp";
  }
}
