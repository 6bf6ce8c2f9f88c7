import { expect, test } from "vitest";
import { connectBackend } from "../../src/backend/index.ts";
import { site } from "../moving/site.ts";
import { bossOf, ticking, verdictOn } from "../moving/support.ts";
import { eventually } from "../ops/support.ts";
import { query } from "../store/support.ts";
import { ADA, joinWith, PACK, resultOf } from "./support.ts";

test("matches go on after a kill with their characters, signals, removals and tickets, and replay", async () => {
  const here = await site({ "pack.yaml": PACK });
  const first = await here.spawn();
  const fray = connectBackend(here.url, { token: await first.token("service") });
  const request = { id: "running", encounter: "raid", startTimeout: 0, players: [ADA, { id: "eve" }] };
  const match = await fray.createMatch(request);
  const ada = await joinWith(here.url, match, "ada");
  await ticking(ada);
  // This stores a snapshot, so that the resume has both one and a journal to follow.
  await fray.removePlayer("running", "eve");
  const { ticket } = await fray.addPlayer("running", { ...ADA, id: "bob" });
  const paid = { id: "paid", name: "harder", numbers: [1] };
  await fray.signal("running", paid);
  const waiting = await fray.createMatch({ encounter: "raid", players: [ADA] });
  await first.stop("SIGKILL");

  await here.spawn();
  await ticking(ada);
  await fray.signal("running", paid);
  expect((await fray.createMatch(request)).roomId).toBe(match.roomId);
  await expect(joinWith(here.url, match, "eve")).rejects.toThrow("removed");
  const bob = await joinWith(here.url, { ...match, tickets: { bob: ticket } }, "bob");
  expect([ada.me!.maxHp, bob.me!.maxHp]).toEqual([4321, 4321]);
  const { hp } = bossOf(ada);
  await eventually(() => expect(bossOf(ada).hp).toBeLessThan(hp));
  expect(await ada.cast("slay", bossOf(ada))).toBe("ok");
  const result = await resultOf(fray, "running");
  expect(result).toMatchObject({
    winner: 1,
    vars: { difficulty: 2 },
    players: [{ won: true }, { won: true }, { left: true }],
  });
  expect(await verdictOn(here.address, result.battle)).toBe("match");

  expect((await fray.getMatch(waiting.id)).status).toBe("waiting");
  await ticking(await joinWith(here.url, waiting, "ada"));
});

test("a match that cannot be resumed still has a result", async () => {
  const here = await site({ "pack.yaml": PACK });
  const first = await here.start();
  await first.server.createMatch({ id: "m", encounter: "raid", metadata: 7, players: [ADA] });
  await first.stop();
  await query(here.address, (db) => db.updateTable("rooms").set({ record: "{}" }).execute());
  const { server } = await here.start();
  expect(await resultOf(server, "m")).toMatchObject({
    reason: "error",
    cause: expect.stringContaining("could not be resumed"),
    metadata: 7,
    players: [{ id: "ada", won: false, resources: { potions: 2 } }],
  });
});
