import { once } from "node:events";
import { expect, test } from "vitest";
import { WebSocket } from "ws";
import { CLOSE_CODES, stateChecksum } from "../../../shared/wire/index.ts";
import { roomOf, until, useServer, type Peer } from "./support.ts";

const fray = useServer({ joinTimeout: "2s" });

const text = (word: string) => [0xa0 + word.length, ...Buffer.from(word)];
const sendRaw = (peer: Peer, bytes: number[]) => peer.room.connection.send(Uint8Array.from(bytes));
const dropped = (reason: string) => fray.logged("client dropped").filter((line) => line.reason === reason);

async function pair() {
  const good = await fray.create("good");
  return [good, await fray.join(good.id, "bad")] as const;
}

async function expectUnharmed(peer: Peer) {
  await peer.ticks(2);
  expect(await peer.cast("sting", peer.me.id)).toEqual({ code: "ok" });
}

test.each<[string, (peer: Peer) => void]>([
  ["an unknown type", (peer) => peer.room.send("dance")],
  ["a type of 120 letters", (peer) => peer.room.send("x".repeat(120))],
  ["a type of __proto__", (peer) => peer.room.send("__proto__", {})],
  ["a type of constructor", (peer) => peer.room.send("constructor", {})],
  ["bytes of an unknown type", (peer) => peer.room.sendBytes("y".repeat(120), new Uint8Array(3))],
  ["an input that is not an object", (peer) => peer.room.send("input", "left")],
  ["a huge stick", (peer) => peer.room.send("input", { x: 1e308 })],
  ["a huge stick in a list", (peer) => peer.room.send("input", [1, 0, 0, 1e308, 0, 0, 0])],
  ["a stick of NaN", (peer) => peer.room.send("input", { x: NaN })],
  ["an infinite tick", (peer) => peer.room.send("input", { tick: Infinity })],
  ["an oversized message", (peer) => peer.room.send("input", { pad: "x".repeat(5000) })],
  ["a frame cut off in its payload", (peer) => sendRaw(peer, [13, ...text("input"), 0x83, 0xa1])],
  ["a frame cut off in its type", (peer) => sendRaw(peer, [13, 0xdb, 0xff, 0xff])],
  ["a frame with nothing but its code", (peer) => sendRaw(peer, [13])],
])("%s drops its sender and nobody else", async (_name, send) => {
  const [good, bad] = await pair();
  const { x } = bad.battle.named("bad")!.body;
  send(bad);
  await until(() => bad.closedWith !== undefined);
  await expectUnharmed(good);
  expect(good.battle.named("bad")!.body.x).toBe(x);
});

test("a client that was dropped for a fault cannot reconnect", async () => {
  const [, bad] = await pair();
  bad.room.send("dance");
  await until(() => bad.closedWith !== undefined);
  expect(bad.closedWith).toBe(CLOSE_CODES.badMessage);
  const outcome = await bad.client.reconnect(bad.room.reconnectionToken).then(() => "back", String);
  expect(outcome).toMatch(/invalid or expired/);
});

test("no first bytes of a frame can hurt the room", async () => {
  const [good, bad] = await pair();
  // Colyseus's input frames, claiming twenty million entries; then every other code that needs no payload.
  for (const code of [19, 20]) sendRaw(bad, [code, 0, 0, 0xce, 0x00, 0x2d, 0x31, 0x01, 0, 0]);
  for (const bytes of [[], [10], [21], [21, 0xcb], [21, 1, 0xd9], [255, 255]]) sendRaw(bad, bytes);
  await expectUnharmed(bad);
  await expectUnharmed(good);
});

test("a malformed request is rejected, and its sender stays", async () => {
  const ann = await fray.create("ann");
  await expect(ann.room.request("cast", { skill: "sting", x: NaN })).rejects.toMatchObject({
    reason: "badMessage",
  });
  await expectUnharmed(ann);
});

test("the queue drops the sender of a message, and lives on", async () => {
  const [first, second] = [await fray.client(), await fray.client()];
  const bad = await fray.enter(first, first.joinOrCreate("queue", { encounter: "skirmish" }));
  const good = await fray.enter(second, second.joinOrCreate("queue", { encounter: "skirmish" }));
  bad.room.send("x".repeat(120));
  await until(() => bad.closedWith !== undefined && good.messages.length === 2);
  expect(bad.closedWith).toBe(CLOSE_CODES.badMessage);
  expect(good.received("waiting").at(-1)).toEqual({ players: 1, needed: 4 });
});

test("a flood drops its sender, and steady play never does", async () => {
  const [good, bad] = await pair();
  for (let sent = 0; sent < 2000; sent++) bad.room.send("input", { x: 1 });
  await until(() => bad.closedWith !== undefined);
  expect(dropped("flooding")).toHaveLength(1);
  for (let round = 0; round < 14; round++) {
    for (let sent = 0; sent < 10; sent++) good.room.send("input", {});
    await good.ticks(5);
  }
  await expectUnharmed(good);
});

/** Connects to a reserved seat with no client library, so that it can misbehave. */
async function bareSocket(roomId: string) {
  const { processId, sessionId } = await fray.reserve(`joinById/${roomId}`);
  const socket = new WebSocket(`${fray.server.url}/${processId}/${roomId}?sessionId=${sessionId}`);
  await once(socket, "message");
  return { socket, client: roomOf(roomId).clients.get(sessionId)! };
}

test("a client that never acknowledges its join is dropped, and loses its seat", async () => {
  const good = await fray.create("good");
  const { socket } = await bareSocket(good.id);
  await once(socket, "close");
  expect(dropped("joinTimeout")).toHaveLength(1);
  await until(() => good.state.seats.filter((seat) => seat.name !== "").length === 1);
  await expectUnharmed(good);
});

test("a client that stops reading is dropped once its queue passes the cap", async () => {
  const good = await fray.create("good");
  const { socket, client } = await bareSocket(good.id);
  socket.send(Uint8Array.of(10));
  await once(socket, "message");
  socket.pause();
  // A battle would take minutes to fill the kernel's buffers.
  client.raw(new Uint8Array(32 * 1024 * 1024));
  await until(() => dropped("notReading").length > 0);
  socket.terminate();
  await expectUnharmed(good);
});

test("patches that wait in a slow client's queue are not overwritten by later ones", async () => {
  const ann = await fray.create("ann");
  const gm = await fray.gm(ann.id);
  const { wire } = ann;
  wire.cork();
  for (const buff of ["poison", "ledger", "plan"]) {
    await gm.console(`buff boss ${buff} for=300s`);
    await gm.ticks(1);
  }
  await gm.console("end");
  await until(() => gm.state.phase === "ended");
  wire.uncork();
  await until(() => ann.state.phase === "ended");
  expect(ann.events).toEqual(gm.events);
  expect(ann.events).toContainEqual(expect.objectContaining({ type: "buffRemoved", reason: "battleEnd" }));
  expect(stateChecksum(ann.state)).toBe(stateChecksum(gm.state));
});
