import { writeFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { figure, type BenchOptions, type Figure } from "../figure.ts";
import { startBaseline, startFray, withRooms } from "../live/contenders.ts";
import { engineShare } from "../live/engine-share.ts";
import { roomCosts, type Bout, type Cost } from "../live/room-costs.ts";
import { watchWorkload } from "../live/workload.ts";

/** It settles for long enough for the poisons to have built up. */
const BOUT: Bout = { encounter: "benchmark", warmUpMs: 25_000, settleMs: 6000 };

/** CPU and bytes of Fray's real server, beside the plain room, the tuned room and the floor. */
export async function rooms(options: BenchOptions): Promise<Figure[]> {
  const { rooms: count, seconds, profile } = options;
  const contenders = await Promise.all([
    startFray(),
    ...(["plain", "tuned", "floor"] as const).map(startBaseline),
  ]);
  try {
    const [fray, plain, tuned, floor] = (await roomCosts(contenders, BOUT, options)) as [
      Cost,
      Cost,
      Cost,
      Cost,
    ];

    const { server } = contenders[0];
    const [workload, samples] = await withRooms(contenders[0], count, async (parties) => {
      await sleep(BOUT.settleMs);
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
