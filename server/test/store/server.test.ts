import { expect, onTestFinished, test, vi } from "vitest";
import { connect } from "../../../client-sdk/src/index.ts";
import { decodeReplay, verifyReplay } from "../../src/replay/index.ts";
import { readStoredReplay } from "../../src/store/stored-replay.ts";
import { folderWith } from "../support/packs.ts";
import { startTestServer } from "../support/server.ts";
import { breakItems } from "./suite.ts";
import { SKIRMISH, WAIT } from "./support.ts";

async function start(settings = {}) {
  const data = folderWith();
  const server = await startTestServer({ pack: SKIRMISH, data, ...settings });
  onTestFinished(() => server.stop());
  return server;
}

test("a guest wins loot, comes back, wears it into the next battle, and that battle replays", async () => {
  const { url, data, token } = await start();
  const kept = new Map<string, string>();
  const storage = {
    getItem: (key: string) => kept.get(key) ?? null,
    setItem: kept.set.bind(kept),
    removeItem: kept.delete.bind(kept),
  };
  const first = await (await connect(url, { storage })).join({ encounter: "cellar" });
  await first.cast("strike", first.units.at(-1));
  await vi.waitFor(() => expect(first.loot?.pending).toBe(false), WAIT);
  await first.leave();

  const again = await connect(url, { storage });
  const { inventory } = (await again.profile.get()).data!;
  expect(inventory).toMatchObject(first.loot!.items);
  expect((await (await connect(url, { storage: null })).profile.equip(inventory[0]!.id)).code).toBe(
    "notOwned",
  );
  expect((await fetch(`${url}/profile`)).status).toBe(401);
  await again.profile.equip(inventory[0]!.id);
  await again.profile.setClass("mage");

  const second = await again.join({ encounter: "yard" });
  expect(second.me!.info.id).toBe("mage");
  second.move(0.3, -1);
  second.drop();
  await vi.waitFor(() => expect([second.status, second.tick > 30]).toEqual(["connected", true]), WAIT);
  const master = await (await connect(url, { token: await token("gm") })).spectate(second.roomId);
  await master.console("spawn extra rat team=2");
  await master.console("end");
  await vi.waitFor(async () => expect((await again.profile.history()).data!.battles).toHaveLength(2), WAIT);
  await Promise.all([second.leave(), master.leave()]);

  const commands: unknown[] = [];
  const replay = decodeReplay((await readStoredReplay({ dataDir: data }, second.id))!);
  expect(verifyReplay(replay, [], { onCommand: (command) => commands.push(command) }).status).toBe("match");
  expect(commands).toContainEqual(
    expect.objectContaining({ class: "mage", loadout: [first.loot!.items[0]] }),
  );
  expect(commands).toContainEqual(expect.objectContaining({ line: "spawn extra rat team=2" }));
});

test("a full spool fails readiness and refuses battles until the store takes the result", async () => {
  const { url, data } = await start({ spoolBytes: 100 });
  const readiness = (status: number) =>
    vi.waitFor(async () => expect((await fetch(`${url}/readyz`)).status).toBe(status), WAIT);
  const mend = await breakItems({ dataDir: data });
  const client = await connect(url, { storage: null });
  const battle = await client.join({ encounter: "cellar" });
  await battle.cast("strike", battle.units.at(-1));
  await readiness(503);
  await expect((await connect(url, { storage: null })).create({ encounter: "cellar" })).rejects.toMatchObject(
    { retryable: true },
  );
  // Loot that a kill would lose has not been promised.
  expect(battle.loot).toBeNull();
  await mend();
  await readiness(200);
  await vi.waitFor(() => expect(battle.loot).toMatchObject({ pending: false, items: [{}, {}] }), WAIT);
  await battle.leave();
});
