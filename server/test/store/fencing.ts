// What every kind of database must do when a battle changes hands.
import { expect, test, vi } from "vitest";
import { runAtOnce } from "../../src/content/index.ts";
import { resume } from "../../src/replay/resume.ts";
import type { StoreAddress } from "../../src/store/database.ts";
import type { Store } from "../../src/store/index.ts";
import { begin, itemRows, open, query, skirmish, WAIT } from "./support.ts";

const OTHER = { id: "another node", realm: "alone" };

/** A battle in a room, which Ann's tree will win for her. */
async function inRoom(store: Store) {
  const tenant = { roomId: "room", underWay: true, describe: () => "{}", evict: vi.fn() };
  const fight = begin(store, ["ann"], { tenant });
  fight.recording.apply({
    type: "cast",
    player: "ann",
    skill: "strike",
    target: fight.battle.units.at(-1)!.id,
  });
  fight.recording.apply({ type: "leaveSeat", player: "ann" });
  fight.run(3);
  expect(await fight.recording.save()).toBe(true);
  return { ...fight, tenant };
}

/** Takes the battle as another node would, while its owner knows nothing. */
async function seize(store: Store, address: StoreAddress) {
  await query(address, (db) => db.updateTable("rooms").set({ owner: "a dead node" }).execute());
  const [orphan] = (await store.thread.call("survey", OTHER, [])).orphans;
  const claims = await Promise.all([1, 2].map(() => store.thread.call("claim", OTHER, orphan!)));
  expect(claims.filter(Boolean)).toHaveLength(1);
  return claims.find(Boolean)!;
}

export function testFencing(fresh: () => Promise<StoreAddress>) {
  test("one of two claims gets the battle, with the journal's last seconds", async () => {
    const address = await fresh();
    const store = await open(address);
    const { run, battle } = await inRoom(store);
    for (const count of [1, 2]) {
      run(2);
      const tails = () => query(address, (db) => db.selectFrom("tails").selectAll().execute());
      await vi.waitFor(async () => expect(await tails()).toHaveLength(count), WAIT);
    }
    const claim = await seize(store, address);
    expect(claim).toMatchObject({ epoch: 2, strikes: 1, crashed: true, checkpoint: expect.any(String) });
    expect(runAtOnce(resume(skirmish, claim)).battle.hash()).toBe(battle.hash());
  });

  test.each(["progress", "result"])(
    "the last owner's %s is not stored, and its room is evicted",
    async (what) => {
      const address = await fresh();
      const store = await open(address);
      const { id, run, recording, tenant } = await inRoom(store);
      await seize(store, address);
      const stored = await store.replay(id);
      run(what === "result" ? 1000 : 5);
      if (what === "result") {
        const { rewards, saved } = recording.finish();
        expect([rewards[0]!.loot.length, await saved]).toEqual([2, false]);
      } else expect(await recording.save()).toBe(false);
      expect(
        await store.thread.call("append", [
          { battle: id, epoch: 1, position: 999, bytes: Uint8Array.of(128) },
        ]),
      ).toEqual([]);
      expect(tenant.evict).toHaveBeenCalledOnce();
      expect([await itemRows(address), store.pendingLoot("ann").size, store.status().unsaved]).toEqual([
        [],
        0,
        0,
      ]);
      expect(await store.replay(id)).toEqual(stored);
    },
  );

  test("a claim whose answer was lost is found again, and counts as no crash", async () => {
    const address = await fresh();
    const store = await open(address);
    const { id } = await inRoom(store);
    await seize(store, address);
    expect((await store.thread.call("survey", OTHER, [])).orphans).toEqual([]);
    const [orphan] = (await store.thread.call("survey", OTHER, [id])).orphans;
    expect(await store.thread.call("claim", OTHER, orphan!)).toMatchObject({ epoch: 3, strikes: 1 });
  });
}
