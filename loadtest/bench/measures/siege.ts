import { writeFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { alternate, figure, median, type BenchOptions, type Figure } from "../figure.ts";
import { startFray, withRooms, type Contender } from "../live/contenders.ts";
import type { Party } from "../live/party.ts";

const ROOMS = 80;
/** Until the fights are under way. */
const SETTLE_MS = 6000;

interface Cost {
  /** Milliseconds of server CPU, and each client's bytes and patches, in a second. */
  cpu: number;
  bytes: number;
  patches: number;
  ticks: number;
  lateTicks: number;
}

async function costOf(contender: Contender, parties: Party[], seconds: number): Promise<Cost> {
  const connections = parties.flatMap((party) => party.connections);
  const mean = (count: "bytes" | "patches"): number =>
    connections.reduce((sum, connection) => sum + connection[count], 0) / connections.length;
  const read = async (): Promise<Cost & { at: number }> => {
    const { ticks, lateTicks } = await contender.tickCounts();
    const cpu = await contender.server.ask("cpuMs");
    return { cpu, ticks, lateTicks, bytes: mean("bytes"), patches: mean("patches"), at: performance.now() };
  };
  await sleep(SETTLE_MS);
  const before = await read();
  await sleep(seconds * 1000);
  const after = await read();
  if (connections.some(({ connection }) => !connection.isOpen)) throw new Error("a bot lost its connection");
  const rate = (of: keyof Cost): number => ((after[of] - before[of]) * 1000) / (after.at - before.at);
  return {
    cpu: rate("cpu"),
    bytes: rate("bytes"),
    patches: rate("patches"),
    ticks: rate("ticks"),
    lateTicks: rate("lateTicks"),
  };
}

/** One real server with a siege of 200 bots, and in turn with 80 rooms of the benchmark. */
export async function siege({ seconds, rounds, profile }: BenchOptions): Promise<Figure[]> {
  // The rooms come all at once, which a node would otherwise make wait.
  const fray = await startFray(["--no-shed-load"]);
  const besiege = async (): Promise<Cost> => {
    const parties = await fray.openSiege();
    try {
      if (profile) await fray.server.ask("startProfile");
      const cost = await costOf(fray, parties, seconds);
      if (profile) await writeFile(profile, JSON.stringify(await fray.server.ask("stopProfile")));
      return cost;
    } finally {
      await Promise.all(parties.map((party) => party.leave()));
    }
  };
  try {
    const [sieges, rooms] = (await alternate(rounds, [
      besiege,
      () => withRooms(fray, ROOMS, (parties) => costOf(fray, parties, seconds)),
    ])) as [Cost[], Cost[]];
    const typical = (costs: Cost[], of: keyof Cost): number => median(costs.map((cost) => cost[of]));
    return [
      figure({
        name: "Siege: CPU of the whole process",
        unit: "ms/s",
        value: typical(sieges, "cpu"),
        baseline: { name: `${ROOMS} rooms`, value: typical(rooms, "cpu") },
        target: { atMost: 1 },
      }),
      figure({
        name: "Siege: ticks less than a tick late",
        unit: "%",
        value: median(sieges.map(({ ticks, lateTicks }) => 100 - (100 * lateTicks) / ticks)),
        target: { atLeast: 99 },
      }),
      figure({
        name: "Siege: patches",
        unit: "/s",
        value: typical(sieges, "patches"),
        target: { atLeast: 29.5 },
      }),
      figure({
        name: "Siege: bytes per client",
        unit: "B/s",
        value: typical(sieges, "bytes"),
        target: { atMost: 8000 },
      }),
    ];
  } finally {
    await fray.stop();
  }
}
