import { randomUUID } from "node:crypto";
import { cp, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pino } from "pino";
import { connect, type FrayClient } from "../../../client-sdk/src/index.ts";
import { loadPack } from "../../../server/src/content/index.ts";
import { Battle } from "../../../server/src/engine/index.ts";
import { BUILT_IN_PACK } from "../../../server/src/paths.ts";
import { Recorder } from "../../../server/src/replay/index.ts";
import { batches } from "../../../server/src/store/batches.ts";
import { connect as connectStore } from "../../../server/src/store/database.ts";
import { openStore } from "../../../server/src/store/index.ts";
import { figure, median, timed, type Figure } from "../figure.ts";
import { startFray } from "../live/contenders.ts";
import { tempFolder } from "../live/services.ts";

const SAMPLES = 21;
const loaded = await loadPack();

/** The median of what `sample` notes, at one size and at ten times that, after a warm-up. */
async function tenfold(
  name: (size: number) => string,
  few: number,
  sample: (size: number, times: number[]) => Promise<unknown>,
): Promise<Figure> {
  const medians: number[] = [];
  for (const size of [few, few, 10 * few]) {
    const times: number[] = [];
    await sample(size, times);
    medians.push(median(times));
  }
  const baseline = { name: `with ${few}`, value: medians[1]! };
  return figure({ name: name(10 * few), unit: "ms", value: medians[2]!, baseline });
}

async function repeat(work: () => Promise<unknown>): Promise<void> {
  for (let sample = 0; sample < SAMPLES; sample++) await work();
}

/** The benchmark's 17 units, and ten times as many of each, as the encounters `units-17` and `units-170`. */
function watchedEncounters(): string {
  type Placed = { x: number; y: number; count?: number };
  type Written = { seats: (Placed & { class: string })[]; spawns: Placed[] };
  const { benchmark } = loaded.data.encounters as { benchmark: Written };
  const heroes = benchmark.seats.map(({ class: unit, x, y }) => ({ unit, team: 1, x, y }));
  const times = (factor: number): Written => ({
    ...benchmark,
    seats: [],
    spawns: [...heroes, ...benchmark.spawns].flatMap((spawn) =>
      Array.from({ length: factor }, () => ({ ...spawn, name: undefined })),
    ),
  });
  return JSON.stringify({ encounters: { "units-17": times(1), "units-170": times(10) } });
}

async function onServer(pack: string): Promise<Figure[]> {
  const limits = ["--max-rooms-per-player", "100", "--max-rooms-per-address", "100", "--no-shed-load"];
  const fray = await startFray([pack, ...limits]);
  const { db } = await connectStore({ dataDir: fray.data });
  const signIn = (token?: string): Promise<FrayClient> => connect(fray.server.url, { token, storage: null });
  try {
    const admin = await signIn(fray.token);
    const end = (roomId: string): Promise<unknown> => admin.http("DELETE", `/admin/rooms/${roomId}`);
    return [
      await tenfold(
        (items) => `Reading a profile with ${items} items`,
        100,
        async (items, times) => {
          const { player, profile } = await signIn();
          const templates = loaded.pack.items.list;
          const rows = Array.from({ length: items }, (_, at) => ({
            ...{ id: randomUUID(), player: player.id, template: templates[at % templates.length]!.id },
            ...{ quality: 1, worn: 0, gained_at: at },
          }));
          for (const some of batches(rows)) await db.insertInto("items").values(some).execute();
          await repeat(() => timed(times, () => profile.get()));
        },
      ),
      await tenfold(
        (units) => `Joining to watch ${units} units`,
        17,
        async (units, times) => {
          const host = await admin.create({ encounter: `units-${units}`, private: true, spectate: true });
          const watcher = await signIn();
          await repeat(async () => (await timed(times, () => watcher.spectate(host.roomId))).leave());
          await end(host.roomId);
          await host.leave();
        },
      ),
      await tenfold(
        (rooms) => `Creating a raid beside ${rooms} others, until its first state`,
        5,
        async (rooms, times) => {
          const others = [];
          while (others.length < rooms) others.push(await admin.create({ private: true }));
          await repeat(async () => (await timed(times, () => admin.create({ private: true }))).leave());
          await Promise.all(others.map((battle) => battle.leave()));
        },
      ),
    ];
  } finally {
    await db.destroy();
    await fray.stop();
  }
}

/** From a battle's end to the commit, with nothing of its journal stored before. Each player steers five times a second. */
async function saving(dataDir: string): Promise<Figure> {
  const store = await openStore({ dataDir, logger: pino({ level: "silent" }) });
  const save = async (minutes: number, times: number[]): Promise<void> => {
    const battle = new Battle(loaded.pack, { seed: 1, encounter: "benchmark" });
    const recording = store.record(new Recorder({ id: randomUUID(), loaded, seed: 1, battle }));
    const players = battle.seats.map(({ index }) => `player-${index}`);
    for (const player of players) recording.apply({ type: "takeSeat", player, name: player });
    while (battle.tick < minutes * 60 * loaded.pack.settings.tickRate && !battle.outcome) {
      for (const player of battle.tick % 6 === 0 ? players : [])
        recording.apply({
          type: "input",
          player,
          x: Math.random() - 0.5,
          y: Math.random() - 0.5,
          presses: 0,
          held: 0,
          lag: 0,
        });
      recording.step();
    }
    await timed(times, () => recording.finish().saved);
  };
  return tenfold(
    (minutes) => `Saving a result with the journal of ${minutes} minutes`,
    1,
    async (minutes, times) => {
      while (times.length < 3) await save(minutes, times);
    },
  ).finally(() => store.close());
}

/** What players wait for, on the clock, on one node with the embedded store. */
export async function requests(): Promise<Figure[]> {
  const folder = tempFolder();
  try {
    await cp(BUILT_IN_PACK, join(folder, "pack"), { recursive: true });
    await writeFile(join(folder, "pack", "watched.yaml"), watchedEncounters());
    return [...(await onServer(join(folder, "pack"))), await saving(join(folder, "data"))];
  } finally {
    await rm(folder, { recursive: true });
  }
}
