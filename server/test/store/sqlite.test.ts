import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Libsql from "libsql";
import { expect, onTestFinished, test, vi } from "vitest";
import { folderWith } from "../support/packs.ts";
import { testFencing } from "./fencing.ts";
import { testRatings } from "./ratings.ts";
import { give, testStore } from "./suite.ts";
import { itemRows, open, serve, win } from "./support.ts";

testStore(() => Promise.resolve({ dataDir: folderWith() }));
testRatings(() => Promise.resolve({ dataDir: folderWith() }));
testFencing(() => Promise.resolve({ dataDir: folderWith() }));

test("a newer store's file, and one that is no database, are refused with not a byte changed", async () => {
  const newer = folderWith();
  const file = new Libsql(join(newer, "fray.db"));
  file.exec("create table fray_version (version integer); insert into fray_version values (999)");
  file.close();
  const rubbish = folderWith({ "fray.db": "not a database, but somebody's only copy of something" });
  for (const [dataDir, reason] of [
    [newer, /version 999/],
    [rubbish, /not a database/],
  ] as const) {
    const before = readFileSync(join(dataDir, "fray.db"));
    await expect(open({ dataDir })).rejects.toThrow(reason);
    expect(readdirSync(dataDir)).toEqual(["fray.db", "fray.lock"]);
    expect(readFileSync(join(dataDir, "fray.db"))).toEqual(before);
  }
});

test("a backup copied in beside the log of a crash is refused, and opens whole without that log", async () => {
  const dataDir = folderWith();
  const copy = (name: string, to: string) => copyFileSync(join(dataDir, name), join(to, name));
  const [alone, mixed, crashed] = [folderWith(), folderWith(), folderWith()];
  const play = async (battles: number) => {
    const store = await open({ dataDir });
    for (let battle = 0; battle < battles; battle++) await win(store, ["ann"]).saved;
    return store;
  };
  await (await play(3)).close();
  for (const to of [alone, mixed]) copy("fray.db", to);
  await (await play(40)).close();
  await play(3);
  for (const to of [mixed, crashed]) copy("fray.db-wal", to);
  copy("fray.db", crashed);

  await expect(open({ dataDir: mixed })).rejects.toThrow(/damaged.*fray\.db-wal/);
  for (const folder of [alone, crashed]) await open({ dataDir: folder });
  expect(await itemRows({ dataDir: alone })).toHaveLength(6);
  expect(await itemRows({ dataDir: crashed })).toHaveLength(92);
});

test("while another process holds the write lock, results are spooled and loot shows as pending", async () => {
  const dataDir = folderWith();
  const store = await open({ dataDir });
  const { profile } = await serve(store);
  const other = new Libsql(join(dataDir, "fray.db"));
  other.exec("pragma busy_timeout = 30000; begin immediate");
  const { rewards, safe, saved } = win(store, ["ann"]);
  expect(await safe).toBe(true);
  // A read that waited behind this write would come back only once the write had given up.
  const choosing = store.thread.call("setClass", "bob", "mage");
  expect(await profile("ann")).toMatchObject({ inventory: [], pending: rewards[0]!.loot });
  other.exec("rollback");
  other.close();
  await expect(choosing).resolves.toBeUndefined();
  expect(await saved).toBe(true);
  expect(await profile("ann")).toMatchObject({ inventory: rewards[0]!.loot, pending: [] });
});

test("a spooled file that cannot be read is set aside, and the store goes on", async () => {
  const dataDir = folderWith();
  mkdirSync(join(dataDir, "spool"));
  writeFileSync(join(dataDir, "spool", "broken.result"), '{"format":1,');
  const store = await open({ dataDir });
  expect(await win(store, ["ann"]).saved).toBe(true);
  expect(readdirSync(join(dataDir, "spool"))).toEqual(["broken.result.unreadable"]);
  expect(await itemRows({ dataDir })).toHaveLength(2);
});

test("a player who calls too often is refused, sooner with a large inventory, and nobody else is", async () => {
  const dataDir = folderWith();
  const { call } = await serve(await open({ dataDir }));
  await give({ dataDir }, "ann", Array<string>(4500).fill("belt"));
  // The budget is not renewed while the test runs, however slowly.
  vi.useFakeTimers({ toFake: ["Date", "setTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const answers = await Promise.all(Array.from({ length: 15 }, () => call("ann", "GET", "/profile")));
  expect(answers.map(({ code }) => code).sort()).toEqual([
    ...Array(10).fill("ok"),
    ...Array(5).fill("tooFast"),
  ]);
  expect((await call("bob", "GET", "/profile")).code).toBe("ok");
});
