import { type LoadedPack, loadPack } from "../../../server/src/content/index.ts";
import { Bench } from "../../../server/src/workbench/bench.ts";
import { cpuMs, figure, type Figure, median } from "../figure.ts";
import { recordRaid } from "../generated.ts";
import { liveHeap } from "../heap.ts";

const SEEKS = 9;

const held = (): number => liveHeap() + process.memoryUsage().arrayBuffers;

async function seekIn(loaded: LoadedPack, units: number, minutes: number): Promise<Figure[]> {
  const bench = new Bench(loaded, async () => loaded);
  await bench.openReplay("seek", recordRaid(loaded, units, minutes));
  const timed = async (tick: number): Promise<number> => {
    const start = cpuMs();
    await bench.seek(tick);
    return cpuMs() - start;
  };
  const before = held();
  const firstPass = await timed(Infinity);
  const ticks = bench.battle.tick;
  const times: number[] = [];
  for (let nth = SEEKS; nth > 0; nth--)
    times.push(await timed(Math.floor((ticks * nth) / (SEEKS + 1)) - 17 * nth));
  const bytes = held() - before;
  const { mismatch } = bench.frame().replay!;
  if (mismatch !== null) throw new Error(`the replay differs at tick ${mismatch}`);
  return [
    figure({
      name: `Seeking in ${minutes} minutes of ${units} units: to the end`,
      unit: "ms",
      value: firstPass,
    }),
    figure({ name: "The same: back", unit: "ms", value: median(times) }),
    figure({ name: "The same: the longest way back", unit: "ms", value: Math.max(...times) }),
    figure({ name: "The same: memory held", unit: "MB", value: bytes / 1e6 }),
  ];
}

/** The CPU time that the workbench takes to seek in long replays, and the memory that it holds. */
export async function seek(): Promise<Figure[]> {
  const loaded = await loadPack();
  return [...(await seekIn(loaded, 17, 30)), ...(await seekIn(loaded, 500, 2))];
}
