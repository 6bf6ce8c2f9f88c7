// What src/internals.ts assumes of Colyseus's SDK, tried on its stock rooms.
import { expect, test } from "vitest";
import { roomOf, until, useServer } from "../../../server/test/rooms/support.ts";
import { untested } from "../../../server/test/support/versions.ts";
import type { DelayLine } from "../../src/delay-line.ts";
import { cut, delay, onChanges, secretOf, TESTED_ON } from "../../src/internals.ts";

const fray = useServer();
const create = () => fray.create("ann", { encounter: "skirmish", private: true });

test("the installed version is one that these tests have passed on; if the rest pass, widen TESTED_ON", () => {
  expect(untested(TESTED_ON)).toEqual([]);
});

test("the secret of a reconnection token is what the node knows", async () => {
  const { room, id } = await create();
  expect(secretOf(room)).toBe(roomOf(id).clients[0]!.reconnectionToken);
});

test("a patch's changes are told before its listeners hear of it", async () => {
  const { room } = await create();
  const heard: unknown[] = [];
  onChanges(room, (changes) => heard.push(changes.some(({ field }) => field === "phase")));
  room.onStateChange(({ phase }) => heard.push(phase));
  room.send("start");
  await until(() => heard.includes("running"));
  expect(heard[heard.indexOf("running") - 1]).toBe(true);
});

test("a connection that is cut closes without a word to the server", async () => {
  const peer = await create();
  cut(peer.room.connection);
  await until(() => peer.closedWith !== undefined);
  expect(peer.closedWith).toBe(1006);
});

test("what is sent, and the news of a close, wait in their lines", async () => {
  const peer = await create();
  const [up, down] = [[] as (() => void)[], [] as (() => void)[]];
  delay(peer.room.connection, up as unknown as DelayLine, down as unknown as DelayLine);
  const replies = Promise.all([peer.room.request("catalog"), peer.room.request("cast", { skill: "none" })]);
  expect(up).toHaveLength(2);
  for (const send of up) send();
  expect(await replies).toMatchObject([{ protocol: 1 }, { code: expect.any(String) }]);

  peer.socket.terminate();
  await until(() => down.length > 0);
  expect(peer.closedWith).toBeUndefined();
  down[0]!();
  expect(peer.closedWith).toBe(1006);
});
