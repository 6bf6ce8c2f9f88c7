import { once } from "node:events";
import { type AddressInfo, connect as dial, createServer } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import {
  type BattleClient,
  connect,
  type ConnectOptions,
  type FrayClient,
} from "../../../client-sdk/src/index.ts";
import { decodeReplay, verifyReplay } from "../../src/replay/index.ts";
import { readStoredReplay } from "../../src/store/stored-replay.ts";
import { bossOf, eventually, lootOf, serve, skip } from "./players.ts";
import { roomOf } from "./support.ts";

const unitOf = (battle: BattleClient) => roomOf(battle.roomId).live.battle.unit(battle.me!.id)!;
const itemsOf = async (fray: FrayClient) => (await fray.profile.get()).data!.inventory;

async function twoIn(encounter: string) {
  const server = await serve();
  const [ann, bob] = await Promise.all([server.guest(), server.guest({ name: "bob" })]);
  const host = await ann.create({ encounter });
  const first = await bob.joinById(host.roomId);
  const gm = await (await server.staff("gm")).spectate(host.roomId);
  return { server, ann, bob, host, first, gm };
}

test("a dead player who leaves and comes back is still dead, and matchmaking takes them elsewhere", async () => {
  const { bob, host, first, gm } = await twoIn("raid");
  const { id } = first.me!;
  await gm.console("kill bob");
  await first.leave();
  const back = await bob.joinById(host.roomId);
  expect([back.me!.id, back.me!.alive]).toEqual([id, false]);
  await back.leave();
  expect((await bob.join({ encounter: "raid" })).roomId).not.toBe(host.roomId);
});

test("a join whose unit dies before its socket opens is made again", async () => {
  const { server, host, gm } = await twoIn("raid");
  const late = await server.guest();
  const consume = late.colyseus.consumeSeatReservation.bind(late.colyseus);
  vi.spyOn(late.colyseus, "consumeSeatReservation").mockImplementationOnce(async (...args) => {
    for (const { unit, present } of gm.seats) if (!present) await gm.console(`kill @${unit!.id}`);
    return consume(...args);
  });
  await eventually(() => expect(gm.seats.filter(({ present }) => present)).toHaveLength(2));
  const battle = await late.join({ encounter: "raid" });
  expect([battle.roomId === host.roomId, battle.me!.alive]).toEqual([false, true]);
});

test("so is one whose battle ends meanwhile, and a wait for a queue whose socket does not open", async () => {
  const { server, host } = await twoIn("raid");
  const late = await server.guest();
  const consume = late.colyseus.consumeSeatReservation.bind(late.colyseus);
  const connecting = vi.spyOn(late.colyseus, "consumeSeatReservation");
  connecting.mockImplementationOnce(async (...args) => {
    await roomOf(host.roomId).end();
    return consume(...args);
  });
  expect((await late.join({ encounter: "raid" })).roomId).not.toBe(host.roomId);

  connecting.mockRejectedValueOnce({ code: 1006 });
  const leaving = new AbortController();
  const waiting = late.queue({ encounter: "duel", signal: leaving.signal, onWaiting: () => leaving.abort() });
  await expect(waiting).rejects.toMatchObject({ code: "cancelled" });
});

test("a hurt player who comes back as another class has the same unit", async () => {
  const { bob, host, first } = await twoIn("raid");
  unitOf(first).setHp(100);
  await first.leave();
  const { me } = await bob.joinById(host.roomId, { class: "mage" });
  expect([me!.info.id, me!.hp]).toEqual(["knight", 100]);
});

test("one whose seat has gone to another gets no second", async () => {
  const { server, bob, host, first } = await twoIn("pair");
  await first.leave();
  await (await (await server.guest()).joinById(host.roomId)).leave();
  await expect(bob.joinById(host.roomId)).rejects.toMatchObject({ code: "full" });
});

test("a loser who comes back on the other team still loses", async () => {
  const { bob, host, first } = await twoIn("brawl");
  await first.leave();
  const back = await bob.joinById(host.roomId, { team: 1 });
  expect(back.seat!.team).toBe(2);
  for (const foe of host.units.filter(({ team }) => team === 2))
    await eventually(async () => expect(await host.cast("slay", foe)).toBe("ok"));
  expect([await lootOf(host), await lootOf(back)]).toEqual([["charm"], []]);
});

test("leaving and coming back does not renew what gear gives", async () => {
  const { ann, bob, first } = await twoIn("raid");
  await first.cast("slay", bossOf(first));
  await lootOf(first);
  await bob.profile.equip((await itemsOf(bob))[0]!.id);

  const foe = await ann.create({ encounter: "brawl" });
  const { roomId } = foe;
  const worn = await bob.joinById(roomId);
  await foe.cast("poke", worn.me!.id);
  await eventually(() => expect(worn.me!.shield).toBe(99));
  await worn.leave();
  expect((await bob.joinById(roomId)).me!.shield).toBe(99);
});

test("a newcomer is never seated in a corpse", async () => {
  const { server, host, first, gm } = await twoIn("pair");
  await gm.console("kill bob");
  await first.leave();
  const newcomer = await server.guest();
  await expect(newcomer.joinById(host.roomId)).rejects.toMatchObject({ code: "full" });
  const battle = await newcomer.join({ encounter: "pair" });
  expect([battle.me!.alive, battle.roomId === host.roomId]).toEqual([true, false]);
});

test.each(["option", "profile"])(
  "a newcomer gets the class of their %s, in a new room if need be",
  async (way) => {
    const { server, host, first } = await twoIn("pair");
    await first.leave();
    const newcomer = await server.guest();
    await expect(newcomer.joinById(host.roomId, { class: "mage" })).rejects.toMatchObject({ code: "full" });
    if (way === "profile") await newcomer.profile.setClass("mage");
    const battle = await newcomer.join({ encounter: "pair", class: way === "option" ? "mage" : undefined });
    expect(battle.me!.info.id).toBe("mage");
  },
);

test("of a 100 s raid, those who had a real part are paid and no others, and its replay agrees", async () => {
  const server = await serve();
  const names = ["fighter", "healer", "dropped", "fallen", "idle", "tapper", "brief", "late"] as const;
  const clients = Object.fromEntries(
    await Promise.all(names.map(async (name) => [name, await server.guest({ name })] as const)),
  );
  const fighter = await clients.fighter!.create({ encounter: "raid" });
  const enter = (name: string) => clients[name]!.joinById(fighter.roomId);
  const [healer, dropped, fallen, , tapper, brief] = await Promise.all(names.slice(1, -1).map(enter));
  const gm = await (await server.staff("gm")).spectate(fighter.roomId);
  const boss = bossOf(fighter).id;
  const play = async (seconds: number, ...pokers: BattleClient[]) => {
    for (let left = seconds; left > 0; left -= 2) {
      await Promise.all([fighter, ...pokers].map((poker) => poker.cast("poke", boss)));
      await healer!.cast("tend", fighter.me);
      skip(fighter, 2);
    }
  };

  await fighter.cast("hack", boss);
  skip(fighter, 0.1);
  await tapper!.cast("curse", boss);
  tapper!.move(1, 0);
  await play(4, dropped!, fallen!, brief!);
  brief!.drop();
  await gm.console("kill fallen");
  await play(36, dropped!);
  dropped!.drop();
  await play(58);
  await play(4, await enter("late"));
  await fighter.cast("slay", boss);
  await lootOf(fighter);

  const paid = await Promise.all(names.map(async (name) => (await itemsOf(clients[name]!)).length > 0));
  expect(names.filter((_, index) => paid[index])).toEqual(["fighter", "healer", "dropped", "fallen"]);
  expect([await lootOf(tapper!), tapper!.outcome!.won]).toEqual([[], true]);
  const replay = decodeReplay((await readStoredReplay({ dataDir: server.data }, fighter.id))!);
  expect(verifyReplay(replay, []).status).toBe("match");
});

test("seats that are kept after a drop count among a player's rooms until their battles end", async () => {
  const server = await serve({ maxRoomsPerPlayer: 2, reconnectWindow: "100ms" });
  const hosts = await Promise.all(
    [1, 2, 3].map(async () => (await server.guest()).create({ encounter: "raid" })),
  );
  const hog = await server.guest();
  for (const { roomId } of hosts.slice(0, 2)) (await hog.joinById(roomId)).drop();
  await eventually(() => expect(server.logged("left")).toHaveLength(2));
  await expect(hog.joinById(hosts[2]!.roomId)).rejects.toMatchObject({ code: "tooManyRooms" });
  await hosts[0]!.cast("slay", bossOf(hosts[0]!));
  await lootOf(hosts[0]!);
  expect((await hog.joinById(hosts[2]!.roomId)).me).not.toBeNull();
});

/** The ticks of rewind that a claim of all of it gets. */
async function claimWholeRewind(battle: BattleClient) {
  await battle.request("cast", { skill: "poke", target: bossOf(battle).id, view: 1 });
  return unitOf(battle).action.lag;
}

test("a claim of an old view is believed as far as pings bear it out, and for staff as far as echoes do", async () => {
  const server = await serve();
  const near = await (await server.guest()).create({ encounter: "raid" });
  const enter = async (options: ConnectOptions) => (await server.guest(options)).joinById(near.roomId);
  const simulate = { latency: 400 };
  const [stalling, staff] = [
    await enter({ simulate }),
    await enter({ simulate, token: await server.token("gm") }),
  ];
  const far = await connect(await slowLink(server.url, 200), { storage: null }).then((fray) =>
    fray.joinById(near.roomId),
  );
  skip(near, 1);
  const { maxRewind } = near.catalog;
  await eventually(async () => {
    const [, ...believed] = await Promise.all([stalling, staff, far].map(claimWholeRewind));
    expect(believed).toEqual([maxRewind, maxRewind]);
  });
  for (const battle of [near, stalling])
    await eventually(async () => expect(await claimWholeRewind(battle)).toBe(2));
});

/** An address of the server at which each direction takes this much longer. */
async function slowLink(url: string, ms: number) {
  const relay = createServer((near) => {
    const far = dial(Number(new URL(url).port), "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ] as const) {
      from.on("data", (bytes) => setTimeout(() => to.write(bytes), ms));
      from.on("close", () => setTimeout(() => to.destroy(), ms)).on("error", () => {});
    }
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void relay.close());
  return `http://127.0.0.1:${(relay.address() as AddressInfo).port}`;
}
