import { expect, onTestFinished, test, vi } from "vitest";
import { signInAsGuest, type FrayClient } from "../../../client-sdk/src/index.ts";
import type { Socket } from "../../../client-sdk/src/socket.ts";
import { Admission } from "../../src/ops/admission.ts";
import { prune } from "../../src/store/retention.ts";
import { query } from "../store/support.ts";
import { bossOf, eventually, lootOf, serve, skip } from "./players.ts";

const LOBBY = { encounter: "duel", private: true };

/** Queues as the SDK does, and does not go to the match. */
async function getMatch(fray: FrayClient) {
  const queue = await fray.colyseus.joinOrCreate("queue", { encounter: "duel" });
  const { roomId } = await new Promise<{ roomId: string }>((matched) =>
    (queue as Socket).listen({ message: (type, body) => type === "match" && matched(body), closed() {} }),
  );
  await queue.leave();
  return roomId;
}

test("two who queue again and again without going get one match, until they have left it", async () => {
  const server = await serve();
  const pair = await Promise.all([server.guest(), server.guest()]);
  const rooms = new Set<string>();
  for (let round = 0; round < 5; round++)
    for (const id of await Promise.all(pair.map(getMatch))) rooms.add(id);
  expect([rooms.size, server.logged("battle opened").length]).toEqual([1, 1]);
  await expect(pair[0].queue({ encounter: "joust" })).rejects.toMatchObject({ code: "tooManyRooms" });

  const battles = await Promise.all(pair.map((fray) => fray.queue({ encounter: "duel" })));
  expect(battles.map(({ roomId }) => rooms.has(roomId))).toEqual([true, true]);
  await Promise.all(battles.map((battle) => battle.leave()));
  const [next] = await Promise.all(pair.map((fray) => fray.queue({ encounter: "joust" })));
  expect(next!.encounter!.id).toBe("joust");
});

test("a player who joins a second queue is out of the first", async () => {
  const ann = await (await serve()).guest();
  let first!: Promise<unknown>;
  await new Promise((onWaiting) => (first = ann.queue({ encounter: "duel", onWaiting })));
  const stop = new AbortController();
  const second = ann.queue({ encounter: "joust", signal: stop.signal });
  await expect(first).rejects.toMatchObject({ code: "replaced" });
  stop.abort();
  await expect(second).rejects.toMatchObject({ code: "cancelled" });
});

test("one address gets only so many rooms, by any way, and others and an admin's bots are not held up", async () => {
  const server = await serve({ maxRoomsPerAddress: 2, trustProxy: "loopback" });
  const hog = () => server.guestAt("192.0.2.1");
  const held = [await (await hog()).create(LOBBY), await (await hog()).join({ encounter: "raid" })];
  const elsewhere = await (await server.guestAt("192.0.2.2")).create(LOBBY);
  const refused = { code: "tooManyRooms" };
  await expect((await hog()).create(LOBBY)).rejects.toMatchObject(refused);
  await expect((await hog()).join({ encounter: "pair" })).rejects.toMatchObject(refused);
  await expect((await hog()).spectate(elsewhere.roomId)).rejects.toMatchObject(refused);
  expect((await (await hog()).join({ encounter: "raid" })).roomId).toBe(held[1]!.roomId);

  const queued = [];
  for (const fray of [await hog(), await hog()])
    await new Promise((onWaiting) => queued.push(fray.queue({ encounter: "duel", onWaiting })));
  const others = await Promise.all([server.guestAt("192.0.2.3"), server.guestAt("192.0.2.4")]);
  const [one, other] = await Promise.all(others.map((fray) => fray.queue({ encounter: "duel" })));
  expect(one!.roomId).toBe(other!.roomId);
  await held[0]!.leave();
  expect(await Promise.all(queued)).toHaveLength(2);

  const { token } = await signInAsGuest(server.url, { token: await server.token("admin") });
  for (const fray of [await server.guest({ token }), await server.staff("admin")])
    for (let made = 0; made < 3; made++) await fray.create(LOBBY);
});

test("on a full node, the waiting room of whoever has most gives way to a battle that is wanted", async () => {
  const server = await serve({ maxRooms: 3, trustProxy: "loopback", seatTimeout: "60s" });
  const honest = await (await server.guestAt("192.0.2.2")).create(LOBBY);
  const hog = await server.guestAt("192.0.2.1");
  const held = [await hog.create(LOBBY), await hog.create(LOBBY)];
  await (await server.guest()).join({ encounter: "raid" });
  await eventually(() =>
    expect(held[0]!.outcome).toMatchObject({ cause: expect.stringMatching(/nobody was playing/) }),
  );
  expect([honest.outcome, held[1]!.outcome]).toEqual([null, null]);

  await (await server.guest()).create({ encounter: "pair" });
  await eventually(() => expect(held[1]!.outcome).not.toBeNull());
  await expect(hog.create(LOBBY)).rejects.toMatchObject({ code: "busy" });
  expect(honest.outcome).toBeNull();
});

test("a running battle gives way if it was never played or has been left alone, unless it owes a reward", async () => {
  const server = await serve({ maxRooms: 3, seatTimeout: "2s" });
  const open = async () => (await server.guest()).create({ encounter: "raid" });
  const fight = async () => {
    const battle = await open();
    await battle.cast("hack", bossOf(battle));
    return battle;
  };
  const [owed, tapped, idle] = [await fight(), await open(), await open()];
  await tapped.cast("mend");
  expect(await idle.cast("slay", 99_999)).not.toBe("ok");
  await eventually(fight);
  await eventually(() => expect(idle.outcome).toMatchObject({ reason: "ended" }));
  await expect(open()).rejects.toMatchObject({ code: "busy" });
  for (const battle of [owed, tapped]) skip(battle, 120);
  await fight();
  await eventually(() => expect(tapped.outcome).toMatchObject({ reason: "ended" }));
  await expect(open()).rejects.toMatchObject({ code: "busy" });
  expect(owed.outcome).toBeNull();
});

test("a battle that nobody played stores nothing, and one that is played late is stored from its start", async () => {
  const server = await serve();
  const [hog, gm] = await Promise.all([server.guest(), server.staff("gm")]);
  for (let made = 0; made < 5; made++) {
    const junk = await hog.create({ encounter: "raid" });
    if (made > 2) expect(await junk.cast("slay", 99_999)).not.toBe("ok");
    await junk.leave();
  }
  const played = await hog.create({ encounter: "raid" });
  skip(played, 20);
  await played.cast("slay", bossOf(played));
  expect(await lootOf(played)).toEqual(["charm"]);
  for (const { data } of [await hog.profile.history(), await gm.profile.replays()])
    expect(data!.battles).toMatchObject([{ battle: played.id, seconds: expect.toSatisfy((s) => s >= 20) }]);
});

test("on an overloaded node an idle battle gives way, but not a lobby, which costs it nothing", async () => {
  const server = await serve({ seatTimeout: "2s" });
  const hog = await server.guest();
  const [lobby, idle] = [await hog.create(LOBBY), await hog.create({ encounter: "raid", private: true })];
  const strain = vi.spyOn(Admission.prototype, "obstacle").mockReturnValue("overloaded");
  onTestFinished(() => strain.mockRestore());
  const [ann, bob] = await Promise.all([server.guest(), server.guest()]);
  const wanted = await eventually(() => ann.join({ encounter: "pair" }));
  await wanted.cast("hack", bossOf(wanted));
  await eventually(() => expect(idle.outcome).toMatchObject({ reason: "ended" }));
  await expect(bob.join({ encounter: "raid" })).rejects.toMatchObject({ code: "busy" });
  expect([lobby.outcome, wanted.outcome]).toEqual([null, null]);
});

test("a class behind one address plays again while its finished battles are still open", async () => {
  const server = await serve({ maxRoomsPerAddress: 3 });
  const pupils = await Promise.all([1, 2, 3].map(() => server.guest()));
  const begin = () => Promise.all(pupils.map((fray) => fray.create({ encounter: "pair" })));
  const first = await begin();
  for (const battle of first) await battle.cast("slay", bossOf(battle));
  await Promise.all(first.map(lootOf));
  expect(await begin()).toHaveLength(3);
  await expect(pupils[0]!.create({ encounter: "pair" })).rejects.toMatchObject({ code: "tooManyRooms" });
});

test("the replays of load bots, and of battles that nobody had a real part in, go first", async () => {
  const server = await serve();
  const play = async (fray: FrayClient, skill: string) => {
    const battle = await fray.create({ encounter: "raid" });
    expect(await battle.cast(skill, bossOf(battle))).toBe("ok");
    if (skill === "slay") await lootOf(battle);
    await battle.leave();
    return battle.id;
  };
  const [ann, gm] = await Promise.all([server.guest(), server.staff("gm")]);
  const honest = [await play(ann, "slay"), await play(ann, "slay")];
  for (const skill of ["mend", "poke"]) await play(await server.guest(), skill);
  const { token } = await signInAsGuest(server.url, { token: await server.token("admin") });
  await play(await server.guest({ token }), "slay");
  await eventually(async () => {
    const { battles } = (await gm.profile.replays()).data!;
    expect(battles.filter(({ reason }) => reason === "victory" || reason === "ended")).toHaveLength(5);
  });
  const kept = await query({ dataDir: server.data }, async (db) => {
    await prune(db, { replayDays: 14, replayCount: 2, historyDays: 365 });
    return db.selectFrom("replays").select("battle").orderBy("started_at").execute();
  });
  expect(kept.map(({ battle }) => battle)).toEqual(honest);
});
