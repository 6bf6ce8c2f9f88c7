import { writeFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { alternate, figure, median, type BenchOptions, type Figure } from "../figure.ts";
import { startBaseline, startFray, withRooms, type Contender } from "../live/contenders.ts";
import { engineShare } from "../live/engine-share.ts";
import type { Party } from "../live/party.ts";
import { watchWorkload } from "../live/workload.ts";

/** Long enough for the poisons to have built up. */
const SETTLE_MS = 6000;
/** A server runs for days, so each is measured once its compiler has come to rest. */
const WARM_UP_MS = 25_000;

interface Cost {
  /** Milliseconds of server CPU per room-second. */
  cpu: number;
  /** Per client-second. */
  bytes: number;
}

async function costOf({ server }: Contender, parties: Party[], seconds: number): Promise<Cost> {
  const connections = parties.flatMap((party) => party.connections);
  const read = async (): Promise<[number, number, number]> => [
    await server.ask("cpuMs"),
    connections.reduce((sum, { bytes }) => sum + bytes, 0),
    performance.now(),
  ];
  await sleep(SETTLE_MS);
  const before = await read();
  await sleep(seconds * 1000);
  const [cpu, bytes, ms] = (await read()).map((value, i) => value - before[i]!) as [number, number, number];
  if (connections.some(({ connection }) => !connection.isOpen)) throw new Error("a bot lost its connection");
  return { cpu: cpu / parties.length / (ms / 1000), bytes: bytes / connections.length / (ms / 1000) };
}

/** CPU and bytes of Fray's real server, beside the plain room, the tuned room and the floor. */
export async function rooms({ rooms: count, seconds, rounds, profile }: BenchOptions): Promise<Figure[]> {
  const contenders = await Promise.all([
    startFray(),
    ...(["plain", "tuned", "floor"] as const).map(startBaseline),
  ]);
  try {
    for (const contender of contenders) await withRooms(contender, count, () => sleep(WARM_UP_MS));
    const runs = contenders.map(
      (contender) => () => withRooms(contender, count, (parties) => costOf(contender, parties, seconds)),
    );
    const [fray, plain, tuned, floor] = (await alternate(rounds, runs)).map((costs): Cost => ({
      cpu: median(costs.map(({ cpu }) => cpu)),
      bytes: median(costs.map(({ bytes }) => bytes)),
    })) as [Cost, Cost, Cost, Cost];

    const { server } = contenders[0];
    const [workload, samples] = await withRooms(contenders[0], count, async (parties) => {
      await sleep(SETTLE_MS);
      await server.ask("startProfile");
      const finish = watchWorkload(parties);
      await sleep(seconds * 1000);
      return [finish(), await server.ask("stopProfile")] as const;
    });
    if (profile) await writeFile(profile, JSON.stringify(samples));

    return [
      ...workload,
      figure({
        name: "Rooms per core",
        unit: "",
        value: 1000 / fray.cpu,
        baseline: { name: "plain room", value: 1000 / plain.cpu },
        target: { atLeast: 3 },
      }),
      figure({
        name: "Rooms per core",
        unit: "",
        value: 1000 / fray.cpu,
        baseline: { name: "tuned room", value: 1000 / tuned.cpu },
        target: { atLeast: 1.5 },
      }),
      figure({
        name: "Server CPU per room-second",
        unit: "ms",
        value: fray.cpu,
        baseline: { name: "floor", value: floor.cpu },
        target: { atMost: 1.25 },
      }),
      figure({
        name: "Bytes per client",
        unit: "B/s",
        value: fray.bytes,
        baseline: { name: "plain room", value: plain.bytes },
        target: { atMost: 1 / 12 },
      }),
      figure({
        name: "Bytes per client",
        unit: "B/s",
        value: fray.bytes,
        baseline: { name: "tuned room", value: tuned.bytes },
      }),
      figure({
        name: "The engine's share of the CPU",
        unit: "%",
        value: 100 * engineShare(samples),
        target: { atMost: 20 },
      }),
    ];
  } finally {
    await Promise.all(contenders.map((contender) => contender.stop()));
  }
}
