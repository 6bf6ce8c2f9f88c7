import { readFileSync } from "node:fs";
import { Client } from "@colyseus/sdk";
import { expect, test } from "vitest";
import { connect } from "../../../client-sdk/src/index.ts";
import { collect } from "../../../client-sdk/test/support/play.ts";
import { kept, site } from "../moving/site.ts";
import { begun, friends, FRIENDS_PACK, lobbyOf, stillWaiting, win } from "./friends.ts";
import { eventually } from "./players.ts";
import { Peer, roomOf } from "./support.ts";

test("a match waits for a player who is still loading", async () => {
  const { ann, bo } = await friends();
  const [slow, quick] = await Promise.all([
    ann.queue({ encounter: "duel", loading: true }).then(kept),
    bo.queue({ encounter: "duel" }).then(kept),
  ]);
  await stillWaiting(quick);
  expect(lobbyOf(quick)).toEqual({ host: undefined, ready: ["Bo"] });
  expect(await quick.start()).toBe("notHost");
  await slow.ready();
  await begun(slow, quick);
  expect(quick.lobby).toBeNull();
});

test("one who never finishes loading holds a match up only for a while", async () => {
  const { ann, bo } = await friends({ loadTimeout: "0.3s" });
  const slow = kept(await ann.create({ encounter: "duel", private: true, loading: true }));
  kept(await bo.joinByCode(slow.code!));
  await eventually(() => expect(slow.tick).toBeGreaterThan(0));
});

test("an open battle begins with the first player who is ready", async () => {
  const { ann, bo } = await friends({ loadTimeout: "1h" });
  const slow = kept(await ann.join({ encounter: "raid", loading: true }));
  await stillWaiting(slow);
  expect(kept(await bo.join({ encounter: "raid" })).roomId).toBe(slow.roomId);
  await begun(slow);
});

test("a lobby waits even when it is full, until its host starts it with everyone ready", async () => {
  const { ann, bo, cy, server } = await friends({ gatherTimeout: "0.1s", loadTimeout: "0.1s" });
  const host = kept(await ann.create({ encounter: "raid", lobby: true, loading: true }));
  expect(lobbyOf(host)).toEqual({ host: "Ann", ready: [] });
  const changes = collect(host, "lobby");
  const slow = kept(await bo.joinByCode(host.code!, { loading: true }));
  const quick = kept(await cy.joinByCode(host.code!));
  const watcher = kept(await (await server.guest()).spectate(host.code!));
  expect(lobbyOf(quick)).toEqual({ host: "Ann", ready: ["Cy"] });
  const answers = [
    host.start(),
    quick.start(),
    quick.remove(slow.seat!),
    watcher.start(),
    host.remove(host.seat!),
    host.remove(99),
  ];
  expect(await Promise.all(answers)).toEqual([
    "notReady",
    "notHost",
    "notHost",
    "noSeat",
    "absent",
    "absent",
  ]);

  await slow.ready();
  await quick.ready(false);
  expect(await host.start()).toBe("notReady");
  await quick.ready();
  await stillWaiting(host);
  expect(changes.at(-1)!.ready).toHaveLength(2);
  expect(await host.start()).toBe("ok");
  await begun(host, slow, quick);
  expect(await host.remove(slow.seat!)).toBe("begun");
});

test("the host removes a player, who stays out, and the next to have come hosts when the host leaves", async () => {
  const { ann, bo, cy } = await friends();
  const host = kept(await ann.create({ encounter: "duel", lobby: true }));
  const pest = await bo.joinByCode(host.code!);
  const [statuses, closed] = [collect(pest, "status"), pest.next("closed")];
  expect(await host.remove(pest.seat!)).toBe("ok");
  expect(await closed).toMatchObject({ code: "removed", retryable: false });
  expect(statuses).toEqual(["closed"]);
  await expect(bo.joinByCode(host.code!)).rejects.toMatchObject({ code: "forbidden" });
  await expect(bo.spectate(host.code!)).rejects.toMatchObject({ code: "forbidden" });

  const heir = kept(await cy.joinByCode(host.code!));
  await host.leave();
  await eventually(() => expect(lobbyOf(heir).host).toBe("Cy"));
});

test("a player who is removed while offline, in a running battle, cannot come back", async () => {
  const { ann, bo } = await friends();
  const stays = kept(await ann.create({ encounter: "raid" }));
  const away = kept(await bo.joinById(stays.roomId));
  const [seat, closed] = [stays.seats[away.seat!.index]!, away.next("closed")];
  away.drop(500);
  await eventually(() => expect(seat).toMatchObject({ name: "Bo", present: false }));
  expect(await roomOf(stays.roomId).remove(bo.player.id)).toBe(true);
  expect(await roomOf(stays.roomId).remove("stranger")).toBe(false);
  expect(await closed).toMatchObject({ code: "forbidden" });
  await eventually(() => expect(seat.name).toBe(""));
  expect(kept(await bo.join({ encounter: "raid" })).roomId).not.toBe(stays.roomId);
});

test("a client that knows nothing of lobbies is sent nothing new, and any player starts its private match", async () => {
  const { ann, bo, server } = await friends();
  const first = kept(await ann.create({ encounter: "pairs", private: true }));
  const client = new Client(server.url);
  client.auth.token = await bo.token();
  const stock = new Peer(client, await client.joinById(first.code!));
  stock.room.send("start");
  await eventually(() => expect(stock.state.tick).toBeGreaterThan(0));
  expect(stock.messages).toEqual([]);
  await stock.leave();
});

test("the host, who is ready and who was removed all outlast the node", async () => {
  const { start, url } = await site({ "pack.yaml": readFileSync(FRIENDS_PACK, "utf8") });
  const first = await start();
  const guest = (name: string) => connect(url, { name, storage: null });
  const host = kept(await (await guest("Ann")).create({ encounter: "pairs", lobby: true, team: 2 }));
  const slow = kept(await (await guest("Bo")).joinByCode(host.code!, { loading: true }));
  const pest = await guest("Cy");
  await host.remove((await pest.joinByCode(host.code!)).seat!);
  const stock = new Client(url);
  stock.auth.token = await (await guest("Di")).token();
  const before = new Peer(stock, await stock.joinById(host.code!, { loading: true }));

  await first.stop();
  await start();
  await eventually(() =>
    expect([host, slow].map(({ status }) => status)).toEqual(["connected", "connected"]),
  );
  const after = new Peer(stock, await stock.joinById(host.code!, { resumes: before.room.sessionId }));
  await eventually(async () => expect(await host.start()).toBe("notReady"));
  expect(lobbyOf(slow)).toEqual({ host: "Ann", ready: ["Ann"] });
  await expect(pest.joinByCode(host.code!)).rejects.toMatchObject({ code: "forbidden" });
  await slow.ready();
  expect(await host.start()).toBe("notReady");
  expect(await after.room.request("ready")).toEqual({ code: "ok" });
  expect(await host.start()).toBe("ok");
  await begun(host, slow);
  await after.leave();
});

test("a rematch keeps the group, its teams and its classes, even once the old room has closed", async () => {
  const { ann, bo, cy, server } = await friends({ linger: "1s" });
  const [first, second] = await Promise.all([
    ann.queue({ encounter: "duel", class: "archer" }),
    bo.queue({ encounter: "duel" }),
  ]);
  const watcher = kept(await cy.spectate(first.roomId));
  await expect(ann.rematch(first)).rejects.toMatchObject({ code: "badRequest" });
  const [calls, closed] = [collect(second, "rematch"), second.next("closed")];
  const seats = [first, second].map(({ seat, me }) => [seat!.team, me!.info.id]);
  const ended = first.next("ended");
  await begun(second);
  void second.cast("slay", first.me!.id);
  await ended;

  const again = kept(await ann.rematch(first));
  await expect(cy.rematch(watcher)).rejects.toMatchObject({ code: "badRequest" });
  await closed;
  expect([first.status, calls]).toMatchObject(["closed", [{ name: "Ann" }]]);
  const late = kept(await bo.rematch(second));
  expect(late.roomId).toBe(again.roomId);
  expect([again, late].map(({ seat, me }) => [seat!.team, me!.info.id])).toEqual(seats);
  expect(lobbyOf(late)).toEqual({ host: "Ann", ready: ["Ann", "Bo"] });
  expect(await again.start()).toBe("ok");
  await win(again);

  await eventually(() => expect(late.phase).toBe("ended"));
  const third = await Promise.all([ann.rematch(again).then(kept), bo.rematch(late).then(kept)]);
  expect(new Set([again, ...third].map(({ roomId }) => roomId)).size).toBe(2);
  expect(server.logged("battle opened")).toHaveLength(3);
});

test("one who is removed from a rematch gets no lobby of their own, and a key opens no closed encounter", async () => {
  const { ann, bo } = await friends();
  const first = await ann.create({ encounter: "raid" });
  const second = kept(await bo.joinById(first.roomId));
  await win(first);
  await eventually(() => expect(second.phase).toBe("ended"));
  const again = kept(await ann.rematch(first));
  await again.remove((await bo.rematch(second)).seat!);
  await expect(bo.rematch(second)).rejects.toMatchObject({ code: "forbidden" });
  await expect(bo.colyseus.joinOrCreate("battle", { encounter: "staffroom", rematch: "x" })).rejects.toThrow(
    /^forbidden/,
  );
  await expect(bo.colyseus.create("battle", { encounter: "raid", rematch: "x" })).rejects.toThrow(
    /^badOptions/,
  );
});

test("in a lobby a player changes team or class by joining again, and stays its host", async () => {
  const { ann, bo, cy } = await friends();
  const { code } = kept(await ann.create({ encounter: "pairs", lobby: true, team: 1, class: "archer" }));
  const rejoin = async (fray: typeof ann, options: object) => {
    const battle = kept(await fray.joinByCode(code!, options));
    return [
      battle.seat!.team,
      battle.me!.info.id,
      lobbyOf(battle).host,
      battle.seats.filter(({ name }) => name).length,
    ];
  };
  expect(await rejoin(bo, { team: 2 })).toEqual([2, "knight", "Ann", 2]);
  expect(await rejoin(ann, { team: 2 })).toEqual([2, "archer", "Ann", 2]);
  expect(await rejoin(bo, { class: "archer" })).toEqual([2, "archer", "Ann", 2]);
  expect(await rejoin(cy, { class: "knight" })).toEqual([1, "knight", "Ann", 3]);
  await expect(rejoin(cy, { class: "ogre" })).rejects.toMatchObject({ code: "badRequest" });
  expect(await rejoin(cy, { team: 2 })).toEqual([1, "knight", "Ann", 3]);

  const host = kept(await ann.joinByCode(code!));
  await host.start();
  await begun(host);
  expect(await rejoin(bo, { team: 1, class: "knight" })).toEqual([2, "archer", undefined, 3]);
});
