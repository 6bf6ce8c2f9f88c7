// The tests that every kind of database must pass.
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { expect, test, vi } from "vitest";
import type { BattlePage, HistoryPage } from "../../../shared/profile.ts";
import { decodeReplay, verifyReplay } from "../../src/replay/index.ts";
import { connect, type StoreAddress } from "../../src/store/database.ts";
import { migrate, STORE_VERSION } from "../../src/store/migrations.ts";
import { prune } from "../../src/store/retention.ts";
import type { Tables } from "../../src/store/tables.ts";
import { folderWith, packFromYaml } from "../support/packs.ts";
import { begin, itemRows, open, query, serve, skirmish, skirmishText, WAIT, win } from "./support.ts";

const DAY_MS = 86_400_000;

const rowsOf = (address: StoreAddress, table: keyof Tables) =>
  query(address, (db) => db.selectFrom(table).selectAll().execute());

export function give(address: StoreAddress, player: string, templates: string[], quality = 1.2) {
  const rows = templates.map((template, n) => ({
    id: `${template}-${n}`,
    player,
    template,
    quality,
    worn: 0,
    gained_at: n,
  }));
  return query(address, (db) => db.insertInto("items").values(rows).execute());
}

/** Makes every grant fail while the rest of the database answers, and returns the cure. */
export async function breakItems(address: StoreAddress) {
  await query(address, (db) => sql`alter table items rename to items_away`.execute(db));
  return () => query(address, (db) => sql`alter table items_away rename to items`.execute(db));
}

export function testStore(fresh: () => Promise<StoreAddress>) {
  test("a won battle gives each player, dropped or not, their loot, their history and a replay", async () => {
    const store = await open(await fresh());
    const { call, profile, url } = await serve(store);
    const { id, rewards, saved } = win(store, ["ann", "鲍勃"]);
    expect(await saved).toBe(true);

    const loot = rewards.find(({ player }) => player === "ann")!.loot;
    expect(loot).toHaveLength(2);
    const { inventory, pending } = await profile("ann");
    expect(inventory.map(({ item, quality }) => ({ item, quality }))).toEqual(loot);
    expect(pending).toEqual([]);
    const { battles } = (await call<HistoryPage>("ann", "GET", "/profile/history")).data;
    expect(battles).toMatchObject([{ battle: id, encounter: "cellar", reason: "victory", won: true, loot }]);
    expect(battles[0]!.damage).toBeGreaterThan(0);

    expect((await call("ann", "GET", `/replays/${id}`)).code).toBe("forbidden");
    expect((await call("gm", "GET", "/replays/none")).code).toBe("notFound");
    expect((await call<BattlePage>("gm", "GET", "/replays")).data.battles).toMatchObject([
      { battle: id, winner: 1 },
    ]);
    const file = await (
      await fetch(`${url}/replays/${id}`, { headers: { authorization: "gm" } })
    ).arrayBuffer();
    expect(verifyReplay(decodeReplay(new Uint8Array(file)), []).status).toBe("match");
  });

  test("rebalancing a template changes every stored copy and rewrites no row", async () => {
    const address = await fresh();
    const before = await open(address);
    await give(address, "ann", ["belt", "belt", "hood"]);
    const first = await serve(before);
    await first.call("ann", "POST", "/profile/equip", { id: "belt-0" });
    const attacks = async ({ profile }: typeof first) =>
      (await profile("ann")).inventory.filter(({ item }) => item === "belt").map(({ stats }) => stats.attack);
    expect(await attacks(first)).toEqual([39, 39]);
    const rows = await itemRows(address);
    await before.close();

    const loaded = await packFromYaml(skirmishText.replace("attack: 33", "attack: 40"));
    const after = await open(address);
    expect(await attacks(await serve(after, loaded))).toEqual([48, 48]);
    const { battle, recording } = begin(after, [], { loaded });
    recording.apply({ type: "takeSeat", player: "ann", name: "Ann", ...(await after.kit("ann", loaded)) });
    expect(battle.seatOf("ann")!.unit.stat(loaded.pack.stats.get("attack")!)).toBe(48);
    expect(await itemRows(address)).toEqual(rows);
  });

  test("a loadout has one item to a slot, shows its sets, and is nobody else's to change", async () => {
    const address = await fresh();
    const store = await open(address);
    await give(address, "ann", ["belt", "sash", "hood", "relic"]);
    const { call, profile } = await serve(store);
    const act = (action: string, id: unknown, player = "ann") =>
      call(player, "POST", `/profile/${action}`, { id });
    const worn = async () => (await store.kit("ann", skirmish)).loadout.map(({ item }) => item);

    await act("equip", "belt-0");
    expect((await act("equip", "hood-2")).data.sets).toMatchObject([{ id: "shadow", worn: 2, active: true }]);
    expect((await act("equip", "sash-1")).data.sets).toMatchObject([
      { id: "shadow", worn: 1, active: false },
    ]);
    await act("unequip", "belt-0");
    expect(await worn()).toEqual(["hood", "sash"]);
    for (const action of ["equip", "unequip", "discard"])
      expect((await act(action, "hood-2", "bob")).code).toBe("notOwned");
    await act("discard", "sash-1");
    expect(await worn()).toEqual(["hood"]);

    expect((await act("equip", "relic-3")).code).toBe("retired");
    expect((await profile("ann")).inventory).toMatchObject([
      { item: "relic", retired: true, slot: null, stats: {} },
      { item: "hood", retired: false, worn: true, tier: "high" },
      { item: "belt", worn: false },
    ]);

    expect((await call("ann", "PUT", "/profile/class", { class: "golem" })).code).toBe("unknownClass");
    expect((await call("ann", "PUT", "/profile/class", { class: "mage" })).data.class).toBe("mage");
    const changed = await packFromYaml(
      skirmishText.replaceAll("hood", "cowl").replaceAll("[knight, mage]", "[knight]"),
    );
    expect(await store.kit("ann", changed)).toEqual({ loadout: [] });
    expect(await store.kit("ann", skirmish)).toEqual({
      class: "mage",
      loadout: [{ item: "hood", quality: 1.2 }],
    });

    expect((await act("equip", "x'; drop table items; --\u0000")).code).toBe("notOwned");
    expect(await act("equip", 7)).toMatchObject({ status: 400, code: "badRequest" });
    expect((await call("ann", "POST", "/profile/equip", "{")).code).toBe("badRequest");
    expect((await call("ann", "GET", "/profile/history?limit=1e9")).code).toBe("badRequest");

    // Bob has looked and been refused, and so has nothing to keep.
    expect((await profile("bob")).inventory).toEqual([]);
    expect(await rowsOf(address, "players")).toEqual([{ id: "ann", class: "mage" }]);
  });

  test("two nodes that start at once migrate once, and lose no update to one player", async ({ skip }) => {
    const address = await fresh();
    skip(!address.url, "an embedded store takes one node");
    const nodes = await Promise.all([open(address), open(address)]);
    expect(await rowsOf(address, "fray_version")).toHaveLength(STORE_VERSION);
    await give(address, "ann", [...Array<string>(10).fill("belt"), "hood"]);
    const apis = await Promise.all(nodes.map((node) => serve(node)));

    const battles = Array.from({ length: 10 }, (_, seed) => win(nodes[seed % 2]!, ["ann"], { seed }).saved);
    const answers = await Promise.all([
      ...battles.map((_, n) => apis[n % 2]!.call("ann", "POST", "/profile/equip", { id: `belt-${n}` })),
      apis[0]!.call("ann", "POST", "/profile/equip", { id: "hood-10" }),
      apis[1]!.call("ann", "PUT", "/profile/class", { class: "mage" }),
    ]);
    await Promise.all(battles);
    expect(new Set(answers.map(({ code }) => code))).toEqual(new Set(["ok"]));
    const rows = await itemRows(address);
    expect(rows).toHaveLength(11 + 20);
    expect(rows.filter(({ worn }) => worn > 0).map(({ template }) => template)).toEqual(["belt", "hood"]);
    expect((await apis[0]!.profile("ann")).class).toBe("mage");
  });

  test("a grant that fails leaves nothing behind, and one that is retried is given once", async () => {
    const address = await fresh();
    const store = await open(address);
    const mend = await breakItems(address);
    const { id, safe, saved } = win(store, ["ann"]);
    expect(await safe).toBe(true);
    expect(store.pendingLoot("ann").size).toBe(2);
    // Nor does it hold up a battle that can be stored.
    expect(await win(store, ["bob"], { encounter: "quarry" }).saved).toBe(true);
    expect(await rowsOf(address, "participants")).toMatchObject([{ player: "bob" }]);
    const copy = folderWith();
    cpSync(join(address.dataDir, "spool"), copy, { recursive: true });
    expect(readdirSync(copy)).toEqual([`${id}.result`]);

    await mend();
    expect(await saved).toBe(true);
    const [kept, discarded] = await itemRows(address);
    await (await serve(store)).call("ann", "POST", "/profile/discard", { id: discarded!.id });
    await store.close();

    // As if the node had been killed between the commit and deleting its file.
    cpSync(copy, join(address.dataDir, "spool"), { recursive: true });
    expect((await open(address)).status()).toMatchObject({ unsaved: 0, spoolBytes: 0 });
    expect(await itemRows(address)).toEqual([kept]);
  });

  test("a full spool is reported, and its overflow is still stored", async () => {
    const address = await fresh();
    const store = await open({ ...address, spoolBytes: 100 });
    const mend = await breakItems(address);
    const { safe, saved } = win(store, ["ann"]);
    expect(await safe).toBe(false);
    expect(store.status()).toMatchObject({ spoolFull: true, unsaved: 1, spoolBytes: 0 });
    await mend();
    expect(await saved).toBe(true);
    expect(store.status()).toMatchObject({ spoolFull: false, unsaved: 0 });
    expect(await itemRows(address)).toHaveLength(2);
  });

  test("a running battle is written behind, only where it changed", async () => {
    const address = await fresh();
    const store = await open({ ...address, flushMs: 20 });
    const { id, recording, run } = begin(store, ["ann", "bob"], { encounter: "yard" });
    const ticksStored = (ticks: number) =>
      vi.waitFor(async () => expect(decodeReplay((await store.replay(id))!).ticks).toBe(ticks), WAIT);
    run(10);
    await ticksStored(10);

    // Bob stands idle, so this mark survives unless his row is written again.
    await query(address, (db) =>
      db.transaction().execute((trx) => trx.updateTable("participants").set({ healing: 7 }).execute()),
    );
    recording.apply({ type: "leaveSeat", player: "ann" });
    run(10);
    await ticksStored(20);
    const rows = await query(address, (db) =>
      db.selectFrom("participants").selectAll().orderBy("player").execute(),
    );
    expect(rows.map(({ damage, healing }) => [damage > 0, healing])).toEqual([
      [true, 0],
      [false, 7],
    ]);

    recording.checkpoint();
    run(5);
    await store.close();
    expect(await rowsOf(address, "journals")).toHaveLength(3);

    const next = await open(address);
    expect(verifyReplay(decodeReplay((await next.replay(id))!), [])).toMatchObject({ status: "partial" });
    const { call } = await serve(next);
    const history = async () => (await call<HistoryPage>("ann", "GET", "/profile/history")).data.battles;
    expect(await history()).toEqual([]);
    await query(address, (db) =>
      db.transaction().execute((trx) => trx.updateTable("battles").set({ updated_at: 1 }).execute()),
    );
    expect(await history()).toMatchObject([{ battle: id, reason: "interrupted", won: false }]);
  });

  test("history is paged, and retention takes old replays and results but no item or running battle", async () => {
    const address = await fresh();
    const store = await open(address);
    const now = Date.now();
    const ids: string[] = [];
    const clock = vi.spyOn(Date, "now").mockReturnValue(now - 500 * DAY_MS);
    const running = begin(store, ["bob"], { encounter: "yard" });
    const old = await packFromYaml(skirmishText.replace("attack: 33", "attack: 1"));
    for (const days of [400, 30, 3, 2, 1]) {
      clock.mockReturnValue(now - days * DAY_MS);
      const { id, saved } = win(store, ["ann"], { loaded: days > 10 ? old : skirmish });
      ids.unshift(id);
      await saved;
    }
    clock.mockRestore();
    running.recording.checkpoint();

    const { call } = await serve(store);
    const pages: string[][] = [];
    for (let next: string | null = ""; next !== null;) {
      const { data }: { data: HistoryPage } = await call(
        "ann",
        "GET",
        `/profile/history?limit=2${next && `&before=${next}`}`,
      );
      pages.push(data.battles.map(({ battle }) => battle));
      next = data.next;
    }
    expect(pages).toEqual([ids.slice(0, 2), ids.slice(2, 4), ids.slice(4)]);
    await store.close();

    const kept = async (replayCount: number) => {
      const connection = await connect(address);
      await migrate(connection);
      await prune(connection.db, { replayDays: 14, replayCount, historyDays: 365 });
      const rows = await connection.db.selectFrom("journals").select("battle").distinct().execute();
      await connection.db.destroy();
      return new Set(rows.map(({ battle }) => battle));
    };
    expect(await kept(100)).toEqual(new Set([...ids.slice(0, 3), running.id]));
    expect(await kept(2)).toEqual(new Set([...ids.slice(0, 2), running.id]));
    expect(await rowsOf(address, "packs")).toHaveLength(1);
    expect(await rowsOf(address, "participants")).toHaveLength(4 + 1);
    expect(await itemRows(address)).toHaveLength(10);

    await open({ ...address, replayCount: 1 });
    await vi.waitFor(async () => expect(await rowsOf(address, "replays")).toHaveLength(2), WAIT);
  });

  test("a player who makes many replays pushes out their own, and nobody else's", async () => {
    const address = await fresh();
    const store = await open(address);
    const clock = vi.spyOn(Date, "now");
    const start = Date.now() - DAY_MS;
    const ids: string[] = [];
    for (const players of [["ann"], ["ann"], ["bob", "hog"], ...Array.from({ length: 8 }, () => ["hog"])]) {
      clock.mockReturnValue(start + ids.length);
      const { id, saved } = win(store, players);
      ids.push(id);
      await saved;
    }
    clock.mockRestore();
    await store.close();

    await query(address, (db) => prune(db, { replayDays: 14, replayCount: 6, historyDays: 365 }));
    const kept = await query(address, (db) =>
      db.selectFrom("replays").select("battle").orderBy("started_at").execute(),
    );
    expect(kept.map(({ battle }) => battle)).toEqual([...ids.slice(0, 3), ...ids.slice(-3)]);
  });

  test("a store written by a newer version is refused", async () => {
    const address = await fresh();
    await query(address, async (db) => {
      await db.schema.createTable("fray_version").addColumn("version", "integer").execute();
      await db
        .insertInto("fray_version")
        .values({ version: STORE_VERSION + 1 })
        .execute();
    });
    await expect(open(address)).rejects.toThrow(/written by a newer Fray/);
    const tables = await query(address, (db) => db.introspection.getTables());
    expect(tables.map(({ name }) => name)).toEqual(["fray_version"]);
  });
}
