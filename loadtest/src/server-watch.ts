import { setTimeout as sleep } from "node:timers/promises";
import type { FrayClient } from "../../client-sdk/src/index.ts";
import type { NodeReport } from "../../server/src/ops/index.ts";
import { ratio, round, type Moment, type ServerMeasures } from "./report.ts";

/** Rooms hold a dropped player's seat for a while before they close. */
const ROOMS_CLOSE_SECONDS = 120;

function sum(nodes: NodeReport[], key: "heapBytes" | "battles"): number {
  return nodes.reduce((total, node) => total + node[key], 0);
}

/** By how many percent the last quarter's median is above the second's. The first quarter is still warming up. */
export function driftPercent(series: number[]): number | null {
  const quarter = Math.floor(series.length / 4);
  const median = (from: number): number =>
    series.slice(from, from + quarter).sort((a, b) => a - b)[quarter >> 1] ?? 0;
  return ratio(100 * (median(series.length - quarter) - median(quarter)), median(quarter));
}

/** Follows the server's own counters through a run. Nodes may come and go, so it adds up each one's increases. */
export class ServerWatch {
  readonly #admin: FrayClient;
  readonly #seen = new Map<string, NodeReport>();
  readonly #lateness = new Map<number, number>();
  /** By node, so that one which starts afresh hides no growth of the one that it replaces. */
  readonly #resident = new Map<string, number[]>();
  readonly #measuresHeap: boolean;
  #before: NodeReport[] = [];
  #startedAt = 0;
  #polledAt = 0;
  #ticks = 0;
  #lateTicks = 0;
  #cpuSeconds = 0;

  /** Measuring the heap makes the server collect its garbage, which pauses it, so it is done only on request. */
  constructor(admin: FrayClient, measuresHeap: boolean) {
    this.#admin = admin;
    this.#measuresHeap = measuresHeap;
  }

  async start(): Promise<void> {
    this.#before = await this.#read(this.#measuresHeap);
    for (const node of await this.#read(false)) this.#seen.set(node.id, node);
    this.#startedAt = this.#polledAt = performance.now();
  }

  /** What happened since the last poll. */
  async poll(): Promise<Pick<Moment, "lateTicksPercent" | "heapMegabytes">> {
    const nodes = await this.#read(false);
    const [ticks, lateTicks] = [this.#ticks, this.#lateTicks];
    for (const node of nodes) {
      const last = this.#seen.get(node.id);
      this.#seen.set(node.id, node);
      if (!this.#resident.has(node.id)) this.#resident.set(node.id, []);
      this.#resident.get(node.id)!.push(node.residentBytes);
      this.#ticks += node.ticks - (last?.ticks ?? 0);
      this.#lateTicks += node.lateTicks - (last?.lateTicks ?? 0);
      this.#cpuSeconds += node.cpuSeconds - (last?.cpuSeconds ?? 0);
      node.lateness.forEach(({ le, count }, index) => {
        this.#lateness.set(le, (this.#lateness.get(le) ?? 0) + count - (last?.lateness[index]?.count ?? 0));
      });
    }
    this.#polledAt = performance.now();
    return {
      lateTicksPercent: ratio(100 * (this.#lateTicks - lateTicks), this.#ticks - ticks),
      heapMegabytes: round(sum(nodes, "heapBytes") / 2 ** 20),
    };
  }

  /** Waits until the server has no more than `battles` left. It gives up quietly: others may be playing there. */
  async waitForRooms(battles: number, signal?: AbortSignal): Promise<void> {
    for (let second = 0; second < ROOMS_CLOSE_SECONDS && !signal?.aborted; second++) {
      if ((await this.battles()) <= battles) return;
      await sleep(1000);
    }
  }

  async battles(): Promise<number> {
    return sum(await this.#read(false), "battles");
  }

  async finish(signal?: AbortSignal): Promise<ServerMeasures> {
    const all = Math.max(...this.#lateness.values());
    const bucket = [...this.#lateness].find(([, count]) => count >= all * 0.99);
    const drifts = [...this.#resident.values()].flatMap((series) => driftPercent(series) ?? []);
    return {
      nodes: this.#seen.size,
      ticks: this.#ticks,
      lateTicksPercent: ratio(100 * this.#lateTicks, this.#ticks),
      latenessP99: bucket && all > 0 ? round(bucket[0] * 1000) : null,
      cores: ratio(this.#cpuSeconds * 1000, this.#polledAt - this.#startedAt) ?? 0,
      memoryDriftPercent: drifts.length > 0 ? Math.max(...drifts) : null,
      // A server that has died cannot answer; the report still has to come out, with this figure missing.
      heapGrowthPercent: this.#measuresHeap ? await this.#heapGrowth(signal).catch(() => null) : null,
    };
  }

  async #heapGrowth(signal?: AbortSignal): Promise<number | null> {
    await this.waitForRooms(sum(this.#before, "battles"), signal);
    const before = sum(this.#before, "heapBytes");
    const after = await this.#read(true);
    // A node that has gone or restarted would look like a heap that has shrunk.
    if (!this.#before.every(({ id }) => after.some((node) => node.id === id))) return null;
    return ratio(100 * (sum(after, "heapBytes") - before), before);
  }

  async #read(collectGarbage: boolean): Promise<NodeReport[]> {
    const path = collectGarbage ? "/admin/nodes?gc=1" : "/admin/nodes";
    return (await this.#admin.http<{ nodes: NodeReport[] }>("GET", path)).nodes;
  }
}
