import { Counter, Gauge, Histogram, Registry } from "prom-client";
import type { RoomMetrics } from "../rooms/index.ts";

const TICK_BUCKETS = [0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1];
const LATENESS_BUCKETS = [0.001, 0.002, 0.005, 0.01, 0.02, 0.0333, 0.05, 0.1, 0.25, 1];
const BATCH = 2000;
/** JSON has no infinity. */
const LAST_BOUND = 1e9;

export interface TickReport {
  ticks: number;
  /** Ticks that began a whole tick or more after their time. */
  lateTicks: number;
  /** How many ticks, since the node started, were at most `le` seconds late. */
  lateness: { le: number; count: number }[];
}

/** A node's Prometheus metrics, in a registry of their own. */
export class Metrics implements RoomMetrics {
  readonly registry = new Registry();
  readonly #onTick: (tookMs: number, late: boolean, tickMs: number, weight: number) => void;
  // Plain numbers, since these change on every tick or send; they are read when scraped.
  #ticks = 0;
  #lateTicks = 0;
  #bytes = 0;
  /** Each tick's time, then its lateness. A histogram takes many at once far faster than one between rooms. */
  readonly #unobserved: number[] = [];

  readonly #tickTime = this.#histogram("tick_duration_seconds", "One room's tick and patch.", TICK_BUCKETS);
  readonly #lateness = this.#histogram(
    "tick_lateness_seconds",
    "How late a room's tick began.",
    LATENESS_BUCKETS,
  );
  readonly refused = this.#tally("refusals_total", "Requests turned down.", "reason", [
    "overloaded",
    "unavailable",
  ]);
  readonly dropped = this.#tally(
    "dropped_clients_total",
    "Clients sent away for breaking a limit.",
    "reason",
    [],
  );
  readonly ended = this.#tally("battles_ended_total", "Battles that ended.", "reason", ["error"]);
  readonly resumed = this.#tally("battles_resumed_total", "Battles that this node took up.", "after", [
    "crash",
  ]);
  readonly reloaded = this.#tally("pack_reloads_total", "Reloads of the pack.", "result", ["refused"]);
  readonly problem = this.#tally(
    "engine_problems_total",
    "Cut cascades, formulas with no finite value, and limits reached in battles.",
    "kind",
    ["budget", "cascade", "formula", "limit"],
  );

  constructor(onTick: (tookMs: number, late: boolean, tickMs: number, weight: number) => void) {
    this.#onTick = onTick;
    this.total("ticks_total", "Ticks of all rooms.", () => this.#ticks);
    this.total("late_ticks_total", "Ticks that began a whole tick or more late.", () => this.#lateTicks);
    this.total("sent_bytes_total", "Bytes of state sent to clients.", () => this.#bytes);
  }

  ticked(tookMs: number, lateMs: number, tickMs: number, weight = 1): void {
    const late = lateMs >= tickMs;
    this.#ticks++;
    if (late) this.#lateTicks++;
    if (this.#unobserved.push(tookMs, lateMs) >= BATCH) this.#observe();
    this.#onTick(tookMs, late, tickMs, weight);
  }

  sent(bytes: number): void {
    this.#bytes += bytes;
  }

  gauge(name: string, help: string, read: () => number | boolean): void {
    new Gauge({
      ...this.#named(name, help),
      collect() {
        this.set(Number(read()));
      },
    });
  }

  async tickReport(): Promise<TickReport> {
    const counts = { ticks: this.#ticks, lateTicks: this.#lateTicks };
    const lateness = (await this.#lateness.get()).values.flatMap(({ labels: { le }, value }) =>
      le === undefined ? [] : [{ le: le === "+Inf" ? LAST_BOUND : Number(le), count: value }],
    );
    return { ...counts, lateness };
  }

  #named(name: string, help: string): { name: string; help: string; registers: Registry[] } {
    return { name: `fray_${name}`, help, registers: [this.registry] };
  }

  #histogram(name: string, help: string, buckets: number[]): Histogram {
    return new Histogram({ ...this.#named(name, help), buckets, collect: () => this.#observe() });
  }

  #observe(): void {
    const times = this.#unobserved.splice(0);
    for (let at = 0; at < times.length; at += 2) {
      this.#tickTime.observe(times[at]! / 1000);
      this.#lateness.observe(Math.max(0, times[at + 1]!) / 1000);
    }
  }

  /** `alerted` values start at zero, since Prometheus sees no increase in a series' first sample. */
  #tally(name: string, help: string, label: string, alerted: string[]): (value: string) => void {
    const counter = new Counter({ ...this.#named(name, help), labelNames: [label] });
    for (const value of alerted) counter.labels(value).inc(0);
    return (value) => counter.labels(value).inc();
  }

  total(name: string, help: string, read: () => number): void {
    new Counter({
      ...this.#named(name, help),
      collect() {
        this.reset();
        this.inc(read());
      },
    });
  }
}
