import { setMaxListeners } from "node:events";
import { monitorEventLoopDelay, performance } from "node:perf_hooks";
import { connect } from "../../client-sdk/src/index.ts";
import { BadParty, isMisbehaviour } from "./misbehaviour.ts";
import { Party, type Target, type Troop } from "./party.ts";
import { pause } from "./pause.ts";
import type { Plan } from "./script.ts";
import { addTally, emptyTally, type Tally } from "./tally.ts";

/** What one worker saw since it was last asked. */
export interface Sample {
  tally: Tally;
  /** The share of the time that its event loop was at work. */
  busy: number;
  /** How late its timers ran at the 99th percentile, in milliseconds. */
  lag: number;
}

/** The bots of one worker, in this process or in another. */
export interface Crowd {
  /** Resolves when all its bots have joined, or failed to. */
  start(): Promise<void>;
  sample(): Promise<Sample>;
  /** Makes every bot leave. */
  stop(): Promise<Sample>;
}

/** Which of a plan's rooms a worker takes: every `of`th one, from `index`. */
export interface Share {
  index: number;
  of: number;
}

const LAG_RESOLUTION_MS = 10;

export class LocalCrowd implements Crowd {
  readonly #plan: Plan;
  readonly #target: Target;
  readonly #share: Share;
  readonly #stopping = new AbortController();
  readonly #delay = monitorEventLoopDelay({ resolution: LAG_RESOLUTION_MS });
  readonly #troops: Troop[] = [];
  readonly #running: Promise<void>[] = [];
  #utilization = performance.eventLoopUtilization();

  constructor(plan: Plan, target: Target, share: Share) {
    this.#plan = plan;
    this.#target = target;
    this.#share = share;
    setMaxListeners(0, this.#stopping.signal);
  }

  async start(): Promise<void> {
    const { url, token } = this.#target;
    const { signal } = this.#stopping;
    const admin = token ? await connect(url, { token, smooth: false, storage: null }) : null;
    const rooms = this.#plan.groups.flatMap((group) =>
      Array.from({ length: group.rooms }, (_, index) => ({
        group,
        delay: (this.#plan.rampUp * index) / group.rooms,
      })),
    );
    this.#delay.enable();
    const arrivals = rooms.map(({ group, delay }, index) => {
      if (index % this.#share.of !== this.#share.index) return Promise.resolve();
      const troop = isMisbehaviour(group.behaviour)
        ? new BadParty(group, group.behaviour, this.#target)
        : new Party(group, String(index + 1), this.#target, admin);
      this.#troops.push(troop);
      return new Promise<void>((arrived) => {
        this.#running.push(pause(delay, signal).then(() => troop.run(signal, arrived).finally(arrived)));
      });
    });
    await Promise.all(arrivals);
  }

  async sample(): Promise<Sample> {
    const tally = emptyTally();
    for (const troop of this.#troops) addTally(tally, troop.takeTally());
    const busy = performance.eventLoopUtilization(this.#utilization).utilization;
    const lag = Math.max(0, this.#delay.percentile(99) / 1e6 - LAG_RESOLUTION_MS);
    this.#utilization = performance.eventLoopUtilization();
    this.#delay.reset();
    return { tally, busy, lag };
  }

  async stop(): Promise<Sample> {
    this.#stopping.abort();
    await Promise.all(this.#running);
    this.#delay.disable();
    return this.sample();
  }
}
