import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import express from "express";
import { pino } from "pino";
import { onTestFinished } from "vitest";
import type { Profile } from "../../../shared/profile.ts";
import { runLine } from "../../src/console/index.ts";
import type { LoadedPack } from "../../src/content/index.ts";
import { Battle } from "../../src/engine/index.ts";
import { Recorder } from "../../src/replay/index.ts";
import { connect, type StoreAddress } from "../../src/store/database.ts";
import {
  type Keeper,
  openStore,
  type Store,
  type StoreOptions,
  storeRouter,
  type Tenant,
} from "../../src/store/index.ts";
import type { Database } from "../../src/store/tables.ts";
import { packFromYaml } from "../support/packs.ts";

export const SKIRMISH = fileURLToPath(new URL("skirmish.yaml", import.meta.url));
export const skirmishText = readFileSync(SKIRMISH, "utf8");
export const skirmish = await packFromYaml(skirmishText);

export const WAIT = { timeout: 50_000, interval: 20 };

/** A store that is closed when the test ends. */
export async function open(options: Omit<StoreOptions, "logger">) {
  const store = await openStore({ ...options, logger: pino({ level: "silent" }) });
  onTestFinished(() => store.close());
  return store;
}

/** Runs queries on a connection of the test's own. */
export async function query<Result>(address: StoreAddress, run: (db: Database) => Promise<Result>) {
  const { db } = await connect(address);
  try {
    return await run(db);
  } finally {
    await db.destroy();
  }
}

export const itemRows = (address: StoreAddress) =>
  query(address, (db) => db.selectFrom("items").selectAll().orderBy("id").execute());

export function begin(
  keeper: Keeper,
  players: string[],
  { encounter = "cellar", seed = 1, loaded = skirmish, tenant = undefined as Tenant | undefined } = {},
) {
  const id = randomUUID();
  const battle = new Battle(loaded.pack, { seed, encounter, console: runLine });
  const recording = keeper.record(new Recorder({ id, loaded, seed, battle }), { tenant });
  for (const player of players) recording.apply({ type: "takeSeat", player, name: player });
  const run = (ticks: number) => {
    for (let tick = 0; tick < ticks && !battle.outcome; tick++) recording.step();
  };
  return { id, battle, recording, run };
}

/** The players strike once and drop, and their trees win for them. */
export function win(keeper: Keeper, players: string[], options: Parameters<typeof begin>[2] = {}) {
  const { id, battle, recording, run } = begin(keeper, players, options);
  for (const player of players) {
    recording.apply({ type: "cast", player, skill: "strike", target: battle.units.at(-1)!.id });
    recording.apply({ type: "leaveSeat", player });
  }
  run(1000);
  return { id, ...recording.finish() };
}

/** Serves the store's router. The token is taken as the player's id, and `gm` is a game master. */
export async function serve(store: Store, loaded: LoadedPack = skirmish) {
  const identify = ({ headers }: express.Request) => {
    const id = String(headers.authorization);
    return { id, role: id === "gm" ? "gm" : "player" };
  };
  const server = express()
    .use(storeRouter({ store, pack: () => loaded, identify }))
    .listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  async function call<Data = Profile>(player: string, method: string, path: string, body?: unknown) {
    const response = await fetch(url + path, {
      method,
      headers: { authorization: player, "content-type": "application/json" },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    return { status: response.status, ...((await response.json()) as { code: string; data: Data }) };
  }
  return { url, call, profile: async (player: string) => (await call(player, "GET", "/profile")).data };
}
