import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { Client } from "@colyseus/sdk";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { freePort } from "../../../server/test/support/services.ts";
import { startTestServer, type TestServer } from "../../../server/test/support/server.ts";
import { toFrayError } from "../../src/errors.ts";
import { connect, FrayError, PROTOCOL_VERSION } from "../../src/index.ts";
import { collect, eventually, memoryStore, SDK_PACK } from "../support/play.ts";

let server: TestServer;

beforeAll(async () => {
  server = await startTestServer({ pack: SDK_PACK });
});

afterAll(() => server.stop());

const guest = (name?: string) => connect(server.url, { name });

test("a guest who comes back is the same player, and one with a foreign token starts afresh", async () => {
  const storage = memoryStore();
  const first = await connect(server.url, { storage, name: "Ann" });
  expect((await connect(server.url, { storage })).player).toEqual({
    id: first.player.id,
    name: "Ann",
    role: "player",
  });
  storage.setItem(`fray:guest:${server.url}`, "not.a.token");
  expect((await connect(server.url, { storage })).player.id).not.toBe(first.player.id);
});

test("a private battle is joined by its code, typed in any case, and not by matchmaking", async () => {
  const host = await (await guest()).create({ encounter: "yard", private: true });
  const stranger = await (await guest()).join({ encounter: "yard" });
  const friend = await (await guest()).joinByCode(` ${host.code!.toLowerCase()} `, { class: "giant" });
  const watcher = await (await guest()).spectate(host.code!.toLowerCase());
  expect([stranger, friend, watcher].map(({ roomId }) => roomId === host.roomId)).toEqual([
    false,
    true,
    true,
  ]);
  expect(friend.me!.info.id).toBe("giant");
  await expect((await guest()).joinByCode(host.code!)).rejects.toMatchObject({ code: "full" });
  await Promise.all([host, stranger, friend, watcher].map((battle) => battle.leave()));
});

test("the queue matches two players, and forgets one who cancelled", async () => {
  const cancel = new AbortController();
  const gaveUp = (await guest()).queue({
    encounter: "bout",
    signal: cancel.signal,
    onWaiting: () => cancel.abort(),
  });
  await expect(gaveUp).rejects.toMatchObject({ code: "cancelled" });
  const players = await Promise.all([guest(), guest()]);
  const [a, b] = await Promise.all(players.map((player) => player.queue({ encounter: "bout" })));
  expect(a!.roomId).toBe(b!.roomId);
  expect(a!.seat!.team).not.toBe(b!.seat!.team);
  await eventually(() => expect(a!.phase).toBe("running"));
  await expect((await guest()).joinById(a!.roomId)).rejects.toThrow(/you can spectate\. Asking again/);
  await Promise.all([a!.leave(), b!.leave()]);
});

test("a wait that was cancelled before it began draws nobody into a match", async () => {
  const [ann, bob, cat] = await Promise.all([guest(), guest(), guest()]);
  let inLine = false;
  const waiting = ann.queue({ encounter: "bout", onWaiting: () => (inLine = true) });
  await eventually(() => expect(inLine).toBe(true));
  const cancelled = bob.queue({ encounter: "bout", signal: AbortSignal.abort() });
  await expect(cancelled).rejects.toMatchObject({ code: "cancelled" });
  const [a, c] = await Promise.all([waiting, cat.queue({ encounter: "bout" })]);
  expect(a.roomId).toBe(c.roomId);
  await Promise.all([a.leave(), c.leave()]);
});

test("a private match waits until it is started, and keeps the stick that was set meanwhile", async () => {
  const battle = await (await guest()).create({ encounter: "bout", private: true });
  expect([battle.phase, battle.time]).toEqual(["waiting", 0]);
  battle.move(0, 1);
  battle.start();
  await eventually(() => expect((battle.update(), battle.me!.y)).toBeGreaterThan(1));
  await battle.leave();
});

test("a winner is told of loot, finds it in the profile and can wear it", async () => {
  const fray = await connect(server.url, {
    token: await server.server.signToken({ role: "gm", name: "winner" }),
  });
  const battle = await fray.create({ encounter: "yard" });
  const loot = collect(battle, "loot");
  await battle.cast("smite", battle.units[1]);
  await battle.console(`kill ${battle.units[1]!.name}`);
  await eventually(() => expect(loot.at(-1)).toMatchObject({ pending: false, items: [{ item: "belt" }] }));
  expect(battle.outcome).toEqual({ winner: 1, reason: "victory", won: true });
  const [belt] = (await fray.profile.get()).data!.inventory;
  expect((await fray.profile.equip(belt!.id)).data!.inventory).toMatchObject([{ item: "belt", worn: true }]);
  expect(await (await guest()).profile.equip(belt!.id)).toEqual({ code: "notOwned", data: null });
  expect((await fray.profile.history({ limit: 1 })).data!.battles).toMatchObject([
    { battle: battle.id, won: true },
  ]);
  expect((await fray.profile.setClass("giant")).data!.class).toBe("giant");
  expect((await fray.profile.unequip(belt!.id)).data!.inventory[0]!.worn).toBe(false);
  expect((await fray.profile.discard(belt!.id)).data!.inventory).toEqual([]);
  await battle.leave();
});

test.each([
  ["badRequest", /did you mean "yard"\? Correct/, async () => (await guest()).join({ encounter: "yerd" })],
  ["badRequest", /class "gaint"/, async () => (await guest()).queue({ encounter: "bout", class: "gaint" })],
  ["network", /not answer as a Fray server/, () => connect(`${server.url}/elsewhere`)],
  [
    "network",
    /token function failed \(no accounts\)/,
    () => connect(server.url, { token: () => Promise.reject(new Error("no accounts")) }),
  ],
  ["badRequest", /is not an address/, () => connect("localhost:2567")],
  ["badRequest", /through the queue/, async () => (await guest()).join({ encounter: "bout" })],
  ["badRequest", /no queue; join it directly/, async () => (await guest()).queue({ encounter: "yard" })],
  ["forbidden", /game masters/, async () => (await guest()).join({ encounter: "backstage" })],
  ["notFound", /Check the id or the code/, async () => (await guest()).joinByCode("ZZZZZZ")],
  ["notFound", /not a room's id/, async () => (await guest()).joinByCode("../../x")],
  ["unauthorized", /Sign in again/, () => connect(server.url, { token: "not.a.token" })],
  ["network", /cannot be reached/, async () => connect(`http://127.0.0.1:${await freePort()}`)],
])("a failure is typed as %s and says %s", async (code, message, attempt) => {
  const error = await attempt().catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(FrayError);
  expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
});

test("a web server that answers everything with its page is not taken for Fray", async () => {
  const site = createServer((_request, response) => response.end("<html>"));
  await once(site.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void site.close());
  const url = `http://127.0.0.1:${(site.address() as AddressInfo).port}`;
  for (const token of [undefined, "a.b.c"])
    await expect(connect(url, { token })).rejects.toThrow(/not answer as a Fray server/);
});

test("a client of another protocol version is told so", async () => {
  const joining = (await guest()).colyseus.joinOrCreate("battle", { protocol: PROTOCOL_VERSION + 1 });
  const error = await joining.then(() => null, toFrayError);
  expect(error).toMatchObject({ code: "protocol", retryable: false });
  expect(error!.message).toMatch(/protocol 1, not 2. Update/);
});

test("a join that times out is a network failure, which a reconnect tries again after", async () => {
  const signal = AbortSignal.timeout(0);
  await once(signal, "abort");
  const client = new Client(server.url, { fetchFn: (url, init) => fetch(url, { ...init, signal }) });
  const error = await client.joinOrCreate("battle").then(() => null, toFrayError);
  expect(error).toMatchObject({ code: "network", retryable: true });
});

test("a join says so when it is the token function that failed", async () => {
  const tokens = [await server.token("player")];
  const fray = await connect(server.url, { token: () => tokens.pop() ?? Promise.reject(new Error("down")) });
  await expect(fray.join({ encounter: "yard" })).rejects.toThrow(/^The token function failed \(down\)/);
});
