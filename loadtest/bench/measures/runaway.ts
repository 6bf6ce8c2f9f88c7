import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "../../../client-sdk/src/index.ts";
import { siblingModule } from "../../../server/src/paths.ts";
import { figure, type BenchOptions, type Figure } from "../figure.ts";
import { ServerProcess } from "../live/server-process.ts";
import { RUNAWAY_PACKS } from "../runaway-packs.ts";

const SETTLE_MS = 2000;
/** A runaway that has not been ended by then is left running, and reported. */
const LONGEST_MS = 60_000;

/** A calm room's patches, from just before a runaway opens beside it until it has ended and `seconds` have passed. */
async function beside(name: string, pack: string, seconds: number): Promise<Figure[]> {
  const folder = await mkdtemp(join(tmpdir(), "fray-bench-"));
  const file = join(folder, "pack.yaml");
  await writeFile(file, pack);
  const flags = ["--data", join(folder, "data"), "--host", "127.0.0.1", "--port", "0", "--json"];
  const main = siblingModule(import.meta.url, "../../../server/src/cli/main");
  const server = await ServerProcess.start(main, ["serve", file, ...flags]);
  const player = fork(siblingModule(import.meta.url, "../live/runaway-player"), [server.url]);
  try {
    await once(player, "message", { signal: AbortSignal.timeout(LONGEST_MS) });
    const watcher = await connect(server.url, { storage: null, smooth: false, reconnectFor: 0 });
    const calm = await watcher.create({ encounter: "calm" });
    await sleep(SETTLE_MS);
    const resident = await server.ask("resident");
    await calm.next("tick");
    const start = { at: performance.now(), tick: calm.tick };
    let last = start.at;
    let gap = 0;
    const noteGap = (): void => {
      gap = Math.max(gap, performance.now() - last);
      last = performance.now();
    };
    calm.on("tick", noteGap);

    player.send("go");
    const ending = await once(player, "message", { signal: AbortSignal.timeout(LONGEST_MS) }).then(
      ([cause]) => String(cause),
      () => "not ended",
    );
    const elapsed = (): number => performance.now() - start.at;
    const lasted = elapsed() / 1000;
    await sleep(Math.max(1, seconds - lasted) * 1000);
    noteGap();
    const rate = ((calm.tick - start.tick) * 1000) / elapsed();
    const peak = await server.ask("peakResident");
    await calm.leave();
    return [
      figure({ name: `${name}: calm room's rate`, unit: "ticks/s", value: rate, target: { atLeast: 29 } }),
      figure({ name: `${name}: its longest gap`, unit: "ms", value: gap, target: { atMost: 250 } }),
      figure({
        name: `${name}: node's peak memory`,
        unit: "MB",
        value: peak / 1e6,
        baseline: { name: "before", value: resident / 1e6 },
        target: { atMost: 2 },
      }),
      figure({ name: `${name}: ${ending}`, unit: "s", value: lasted }),
    ];
  } finally {
    player.kill();
    await server.stop();
    await rm(folder, { recursive: true, force: true });
  }
}

export async function runaway({ seconds }: BenchOptions): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [name, pack] of Object.entries(RUNAWAY_PACKS))
    figures.push(...(await beside(name, pack, seconds)));
  return figures;
}
