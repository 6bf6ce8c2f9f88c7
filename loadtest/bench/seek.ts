// The CPU time that the workbench takes to seek in long replays, and the memory that it holds. Run it with --expose-gc.
import { runLine } from "../../server/src/console/index.ts";
import { type LoadedPack, loadPack } from "../../server/src/content/index.ts";
import { Battle, Random } from "../../server/src/engine/index.ts";
import { encodeReplay, Recorder } from "../../server/src/replay/index.ts";
import { Bench } from "../../server/src/workbench/bench.ts";

const SEEKS = 9;

/** The benchmark's endless raid, with four players who each send 10 inputs a second, and goblins up to `units`. */
function record(loaded: LoadedPack, units: number, ticks: number): Uint8Array {
  const battle = new Battle(loaded.pack, { seed: 1, encounter: "benchmark", console: runLine });
  const recorder = new Recorder({ id: "seek", loaded, seed: 1, battle });
  const random = new Random(1, "players");
  const players = ["ann", "bob", "cat", "dan"];
  for (const player of players) recorder.apply({ type: "takeSeat", player, name: player });
  for (let at = battle.units.length; at < units; at++) {
    const line = `spawn extra${at} drill-goblin team=${1 + (at % 2)} x=${(at % 30) - 15} y=${Math.floor(at / 30) - 8}`;
    recorder.apply({ type: "console", line });
  }
  const axis = (): number => (random.chance(0.5) ? 1 : -1);
  while (battle.tick < ticks && !battle.outcome) {
    for (const player of battle.tick % 3 === 0 ? players : [])
      recorder.apply({ type: "input", player, x: axis(), y: axis(), presses: 1, held: 0, lag: 0 });
    recorder.step();
  }
  const result = recorder.finish();
  return encodeReplay({
    header: recorder.header,
    result,
    pack: loaded.data,
    journal: recorder.takeJournal().bytes,
  });
}

function heldMib(): number {
  gc!();
  gc!();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 2 ** 20;
}

async function measure(loaded: LoadedPack, units: number, minutes: number): Promise<object> {
  const bench = new Bench(loaded, async () => loaded);
  await bench.openReplay("seek", record(loaded, units, minutes * 60 * loaded.pack.settings.tickRate));
  const timed = async (tick: number): Promise<number> => {
    const start = process.cpuUsage();
    await bench.seek(tick);
    const { user, system } = process.cpuUsage(start);
    return Math.round((user + system) / 1000);
  };
  const before = heldMib();
  const firstPass = await timed(Infinity);
  const ticks = bench.battle.tick;
  const times: number[] = [];
  for (let seek = SEEKS; seek > 0; seek--)
    times.push(await timed(Math.floor((ticks * seek) / (SEEKS + 1)) - 17 * seek));
  times.sort((a, b) => a - b);
  const { mismatch } = bench.frame().replay!;
  if (mismatch !== null) throw new Error(`the replay differs at tick ${mismatch}`);
  return {
    units: bench.battle.units.length,
    ticks,
    "first pass, ms": firstPass,
    "median seek back, ms": times[SEEKS >> 1],
    "longest, ms": times.at(-1),
    "held, MiB": Math.round(heldMib() - before),
  };
}

const loaded = await loadPack();
console.table([await measure(loaded, 17, 30), await measure(loaded, 500, 2)]);
