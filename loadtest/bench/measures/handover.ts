import { setTimeout as sleep } from "node:timers/promises";
import { runLoad } from "../../src/index.ts";
import { figure, type BenchOptions, type Figure } from "../figure.ts";
import { withCluster, type LocalCluster } from "../live/cluster.ts";
import { untilServing } from "../live/services.ts";

const SEATS = 8;
/** Longer than a resumed battle waits for its players. */
const SETTLE_MS = 4000;

/** How long the players of full raids stand still, when the nodes in `places` get a signal in turn and are replaced. */
async function pauses(
  cluster: LocalCluster,
  rooms: number,
  { name, signal, places, most }: { name: string; signal: NodeJS.Signals; places: number[]; most: number },
): Promise<Figure[]> {
  const allThere = async (): Promise<void> => {
    await untilServing(async () => {
      const clients = (await cluster.reports()).reduce((sum, node) => sum + node.clients, 0);
      if (clients < rooms * SEATS) await sleep(200).then(() => Promise.reject(new Error("bots are missing")));
    });
    await sleep(SETTLE_MS);
  };
  const done = new AbortController();
  const disturb = async (): Promise<void> => {
    await allThere();
    for (const at of places) await cluster.replace(at, signal);
    await allThere();
  };
  const { url, token } = cluster;
  const script = { rooms, light: SEATS - 1, rampUp: `${rooms * 150}ms`, duration: "5m" };
  const [{ pause, failed, desyncs }] = await Promise.all([
    runLoad(script, { url, token, signal: done.signal }),
    disturb().finally(() => done.abort()),
  ]);
  return [
    figure({ name: `${name}: median of ${pause.count} pauses`, unit: "ms", value: pause.p50 ?? NaN }),
    figure({ name: `${name}: longest pause`, unit: "ms", value: pause.max ?? NaN, target: { atMost: most } }),
    figure({
      name: `${name}: failures and desyncs`,
      unit: "",
      value: failed + desyncs,
      target: { atMost: 0 },
    }),
  ];
}

/** A rolling restart of two nodes, and then the death of one. */
export function handover({ rooms }: BenchOptions): Promise<Figure[]> {
  return withCluster(2, async (cluster) => [
    ...(await pauses(cluster, rooms, {
      name: "Rolling restart",
      signal: "SIGTERM",
      places: [0, 1],
      most: 1000,
    })),
    ...(await pauses(cluster, rooms, { name: "SIGKILL", signal: "SIGKILL", places: [0], most: 10_000 })),
  ]);
}
