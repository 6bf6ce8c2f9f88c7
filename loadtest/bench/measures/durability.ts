import { setTimeout as sleep } from "node:timers/promises";
import { figure, median, type BenchOptions, type Figure } from "../figure.ts";
import { startFray, withRooms } from "../live/contenders.ts";

/** Every battle has one checkpoint in this long, so a shorter round would miss some, or all. */
const ROUND_SECONDS = 30;

/** What storing battles as they run adds to a room's CPU. Both servers run at once, so that noise hits them alike. */
export async function durability({ rooms, rounds }: BenchOptions): Promise<Figure[]> {
  const contenders = await Promise.all([
    startFray(["--no-shed-load"]),
    startFray(["--no-shed-load", "--no-resume"]),
  ]);
  const cpuMs = (): Promise<number[]> => Promise.all(contenders.map(({ server }) => server.ask("cpuMs")));
  const measure = async (): Promise<number[][]> => {
    const costs: number[][] = [];
    for (let round = 0; round <= rounds; round++) {
      const before = await cpuMs();
      await sleep(ROUND_SECONDS * 1000);
      costs.push((await cpuMs()).map((ms, at) => (ms - before[at]!) / rooms / ROUND_SECONDS));
    }
    // The first warms up.
    return costs.slice(1);
  };
  try {
    const costs = await withRooms(contenders[0], rooms, () => withRooms(contenders[1], rooms, measure));
    const [durable, plain] = [0, 1].map((at) => median(costs.map((round) => round[at]!)));
    return [
      figure({
        name: "CPU per room-second, stored to be resumed",
        unit: "ms",
        value: durable!,
        baseline: { name: "with --no-resume", value: plain! },
        target: { atMost: 1.1 },
      }),
    ];
  } finally {
    await Promise.all(contenders.map((contender) => contender.stop()));
  }
}
