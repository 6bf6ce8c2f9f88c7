import { spawn } from "node:child_process";
import { once } from "node:events";
import { afterAll, afterEach, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { SDK_URL, startTestServer, type TestServer } from "../../../server/test/support/server.ts";
import { connect, type BattleClient, type ConnectOptions, type KeyValueStore } from "../../src/index.ts";
import { collect, eventually, memoryStore, SDK_PACK } from "../support/play.ts";
import { startProxy, type Proxy } from "../support/proxy.ts";

let server: TestServer;
let proxy: Proxy;
let storage: KeyValueStore;
let bob: BattleClient;
let opened: BattleClient[];

beforeAll(async () => {
  server = await startTestServer({ pack: SDK_PACK, linger: "1s" });
  proxy = await startProxy(server.url, { latency: 0 });
});

beforeEach(async () => {
  proxy.down = false;
  storage = memoryStore();
  bob = await (
    await connect(server.url, { token: await server.server.signToken({ role: "gm", name: "bob" }) })
  ).create({ encounter: "yard" });
  opened = [bob];
});

afterEach(() => Promise.all(opened.map((battle) => battle.leave())));

afterAll(() => {
  proxy.stop();
  return server.stop();
});

const openPage = (options?: ConnectOptions) => connect(proxy.url, { name: "ann", storage, ...options });

async function joinAsAnn(options?: ConnectOptions) {
  const battle = await (await openPage(options)).joinById(bob.roomId);
  opened.push(battle);
  return battle;
}

async function goOffline() {
  proxy.down = true;
  proxy.cut();
  await eventually(() => expect(bob.seats[1]!.present).toBe(false));
}

test("it returns to the same unit, and catches up on buffs but not on the hits that it missed", async () => {
  const ann = await joinAsAnn();
  const { me } = ann;
  for (const line of ["buff ann mark", "buff ann venom"]) await bob.console(line);
  await eventually(() => expect(me!.buffs).toHaveLength(2));
  const [changes, hits, statuses] = [
    collect(ann, "buffChanged"),
    collect(ann, "combat"),
    collect(ann, "status"),
  ];
  await goOffline();
  await eventually(() => expect(ann.status).toBe("reconnecting"));
  await expect(ann.cast("envenom", bob.me!.id)).rejects.toMatchObject({ code: "offline", retryable: true });
  for (const line of ["unbuff ann mark", "buff ann venom", "buff ann blessing", "damage ann 7"])
    await bob.console(line);
  await bob.next("tick");
  proxy.down = false;
  await eventually(() => expect(statuses).toEqual(["reconnecting", "connected"]));
  await ann.next("tick");

  expect(ann.me).toBe(me);
  expect(changes.map(({ buff, change, reason }) => `${buff.info.id} ${reason ?? change}`).sort()).toEqual([
    "blessing added",
    "mark unseen",
    "venom restacked",
  ]);
  expect(me!.buffs.map(({ endsAt }) => endsAt)).toEqual(bob.unit(me!.id)!.buffs.map(({ endsAt }) => endsAt));
  expect([me!.hp, hits]).toEqual([993, []]);
  expect(await ann.checkSync()).toMatchObject({ same: true });
});

test("a stick that is still held works again after a reconnect, time after time", async () => {
  const ann = await joinAsAnn();
  ann.move(0, 0.1);
  for (let round = 0; round < 3; round++) {
    await ann.next("acknowledged");
    ann.drop();
  }
  await ann.next("acknowledged");
  expect([ann.status, bob.units.length]).toEqual(["connected", 2]);
});

test("after a page reload, resume() returns to the same unit and the old page is told", async () => {
  const before = await joinAsAnn();
  const closed = before.next("closed");
  const after = await (await openPage()).resume();
  opened.push(after!);
  expect([after!.roomId, after!.me!.id]).toEqual([before.roomId, before.me!.id]);
  expect(await closed).toMatchObject({ code: "replaced" });
  const again = await (await openPage()).resume();
  opened.push(again!);
  expect(again!.me!.id).toBe(before.me!.id);
});

test("there is nothing to resume after leaving", async () => {
  await (await joinAsAnn()).leave();
  expect(await (await openPage()).resume()).toBeNull();
});

test("it gives up when its patience ends, and resume() still works later", async () => {
  const ann = await joinAsAnn({ reconnectFor: 200 });
  const closed = ann.next("closed");
  await goOffline();
  expect(await closed).toMatchObject({ code: "network" });
  proxy.down = false;
  const back = await (await openPage()).resume();
  opened.push(back!);
  expect(back!.me!.id).toBe(ann.me!.id);
});

test("a spectator comes back as a spectator", async () => {
  const watcher = await (await openPage()).spectate(bob.roomId);
  opened.push(watcher);
  watcher.drop();
  expect(await watcher.next("status")).toBe("connected");
  expect(watcher.me).toBeNull();
});

test("a client that is thrown out does not come back", async () => {
  const ann = await joinAsAnn();
  const closed = ann.next("closed");
  await expect(ann.request("cast", { skill: 5 })).rejects.toMatchObject({ code: "badRequest" });
  ann.console("x".repeat(10_000)).catch(() => undefined);
  expect(await closed).toMatchObject({ code: "kicked" });
});

test("a battle that is left while it reconnects does not take the seat from the next join", async () => {
  let onRequest: (() => Promise<void>) | undefined;
  const token = await server.token("player");
  const fray = await openPage({ token: () => Promise.resolve(onRequest?.()).then(() => token) });
  const first = await fray.joinById(bob.roomId);
  const second = await new Promise<BattleClient>((resolve) => {
    // The attempt to reconnect is held up until the player has left and joined again.
    onRequest = async () => {
      onRequest = undefined;
      await first.leave();
      resolve(await fray.joinById(bob.roomId));
    };
    first.drop();
  });
  opened.push(second);
  for (let tick = 0; tick < 20; tick++) await second.next("tick");
  expect(second.status).toBe("connected");
});

test("a device that comes back online leaves the seat to the one that the player has moved to", async () => {
  const token = await server.token("player");
  const laptop = await joinAsAnn({ token });
  await goOffline();
  const phone = await (await connect(server.url, { token })).joinById(bob.roomId);
  opened.push(phone);
  const status = laptop.status === "connected" ? await laptop.next("status") : laptop.status;
  expect(status).toBe("reconnecting");
  const closed = laptop.next("closed");
  proxy.down = false;
  expect(await Promise.race([closed, laptop.next("status")])).not.toBe("connected");
  expect(await closed).toMatchObject({ code: "replaced" });
  await phone.next("tick");
  expect(phone.status).toBe("connected");
});

test("a client whose reconnection tokens are refused comes back by id, time after time", async () => {
  const fray = await openPage();
  fray.colyseus.reconnect = () => Promise.reject(new Error("expired"));
  const ann = await fray.joinById(bob.roomId);
  opened.push(ann);
  for (let round = 0; round < 3; round++) {
    ann.drop();
    expect(await ann.next("status")).toBe("connected");
  }
});

test("a wait for an event ends when the battle closes, with the cause", async () => {
  const ann = await joinAsAnn({ reconnectFor: 0 });
  const ended = ann.next("ended");
  proxy.cut();
  await expect(ended).rejects.toMatchObject({ code: "network" });
  await expect(ann.next("tick")).rejects.toMatchObject({ code: "network" });
  const loot = bob.next("loot");
  await bob.leave();
  await expect(loot).rejects.toMatchObject({ code: "ended" });
});

test("leaving on a dead network closes the socket, which would keep Node running", async () => {
  const { token } = await server.guest();
  const source = `
    import { connect } from ${JSON.stringify(SDK_URL)};
    const fray = await connect("${proxy.url}", { token: "${token}" });
    const battle = await fray.joinById("${bob.roomId}");
    console.log("joined");
    process.stdin.once("data", () => battle.leave().then(() => setTimeout(process.exit, 10_000, 1).unref()));`;
  const child = spawn(process.execPath, ["--input-type=module", "--eval", source]);
  onTestFinished(() => void child.kill());
  await once(child.stdout, "data");
  proxy.silence();
  child.stdin.end("leave");
  expect(await once(child, "exit")).toEqual([0, null]);
});

test("totals are the server's, whole after a reload, and leave out a hidden enemy until the end", async () => {
  const ann = await joinAsAnn();
  expect(await ann.cast("smite", bob.me!.id)).toBe("ok");
  const again = (await (await openPage()).resume())!;
  opened.push(again);
  const both = [
    { seat: 0, damage: 0, healing: 0 },
    { seat: 1, damage: 100, healing: 0 },
  ];
  expect(await again.totals()).toEqual(both);
  await bob.console(`buff @${again.me!.id} stealth`);
  await eventually(async () => expect(await bob.totals()).toEqual(both.slice(0, 1)));
  const rewarded = bob.next("loot");
  await bob.console("end");
  await rewarded;
  await bob.leave();
  expect(await bob.totals()).toEqual(both);
});

test("a drop that outlasts the battle and its room still gives the result and the loot", async () => {
  const ann = await joinAsAnn();
  await bob.console(`set @${bob.me!.id} maxHp 150`);
  expect(await ann.cast("smite", bob.me!.id)).toBe("ok");
  await goOffline();
  const rewarded = bob.next("loot");
  await bob.console(`kill @${bob.me!.id}`);
  await rewarded;
  await bob.next("closed");
  const [ended, loot, closed] = [collect(ann, "ended"), collect(ann, "loot"), ann.next("closed")];
  proxy.down = false;
  expect(await closed).toBeNull();
  expect(ended).toEqual([{ winner: 2, won: true, reason: "victory" }]);
  expect(loot).toMatchObject([{ pending: false, items: [{ item: "belt" }] }]);
  expect(ann.missed).toMatchObject({ battle: ann.id, damage: 100, left: false });
});
