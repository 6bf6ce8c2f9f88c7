// What rooms/internals.ts assumes of Colyseus and ws, tried on a stock server and a stock room.
import { writeSync } from "node:fs";
import {
  defineRoom,
  defineServer,
  getMessageBytes,
  matchMaker,
  Protocol,
  Room,
  type Client,
} from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import { Client as Player } from "@colyseus/sdk";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import * as internals from "../../src/rooms/internals.ts";
import { freePort } from "../support/services.ts";
import { untested } from "../support/versions.ts";
import { until } from "./support.ts";

const port = await freePort();
const server = defineServer({
  rooms: { stock: defineRoom(class extends Room {}) },
  transport: new WebSocketTransport(),
  gracefullyShutdown: false,
  greet: false,
  selectProcessIdToCreateRoom: () => Promise.reject(new Error("matchmaking was asked to choose")),
});
await server.listen(port, "127.0.0.1");
afterAll(() => server.gracefullyShutdown(false));

async function open() {
  const { roomId } = await internals.createRoomHere("stock", {});
  return matchMaker.getLocalRoomById(roomId);
}

const enter = (room: Room) => new Player(`http://127.0.0.1:${port}`).joinById(room.roomId);

test("the installed versions are those that these tests have passed on; if the rest pass, widen TESTED_ON", () => {
  expect(untested(internals.TESTED_ON)).toEqual([]);
});

test("a join is acknowledged only after onJoin, and stays so while the client leaves", async () => {
  const room = await open();
  const seen: boolean[] = [];
  room.onJoin = room.onLeave = (client: Client) => void seen.push(internals.acknowledged(client));
  await (await enter(room)).leave();
  expect(seen).toEqual([false, true]);
});

test("diverted frames are handled only when they are read", async () => {
  const room = await open();
  const [held, heard] = [[] as [Client, Buffer][], [] as unknown[]];
  room.onMessage("say", (_client, text) => heard.push(text));
  const read = internals.divertFrames(room, (client, frame) =>
    frame[0] === Protocol.ROOM_DATA ? held.push([client, frame]) : read(client, frame),
  );
  (await enter(room)).send("say", "hello");
  await until(() => held.length > 0);
  expect(heard).toEqual([]);
  read(...held[0]!);
  expect(heard).toEqual(["hello"]);
});

test("a socket has a stream and a file descriptor that reach its client, and a closed one has no descriptor", async () => {
  const room = await open();
  const player = await enter(room);
  const stream = internals.streamOf(room.clients[0]!.ref)!;
  const heard = new Promise((resolve) => player.onMessage("say", resolve));
  const message = getMessageBytes.raw(Protocol.ROOM_DATA, "say", "hello");
  writeSync(internals.descriptorOf(stream), Buffer.from([0x82, message.length, ...message]));
  expect(await heard).toBe("hello");
  stream.destroy();
  expect([stream.writable, internals.descriptorOf(stream)]).toEqual([false, -1]);
});

test("disposal is heard even while the room cannot be unlisted", async () => {
  const room = await open();
  let unlist = () => {};
  const stuck = new Promise<boolean>((resolve) => (unlist = () => resolve(true)));
  const remove = vi.spyOn(matchMaker.driver, "remove").mockReturnValue(stuck);
  onTestFinished(() => remove.mockRestore());
  const heard: string[] = [];
  room.onDispose = () => void heard.push("onDispose");
  internals.onceDisposing(room, () => heard.push("disposing"));
  const closed = room.disconnect();
  expect(heard).toEqual(["disposing"]);
  unlist();
  await closed;
});

test("a room's listing is what matchmaking has, and a room that disowns it closes without removing its id", async () => {
  const room = await open();
  await enter(room);
  expect(internals.listingOf(room)).toEqual(await matchMaker.getRoomById(room.roomId));
  const remove = vi.spyOn(matchMaker.driver, "remove");
  onTestFinished(() => remove.mockRestore());
  internals.disownListing(room);
  await room.disconnect();
  expect(remove).not.toHaveBeenCalledWith(room.roomId);
  expect(matchMaker.getLocalRoomById(room.roomId)).toBeUndefined();
});

test("the Redis driver reads through its client, and tries again after a read that failed", async () => {
  const driver = new RedisDriver({ lazyConnect: true });
  internals.forgetFailedReads(driver);
  vi.spyOn(internals.redisOf(driver), "hgetall")
    .mockRejectedValueOnce(new Error("down"))
    .mockResolvedValue({ a: '{"roomId":"a"}' });
  await expect(driver.query({})).rejects.toThrow("down");
  expect(await driver.query({})).toMatchObject([{ roomId: "a" }]);
});
