import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import pg from "pg";
import { afterAll, expect, test, vi } from "vitest";
import { decodeReplay, verifyReplay } from "../../src/replay/index.ts";
import { folderWith } from "../support/packs.ts";
import { startPostgres } from "../support/services.ts";
import { testFencing } from "./fencing.ts";
import { rated, testRatings } from "./ratings.ts";
import { testStore } from "./suite.ts";
import { begin, itemRows, open, query, serve, skirmish, WAIT, win } from "./support.ts";

const postgres = await startPostgres();
afterAll(() => postgres.stop());

async function fresh() {
  const name = `test_${randomUUID().slice(0, 8)}`;
  await query({ dataDir: "", url: postgres.url }, (db) => sql`create database ${sql.id(name)}`.execute(db));
  return { dataDir: folderWith(), url: new URL(name, postgres.url).href };
}

testStore(fresh);
testFencing(fresh);
testRatings(fresh);

test("results of the same players that two nodes store at once all count", async () => {
  const address = await fresh();
  const stores = [await open(address), await open({ ...address, dataDir: folderWith() })];
  await Promise.all(Array.from({ length: 20 }, (_, at) => rated(stores[at % 2]!).saved));
  expect(await stores[0]!.thread.call("ratings", "ann")).toMatchObject({ cellar: { matches: 20 } });
});

test("through an outage battles go on with the loadouts last seen, and nothing is lost", async () => {
  const address = await fresh();
  const store = await open(address);
  const { call, profile } = await serve(store);
  await win(store, ["ann"]).saved;
  await call("ann", "POST", "/profile/equip", { id: (await profile("ann")).inventory[0]!.id });
  const kit = await store.kit("ann", skirmish);
  expect(kit.loadout).toHaveLength(1);
  const long = begin(store, ["bob"], { encounter: "yard" });
  long.run(30);
  long.recording.checkpoint();

  await postgres.pause();
  long.run(30);
  long.recording.checkpoint();
  const during = win(store, ["ann"], { seed: 2 });
  expect(await during.safe).toBe(true);
  await vi.waitFor(
    () => expect(store.status()).toMatchObject({ reachable: false, unsaved: 1, spoolFull: false }),
    WAIT,
  );
  expect(await store.kit("ann", skirmish)).toEqual(kit);
  expect(await call("ann", "PUT", "/profile/class", { class: "mage" })).toMatchObject({
    status: 503,
    code: "unavailable",
  });

  await postgres.resume();
  expect(await during.saved).toBe(true);
  long.run(30);
  await long.recording.finish().saved;
  expect(await itemRows(address)).toHaveLength(4);
  expect(verifyReplay(decodeReplay((await store.replay(long.id))!), [])).toMatchObject({ status: "match" });
});

test("a node starts and stops while PostgreSQL is down, and the next start writes its results", async () => {
  const address = await fresh();
  await postgres.pause();
  const store = await open(address);
  const { saved } = win(store, ["ann"]);
  await store.close();
  expect(await saved).toBe(false);
  await postgres.resume();
  await open(address);
  expect(await itemRows(address)).toHaveLength(2);
});

test("a wrong address is refused at start, without showing the password", async () => {
  const url = postgres.url.replace("fray@", "fray:hunter2@").replace(/postgres$/, "missing");
  const error = await open({ dataDir: folderWith(), url }).catch(String);
  expect(error).toMatch(/database "missing" does not exist/);
  expect(error).not.toContain("hunter2");
});

test("a transaction that hangs halfway is given up whole, and granted once later", async () => {
  const address = await fresh();
  const store = await open(address);
  const blocker = new pg.Client(address.url);
  await blocker.connect();
  await blocker.query("begin; lock table items in exclusive mode");
  const { safe, saved } = win(store, ["ann"]);
  expect(await safe).toBe(true);

  // The first attempt still waits in the server, so a second waiter means that the node has given it up.
  const waiters = async () => (await blocker.query("select 1 from pg_locks where not granted")).rows;
  await vi.waitFor(async () => expect(await waiters()).toHaveLength(2), { ...WAIT, interval: 500 });
  expect((await blocker.query("select 1 from battles")).rows).toEqual([]);
  await blocker.end();
  expect(await saved).toBe(true);
  expect(await itemRows(address)).toHaveLength(2);
});
