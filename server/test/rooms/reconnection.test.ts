import { Deferred, matchMaker } from "@colyseus/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { CLOSE_CODES, type RewardMessage } from "../../../shared/wire/index.ts";
import { roomOf, until, useServer, type Peer } from "./support.ts";

const fray = useServer({ reconnectWindow: "3s", seatTimeout: "3s" });

async function drop(peer: Peer) {
  const { battle } = peer;
  const index = peer.state.seats.indexOf(peer.seat);
  peer.socket.terminate();
  await until(() => peer.closedWith !== undefined && !battle.seats[index]!.present);
}

const players = (peer: Peer) => peer.battle.seats.filter((seat) => seat.player !== null);

test("a dropped player's tree takes over, and they come back to the same unit and buffs", async () => {
  const ann = await fray.create("ann");
  const { id } = ann.me;
  await ann.cast("sting", id);
  ann.room.send("input", { seq: 900, x: 1 });
  await until(() => ann.seat.ack === 900);
  await drop(ann);

  const back = await fray.enter(ann.client, ann.client.reconnect(ann.room.reconnectionToken));
  expect(back.me.id).toBe(id);
  expect(back.buffs("poison")).toMatchObject([{ owner: id, stacks: 1 }]);
  back.room.send("input", { seq: 1 });
  await until(() => back.seat.ack === 1);
});

test.each(["token", "id", "matchmaking"])(
  "returning by %s while the old socket looks open closes it and leaves one unit",
  async (way) => {
    const ann = await fray.create("ann");
    const { client } = ann;
    const { id } = ann.me;
    const joining =
      way === "token"
        ? client.reconnect(ann.room.reconnectionToken)
        : way === "id"
          ? client.joinById(ann.id)
          : client.joinOrCreate("battle");
    const back = await fray.enter(client, joining);
    await until(() => ann.closedWith !== undefined);
    if (way !== "token") expect(ann.closedWith).toBe(CLOSE_CODES.replaced);
    await back.ticks(12);
    expect(back.closedWith).toBeUndefined();
    expect(back.me.id).toBe(id);
    expect(players(back)).toMatchObject([{ present: true }]);
    expect(await back.cast("sting", id)).toEqual({ code: "ok" });
  },
);

test("a stock client that reconnects by itself sheds what went while it was away, and keeps its secrets", async () => {
  const ann = await fray.create("ann");
  const gm = await fray.gm(ann.id);
  for (const buff of ["poison", "oath", "plan"]) await gm.console(`buff ann ${buff} for=300s`);
  await until(() => ann.buffs("plan").length === 1);
  Object.assign(ann.room.reconnection, { enabled: true, minUptime: 0 });
  const back = new Promise<void>((resolve) => ann.room.onReconnect.once(resolve));
  ann.socket.terminate();
  for (const buff of ["poison", "plan"]) await gm.console(`unbuff ann ${buff}`);
  await back;
  await ann.ticks(2);
  ann.room.reconnection.enabled = false;
  expect(["poison", "plan", "oath"].map((buff) => ann.buffs(buff).length)).toEqual([0, 0, 1]);
});

test("a room that empties while its listing cannot be reached still ends its battle", async () => {
  const ann = await fray.create("ann");
  const { battle } = ann;
  const remove = vi.spyOn(matchMaker.driver, "remove");
  const { promise: outage, resolve: recover } = new Deferred<boolean>();
  remove.mockReturnValue(outage);
  onTestFinished(() => recover(true));
  await ann.leave();
  await until(() => battle.outcome);
  remove.mockRestore();
  expect(battle.outcome).toMatchObject({ reason: "ended" });
});

test("returning by id spends the dropped connection's token", async () => {
  const ann = await fray.create("ann");
  await drop(ann);
  const back = await fray.enter(ann.client, ann.client.joinById(ann.id));
  await expect(ann.client.reconnect(ann.room.reconnectionToken)).rejects.toThrow(/invalid or expired/);
  expect(players(back)).toMatchObject([{ present: true }]);
});

test("when the last player never returns, the room goes and the token is refused", async () => {
  const ann = await fray.create("ann");
  await drop(ann);
  expect(roomOf(ann.id)).toBeDefined();
  await until(() => roomOf(ann.id) === undefined);
  await expect(ann.client.reconnect(ann.room.reconnectionToken)).rejects.toThrow(/disposed/);
});

test("leaving gives up the seat, while dropping keeps it and its loot", async () => {
  const ann = await fray.create("ann");
  const [gone, dropped] = [await fray.join(ann.id, "gone"), await fray.join(ann.id, "dropped")];
  await gone.leave();
  const boss = ann.unit("boss")!;
  ann.battle.unit(boss.id)!.setHp(20);
  await dropped.cast("bolt", boss.id);
  await until(() => boss.hp < 20);
  await drop(dropped);
  expect(
    players(ann)
      .map((seat) => seat.name)
      .sort(),
  ).toEqual(["ann", "dropped"]);
  await ann.cast("smite", ann.unit("boss")!.id);
  await until(() => ann.received("reward").length === 2);

  await expect(gone.client.joinById(ann.id)).rejects.toThrow(/^ended: /);
  const back = await fray.enter(dropped.client, dropped.client.joinById(ann.id));
  await until(() => back.received("reward").length > 0);
  expect(back.received<RewardMessage>("reward")).toMatchObject([
    { status: "committed", loot: [{ item: "sword" }] },
  ]);
});

test("seats that are reserved and never used are freed, and an unused room goes unrecorded", async () => {
  const ann = await fray.create("ann", { encounter: "duel", private: true });
  const unused = await fray.reserve("create/battle");
  const { id } = roomOf(unused.roomId).live;
  const raid = await fray.create("raider");
  const watcher = await fray.join(raid.id, "watcher", { spectate: true });
  await fray.reserve(`joinById/${raid.id}`, watcher.client.auth.token);
  expect(roomOf(raid.id).metadata.players).toHaveLength(2);
  await fray.reserve(`joinById/${ann.id}`);
  await expect(fray.join(ann.id, "bob")).rejects.toThrow(/^full: /);

  await until(() => roomOf(unused.roomId) === undefined && roomOf(ann.id).metadata.players.length === 1);
  await until(() => roomOf(raid.id).metadata.players.length === 1);
  expect(watcher.closedWith).toBeUndefined();
  expect((await fray.join(ann.id, "bob")).me.name).toBe("bob");
  expect(fray.logged("battle ended").filter(({ battle }) => battle === id)).toEqual([]);
});
