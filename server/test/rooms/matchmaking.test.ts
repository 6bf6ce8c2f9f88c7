import { matchMaker } from "@colyseus/core";
import { Client } from "@colyseus/sdk";
import { expect, test, vi } from "vitest";
import {
  CLOSE_CODES,
  REFUSALS,
  type JoinOptions,
  type QueueMessages,
  type RefusalReason,
} from "../../../shared/wire/index.ts";
import { roomOf, until, useServer, type Peer } from "./support.ts";

const fray = useServer({ maxRoomsPerPlayer: 2, maxSpectators: 1 });

async function expectRefusal(joining: Promise<unknown>, reason: RefusalReason) {
  await expect(joining).rejects.toMatchObject({
    code: REFUSALS[reason],
    message: expect.stringMatching(`^${reason}: `),
  });
}

async function arrive(name: string, room = "battle", options: JoinOptions = {}) {
  const client = await fray.client(name);
  return fray.enter(client, client.joinOrCreate(room, options));
}

async function matchOf(peer: Peer) {
  await until(() => peer.received("match").length > 0);
  return peer.received<QueueMessages["match"]>("match")[0]!.roomId;
}

test("a guest with a stock client and no options joins the raid and reads its state", async () => {
  await arrive("first", "battle", { encounter: "dragon-lair" });
  const client = new Client(fray.server.url);
  client.auth.token = (await fray.server.guest("Guest")).token;
  const guest = await fray.enter(client, client.joinOrCreate("battle", {}));
  expect(guest.state.encounter).toBe("dragon-lair");
  expect(guest.me.name).toBe("Guest");
  expect(guest.unit("first")).toBeDefined();
});

test("64 players joining at once end up in 8 full rooms", async () => {
  const crowd = await Promise.all(Array.from({ length: 64 }, (_, index) => arrive(`p${index}`)));
  const rooms = [...new Set(crowd.map((peer) => peer.id))];
  expect(rooms.map((id) => roomOf(id).live.battle.seats.filter((seat) => seat.present).length)).toEqual(
    Array(8).fill(8),
  );
  expect(await matchMaker.query({})).toHaveLength(8);
});

test.each<[string, object, RefusalReason]>([
  ["joinOrCreate", { encounter: "dragon-liar" }, "unknownEncounter"],
  ["joinOrCreate", { class: "ogre" }, "unknownClass"],
  ["joinOrCreate", { team: 2 }, "badOptions"],
  ["joinOrCreate", { encounter: 5 }, "badOptions"],
  ["joinOrCreate", { encouter: "duel" }, "badOptions"],
  ["joinOrCreate", { protocol: 999, encounter: 5 }, "wrongProtocol"],
  ["joinOrCreate", { encounter: "duel" }, "badOptions"],
  ["joinOrCreate", { spectate: true }, "notFound"],
  ["create", { encounter: "ground" }, "forbidden"],
  ["create", { spectate: true }, "badOptions"],
  ["join", {}, "notFound"],
])("%s with %j is refused as %s, and makes no room", async (method, options, reason) => {
  await expectRefusal((await fray.client())[method as "join"]("battle", options), reason);
  expect(await matchMaker.query({})).toEqual([]);
});

test.each(["battle", "queue"])("without a token no %s is made", async (room) => {
  await expectRefusal(new Client(fray.server.url).joinOrCreate(room), "unauthorized");
  expect(await matchMaker.query({})).toEqual([]);
});

test("a client cannot set the options that admission gives a room", async () => {
  const hidden = await fray.create("host", { private: true });
  for (const options of [{ roomId: hidden.id }, { invited: "x" }])
    await expectRefusal(arrive("sneak", "battle", options as JoinOptions), "badOptions");
});

test("a join that Colyseus retries is not refused for the options that admission gave it", async () => {
  const first = await arrive("first");
  const room = roomOf(first.id) as unknown as { _reserveSeat(): Promise<boolean> };
  const reserve = vi.spyOn(room, "_reserveSeat").mockResolvedValueOnce(false);
  expect((await arrive("second")).id).toBe(first.id);
  expect(reserve).toHaveBeenCalledTimes(2);
});

test("a full room refuses players and extra spectators, but never a game master", async () => {
  const first = await fray.create("first", { encounter: "duel", private: true });
  await fray.join(first.id, "second");
  await expectRefusal(fray.join(first.id, "third"), "full");
  await fray.join(first.id, "watcher", { spectate: true });
  await expectRefusal(fray.join(first.id, "another", { spectate: true }), "full");
  expect((await fray.gm(first.id)).state.encounter).toBe("duel");
});

test("a player holds one seat however often they ask, and only so many rooms", async () => {
  const ann = await fray.create("ann", { encounter: "duel", private: true });
  const { token } = (await fray.client()).auth;
  for (let asked = 0; asked < 5; asked++) {
    expect(await fray.reserve(`joinById/${ann.id}`, token)).toMatchObject({ roomId: ann.id });
  }
  await fray.enter(ann.client, ann.client.joinOrCreate("battle"));
  await expect(ann.client.create("battle")).rejects.toThrow(/^tooManyRooms: /);
  await ann.leave();
  expect((await fray.enter(ann.client, ann.client.create("battle"))).me.name).toBe("ann");
});

test("a private duel is found only by its code, and waits for the second player", async () => {
  const ann = await fray.create("ann", { encounter: "duel", private: true });
  expect(ann.state).toMatchObject({
    phase: "waiting",
    tick: 0,
    code: expect.stringMatching(/^[A-Z2-9]{8}$/),
  });
  expect(await ann.cast("smite", 2)).toEqual({ code: "cannotAct" });
  await expectRefusal(arrive("stranger", "battle", { encounter: "duel", spectate: true }), "notFound");
  const bob = await fray.join(ann.state.code, "bob");
  await until(() => ann.state.phase === "running");
  expect([ann.seat.team, bob.seat.team]).toEqual([1, 2]);
});

test("a player can start a private match that is not full", async () => {
  const ann = await fray.create("ann", { encounter: "skirmish", private: true, team: 2 });
  ann.room.send("start");
  await until(() => ann.state.tick > 0);
  expect(ann.seat.team).toBe(2);
});

test("the queue pairs players, and their match takes nobody else", async () => {
  const waiting = await Promise.all(
    ["a", "b", "c", "d", "e"].map((name) => arrive(name, "queue", { encounter: "duel" })),
  );
  await until(() => waiting.filter((peer) => peer.closedWith === CLOSE_CODES.matched).length === 4);
  const matched = waiting.filter((peer) => peer.closedWith !== undefined);
  const rooms = await Promise.all(matched.map(matchOf));
  expect(new Set(rooms).size).toBe(2);
  await expectRefusal(fray.join(rooms[0]!, "stranger"), "forbidden");

  const players = await Promise.all(
    matched.map(({ client }, at) => fray.enter(client, client.joinById(rooms[at]!))),
  );
  await until(() => players.every((peer) => peer.state.phase === "running"));
  expect(players.map((peer) => peer.seat.team).sort()).toEqual([1, 1, 2, 2]);
  const last = waiting.find((peer) => peer.closedWith === undefined)!;
  expect(last.received("waiting").at(-1)).toEqual({ players: 1, needed: 2 });
});

test("a team match has even teams, whatever its players ask for", async () => {
  const waiting = await Promise.all(
    ["a", "b", "c", "d"].map((name) => arrive(name, "queue", { encounter: "skirmish" })),
  );
  const players = await Promise.all(
    waiting.map(async (peer) =>
      fray.enter(peer.client, peer.client.joinById(await matchOf(peer), { team: 1 })),
    ),
  );
  expect(players.map((peer) => peer.seat.team).sort()).toEqual([1, 1, 2, 2]);
});

test("one who walks out of a match cannot come back to it with a fresh unit", async () => {
  const waiting = await Promise.all(["a", "b"].map((name) => arrive(name, "queue", { encounter: "duel" })));
  const [stays, quits] = await Promise.all(
    waiting.map(async (peer) => fray.enter(peer.client, peer.client.joinById(await matchOf(peer)))),
  );
  await stays!.ticks(1);
  await quits!.leave();
  await expectRefusal(quits!.client.joinById(stays!.id), "forbidden");
});

test("nobody is matched with themselves", async () => {
  const first = await arrive("ann", "queue", { encounter: "duel" });
  const second = await fray.enter(first.client, first.client.joinOrCreate("queue", { encounter: "duel" }));
  await until(() => first.closedWith !== undefined && second.messages.length > 0);
  expect(first.closedWith).toBe(CLOSE_CODES.replaced);
  expect(second.messages).toEqual([{ type: "waiting", body: { players: 1, needed: 2 } }]);
});
