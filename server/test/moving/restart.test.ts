// One node on its embedded store, stopped and started again.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { LocalDriver, LocalPresence, matchMaker } from "@colyseus/core";
import { Client } from "@colyseus/sdk";
import { expect, onTestFinished, test, vi } from "vitest";
import { connect } from "../../../client-sdk/src/index.ts";
import { collect } from "../../../client-sdk/test/support/play.ts";
import { liveHeap } from "../../../loadtest/bench/heap.ts";
import { CLOSE_CODES } from "../../../shared/wire/index.ts";
import type { BattleRoom } from "../../src/rooms/battle/battle-room.ts";
import { FILES } from "../maps/support.ts";
import { call, eventually, play } from "../ops/support.ts";
import { itemRows, query } from "../store/support.ts";
import { DOOMED, kept, PLUG_IN, site } from "./site.ts";
import { bossOf, logged, PACK, ticking, verdictOn, winWithLoot } from "./support.ts";

test("after a stop and a start, players are back with their unit, buffs, cooldowns and code, on their old pack", async () => {
  const { start, guest, pack, address } = await site();
  const first = await start();
  const ann = kept(await (await guest()).create({ encounter: "raid", private: true }));
  const bo = kept(await (await guest()).joinByCode(ann.code!));
  await ann.cast("curse", bossOf(ann));
  await ticking(ann, bo);
  const facts = () => [ann.id, ann.code, ann.state.pack, ann.me, bo.me, ...bossOf(ann).buffs];
  const before = facts();
  const events = (["unitAdded", "unitRemoved", "buffChanged", "ended", "closed"] as const).map((name) =>
    collect(ann, name),
  );
  const [statuses, ticks] = [collect(ann, "status"), collect(ann, "tick")];

  await first.stop();
  writeFileSync(join(pack, "pack.yaml"), PACK.replace("amount: 1000000", "amount: 1"));
  const second = await start();
  await ticking(ann, bo);
  facts().forEach((fact, at) => expect(fact).toBe(before[at]));
  expect([before.length, statuses, events.flat()]).toEqual([6, ["reconnecting", "connected"], []]);
  expect(ticks).toEqual(ticks.toSorted((a, b) => a - b));
  expect(await ann.cast("curse", bossOf(ann))).toBe("cooldown");
  expect(await ann.checkSync()).toMatchObject({ same: true });
  expect(logged(second, "battle resumed")).toMatchObject([{ battle: ann.id, after: "handover", epoch: 2 }]);

  await winWithLoot(ann);
  await second.stop();
  expect(await verdictOn(address, ann.id)).toBe("match");
  expect(await itemRows(address)).toHaveLength(1);
  expect(await query(address, (db) => db.selectFrom("rooms").selectAll().execute())).toEqual([]);
});

test("a player who returns while their room is listed but deaf is held, and sends it no call that would be lost", async () => {
  const { start, guest } = await site();
  const first = await start();
  const ann = kept(await (await guest()).create({ encounter: "raid", private: true }));
  await ann.cast("curse", bossOf(ann));
  await first.stop();

  const { persist } = LocalDriver.prototype;
  const published = vi.spyOn(LocalPresence.prototype, "publish");
  // Over Redis, a new room's listing is there some time before Colyseus goes on to subscribe it.
  vi.spyOn(LocalDriver.prototype, "persist").mockImplementation(function (this: LocalDriver, room, create) {
    const written = persist.call(this, room, create);
    return create ? (sleep(500, written) as never) : written;
  });
  onTestFinished(() => void vi.restoreAllMocks());
  const { url } = await start();
  const fray = await connect(url, { storage: null });
  await ticking(kept(await fray.joinById(ann.roomId)), ann);
  expect(published.mock.calls.filter(([, data]) => data[0] === "claim")).toEqual([]);
});

test("a battle that leaves while a player is away is not kept in memory for their return", async () => {
  const { start, guest } = await site();
  const node = await start({ reconnectWindow: "10m" });
  const ann = kept(await (await guest()).create({ encounter: "raid", private: true }));
  const room = new WeakRef(matchMaker.getLocalRoomById(ann.roomId) as BattleRoom);
  ann.drop(600_000);
  await eventually(() => expect(room.deref()!.clients.length).toBe(0));
  await node.stop();
  await eventually(() => {
    liveHeap();
    expect(room.deref() === undefined).toBe(true);
  }, 15_000);
});

test("a battle on a map goes on, with its doors, on a node that has none of the map's files", async () => {
  const { start, guest, pack } = await site({
    ...FILES,
    "pack.yaml": FILES["pack.yaml"]!.replace("hero: {", "hero: { skills: [raise],"),
  });
  const first = await start();
  const ann = kept(await (await guest()).create({ encounter: "yard" }));
  expect(await ann.cast("raise")).toBe("ok");
  await first.stop();
  for (const name of Object.keys(FILES)) rmSync(join(pack, name));
  writeFileSync(join(pack, "pack.yaml"), PACK);
  await start();
  await ticking(ann);
  const late = kept(await (await guest()).spectate(ann.roomId));
  expect([late.openWalls, late.arena!.width]).toEqual([["gate & bars"], 20]);
  expect(await ann.checkSync()).toMatchObject({ same: true });
});

test("a seat's secrets come back with it, and go to nobody else", async () => {
  const { start, guest } = await site({
    "pack.yaml": PACK.replace("rot: {", "rot: { visibleTo: owner,")
      .replace("curse: {", "curse: { aim: none,")
      .replace("buff: rot", "buff: rot, to: source"),
  });
  const first = await start();
  const ann = kept(await (await guest()).create({ encounter: "raid" }));
  const bo = kept(await (await guest()).joinById(ann.roomId));
  await ann.cast("curse");
  await first.stop();
  await start();
  await ticking(ann, bo);
  expect([ann, bo].map((battle) => battle.unit(ann.me!.id)!.buffs.length)).toEqual([1, 0]);
  for (const battle of [ann, bo]) expect(await battle.checkSync()).toMatchObject({ same: true });
});

test("a resumed battle waits for its players, and then goes on without one who stays away", async () => {
  const { start, guest, url } = await site();
  const first = await start({ maxRoomsPerPlayer: 1 });
  const ann = kept(await (await guest()).create({ encounter: "raid" }));
  const { token } = await first.guest();
  const stock = await play(url, token, (client) => client.joinById(ann.roomId));
  await first.stop();
  await eventually(() => expect(stock.closed).toBe(CLOSE_CODES.moved));

  await start({ maxRoomsPerPlayer: 1 });
  await eventually(() => expect([ann.status, ann.paused]).toEqual(["connected", true]));
  expect(await ann.cast("curse", bossOf(ann))).toBe("cannotAct");
  await ticking(ann);
  expect([ann.paused, ann.seats.map(({ present }) => present)]).toEqual([false, [true, false]]);

  // The seat is still theirs, and still counts against them.
  const client = new Client(url);
  client.auth.token = token;
  await expect(client.create("battle", { encounter: "raid" })).rejects.toThrow("tooManyRooms");
  await expect((await guest()).joinById(ann.roomId)).rejects.toMatchObject({ code: "full" });
  const back = await play(url, token, (again) =>
    again.joinById(ann.roomId, { resumes: stock.room.sessionId }),
  );
  expect(back.room.state.seats[1]).toMatchObject({
    session: back.room.sessionId,
    unit: ann.seats[1]!.unit!.id,
  });
  await back.room.leave();
});

test("a waiting room keeps its code, and a match its invitations", async () => {
  const { start, guest, url } = await site();
  const first = await start({ seatTimeout: 50 });
  const host = kept(await (await guest()).create({ encounter: "duel", private: true }));
  const [ann, bo] = [await guest(), await guest()];
  const queue = await bo.colyseus.joinOrCreate("queue", { encounter: "duel" });
  queue.onMessage("*", () => {});
  const match = kept(await ann.queue({ encounter: "duel" }));
  await first.stop();

  const second = await start({ seatTimeout: 50 });
  await eventually(() =>
    expect([host, match].map(({ status, paused }) => [status, paused])).toEqual(
      Array(2).fill(["connected", false]),
    ),
  );
  expect([host.phase, match.phase]).toEqual(["waiting", "waiting"]);
  await expect((await guest()).joinById(match.roomId)).rejects.toMatchObject({ code: "forbidden" });
  await ticking(
    kept(await bo.joinById(match.roomId)),
    kept(await (await guest()).joinByCode(host.code!)),
    host,
    match,
  );
  // Nobody has played either.
  expect((await call(url, "GET /replays", { token: await second.token("gm") })).json.data.battles).toEqual(
    [],
  );
});

test("a battle whose players never come back is ended, and one that nobody played leaves no record", async () => {
  const { start, url, address } = await site();
  const first = await start();
  const fray = await connect(url, { storage: null, reconnectFor: 0 });
  const played = await fray.create({ encounter: "raid" });
  await fray.create({ encounter: "raid" });
  await played.cast("curse", bossOf(played));
  await first.stop();

  const second = await start({ reconnectWindow: 0.2, seatTimeout: 0.2 });
  await eventually(() => expect(logged(second, "battle ended")).toHaveLength(2));
  expect(logged(second, "battle ended")[0]!.cause).toMatch("nobody came back");
  await second.stop();
  const battles = await query(address, (db) => db.selectFrom("battles").select(["id", "reason"]).execute());
  expect(battles).toEqual([{ id: played.id, reason: "ended" }]);
});

test("with `resume` off, a stop ends the battles", async () => {
  const { start, guest } = await site();
  const server = await start({ resume: false });
  const battle = await (await guest()).create({ encounter: "raid" });
  await server.stop();
  await eventually(() => expect([battle.status, battle.outcome?.reason]).toEqual(["closed", "ended"]));
});

test("a battle whose plug-in has changed is ended, and its player is told why", async () => {
  const { start, guest, pack, address } = await site(DOOMED);
  const first = await start();
  const battle = kept(await (await guest()).create({ encounter: "raid" }));
  await battle.cast("curse", bossOf(battle));
  const closed = battle.next("closed");
  await first.stop();
  writeFileSync(join(pack, "mortal.js"), PLUG_IN.replace("Ends the", "Stops the"));
  await start();
  expect(await closed).toMatchObject({
    code: "ended",
    message: expect.stringContaining("its plug-in mortal has changed"),
  });
  const battles = await query(address, (db) => db.selectFrom("battles").select("reason").execute());
  expect(battles).toEqual([{ reason: "error" }]);
});
