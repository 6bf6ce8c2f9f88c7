// Ratings, on every kind of database.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { expect, test } from "vitest";
import type { StoreAddress } from "../../src/store/database.ts";
import type { Keeper, Standing } from "../../src/store/index.ts";
import { folderWith } from "../support/packs.ts";
import { begin, open, query } from "./support.ts";

/** Ann's team wins, unless the battle is cut short. */
export function rated(keeper: Keeper, bo: Standing["part"] = "played", ticks = 1000) {
  const { battle, recording, run } = begin(keeper, ["ann"]);
  recording.apply({ type: "cast", player: "ann", skill: "strike", target: battle.units.at(-1)!.id });
  recording.apply({ type: "leaveSeat", player: "ann" });
  run(ticks);
  return recording.finish(undefined, [
    { player: "bo", team: 2, part: bo },
    { player: "ann", team: 1, part: "played" },
  ]);
}

export function testRatings(fresh: () => Promise<StoreAddress>) {
  test("a result that is written again from the spool is rated once", async () => {
    const address = await fresh();
    const [spool, copy] = [join(address.dataDir, "spool"), folderWith()];
    const first = await open(address);
    await query(address, (db) => sql`alter table ratings rename to ratings_away`.execute(db));
    expect(await rated(first).safe).toBe(true);
    await first.close();
    cpSync(spool, copy, { recursive: true });
    await query(address, (db) => sql`alter table ratings_away rename to ratings`.execute(db));
    for (let start = 0; start < 2; start++) {
      cpSync(copy, spool, { recursive: true });
      const store = await open(address);
      expect(await store.thread.call("ratings", "ann")).toEqual({
        cellar: { rating: 1658, deviation: 484, matches: 1 },
      });
      await store.close();
    }
  });

  test("one who came late can still lose", async () => {
    const store = await open(await fresh());
    await rated(store, "late").saved;
    expect([await store.rating("ann", "cellar"), await store.rating("bo", "cellar")]).toEqual([1658, 1342]);
  });

  test("a match that is cut short counts only against one who had walked out", async () => {
    const store = await open(await fresh());
    await rated(store, "played", 1).saved;
    await rated(store, "quit", 1).saved;
    expect([await store.rating("ann", "cellar"), await store.rating("bo", "cellar")]).toEqual([1500, 1342]);
  });
}
