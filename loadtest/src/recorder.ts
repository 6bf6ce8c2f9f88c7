import type { Sample } from "./crowd.ts";
import { percentiles } from "./histogram.ts";
import { ratio, round, type GeneratorMeasures, type Moment } from "./report.ts";
import { addTally, emptyTally, total } from "./tally.ts";

/** Past this many moments every other one is dropped, so a long soak's report stays small. */
const MOST_MOMENTS = 1200;
/** A worker counts as the bottleneck when it is this busy, or when its timers lag in this many of the seconds. */
const BUSY_PERCENT = 85;
const LAGGING_PERCENT = 25;
const LAG_MS = 33;

/** Adds up the workers' samples into the totals and the timeline of a run. */
export class Recorder {
  readonly tally = emptyTally();
  timeline: Moment[] = [];
  #busy: number[] = [];
  #rounds = 0;
  #laggingRounds = 0;
  #stride = 1;
  #seconds = 0;

  /** Takes one sample from each worker, `seconds` into the run. */
  add(
    samples: Sample[],
    seconds: number,
    server?: Pick<Moment, "lateTicksPercent" | "heapMegabytes">,
  ): Moment {
    const recent = emptyTally();
    samples.forEach((sample, worker) => {
      addTally(recent, sample.tally);
      this.#busy[worker] = (this.#busy[worker] ?? 0) + sample.busy;
    });
    addTally(this.tally, recent);
    if (samples.some(({ lag }) => lag > LAG_MS)) this.#laggingRounds++;
    const { clientSeconds, patches, bytes } = recent.counts;
    const moment: Moment = {
      second: Math.round(seconds),
      clients: Math.round(ratio(clientSeconds, seconds - this.#seconds) ?? 0),
      failed: total(this.tally.failures),
      patchesPerClientSecond: ratio(patches, clientSeconds),
      bytesPerClientSecond: ratio(bytes, clientSeconds),
      inputAckP99: percentiles(recent.inputAck).p99,
      patchGapP99: percentiles(recent.patchGap).p99,
      lateTicksPercent: server?.lateTicksPercent ?? null,
      heapMegabytes: server?.heapMegabytes ?? null,
    };
    this.#seconds = seconds;
    if (this.#rounds++ % this.#stride === 0 && this.timeline.push(moment) > MOST_MOMENTS) {
      this.timeline = this.timeline.filter((_, index) => index % 2 === 0);
      this.#stride *= 2;
    }
    return moment;
  }

  get generator(): GeneratorMeasures {
    const busyPercent = round((100 * Math.max(0, ...this.#busy)) / (this.#rounds || 1));
    const laggingPercent = ratio(100 * this.#laggingRounds, this.#rounds) ?? 0;
    const bottleneck = busyPercent > BUSY_PERCENT || laggingPercent > LAGGING_PERCENT;
    return { workers: this.#busy.length, busyPercent, laggingPercent, bottleneck };
  }
}
