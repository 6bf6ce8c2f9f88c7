import { once } from "node:events";
import { Protocol } from "@colyseus/core";
import { decode, Reflection, type DataChange } from "@colyseus/schema";
import { expect, test } from "vitest";
import { WebSocket } from "ws";
import { decodeEvents, positionOf, type JoinOptions } from "../../../shared/wire/index.ts";
import { until, useServer } from "./support.ts";

const fray = useServer();

/** Joins with a bare socket, and keeps every frame. */
async function wiretap(roomId: string, name: string, options: JoinOptions) {
  const { token } = (await fray.client(name)).auth;
  const response = await fetch(`${fray.server.url}/matchmake/joinById/${roomId}`, {
    method: "POST",
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    body: JSON.stringify(options),
  });
  const { processId, sessionId } = (await response.json()) as Record<string, string>;
  const socket = new WebSocket(`${fray.server.url}/${processId}/${roomId}?sessionId=${sessionId}`);
  const frames: Buffer[] = [];
  socket.on("message", (frame: Buffer) => frames.push(frame));
  await once(socket, "message");
  socket.send(Uint8Array.of(Protocol.JOIN_ROOM));
  await until(() => frames.length > 1);
  return { socket, frames };
}

/** Every value that the frames assign, kept or not. A frame of any other kind fails the test. */
function decodeAll([greeting, ...frames]: Buffer[]) {
  const at = { offset: 1 };
  for (let text = 0; text < 2; text++) at.offset += greeting![at.offset]! + 1;
  const length = decode.number(greeting!, at);
  const decoder = Reflection.decode(greeting!.subarray(0, at.offset + length), at);
  const changes: DataChange[] = [];
  decoder.triggerChanges = (more) => changes.push(...more);
  for (const frame of frames) {
    expect([Protocol.ROOM_STATE, Protocol.ROOM_STATE_PATCH]).toContain(frame[0]);
    const read = { offset: 1 };
    decoder.decode(frame, read);
    expect(read.offset).toBe(frame.length);
  }
  const values = (field: string) =>
    changes.filter((change) => change.field === field).map(({ value }) => value);
  const events = values("events").flatMap((text) => decodeEvents(text as string));
  const hitBuffs = events.flatMap((event) => ("buff" in event ? [event.buff] : []));
  return { values, events, buffs: new Set([...values("buff"), ...hitBuffs]) };
}

test("no byte sent to an opponent or a spectator holds a hidden buff or a hidden unit's place", async () => {
  const rogue = await fray.create("rogue", { encounter: "skirmish", private: true, team: 1 });
  const gm = await fray.gm(rogue.id);
  const friend = await wiretap(rogue.id, "friend", { team: 1 });
  const outsiders = [
    await wiretap(rogue.id, "foe", { team: 2 }),
    await wiretap(rogue.id, "fan", { spectate: true }),
  ];
  rogue.room.send("start");
  const { id } = rogue.me;
  const index = (buff: string) => rogue.battle.pack.buffs.get(buff)!.index;

  for (const buff of ["plan", "oath", "ledger", "haste"]) await gm.console(`buff rogue ${buff} for=300s`);
  await until(() => rogue.events.some((event) => event.type === "damage"));
  await gm.console("buff rogue stealth for=300s");
  await gm.console("place rogue -17 -17");
  await gm.console("buff rogue poison");
  expect(await rogue.cast("halo")).toEqual({ code: "ok" });
  rogue.room.send("input", { y: 0.2, presses: 2 });
  await rogue.ticks(20);
  outsiders.push(await wiretap(rogue.id, "late foe", { team: 2 }));
  await rogue.ticks(5);
  for (const { socket } of [friend, ...outsiders]) socket.terminate();

  const inCorner = (values: unknown[]) => values.some((value) => (value as number) < -1000);
  for (const { frames } of outsiders) {
    const { values, events, buffs } = decodeAll(frames);
    for (const secret of ["plan", "oath", "ledger", "stealth", "poison"])
      expect(buffs).not.toContain(index(secret));
    expect(inCorner([...values("x"), ...values("y")])).toBe(false);
    expect(values("kind")).toEqual([]);
    expect(events.filter((event) => event.type === "cast")).toEqual([]);
  }
  // The same reading does find what a viewer has a right to.
  const seen = decodeAll(outsiders[0]!.frames);
  expect(seen.buffs).toContain(index("haste"));
  expect(seen.events).toContainEqual(expect.objectContaining({ type: "damage", target: id, buff: -1 }));
  const shared = decodeAll(friend.frames);
  expect(inCorner(shared.values("x"))).toBe(true);
  expect(shared.values("kind")).toEqual(["zone"]);
  expect(["plan", "poison", "oath", "ledger"].map((buff) => shared.buffs.has(index(buff)))).toEqual([
    true,
    true,
    false,
    false,
  ]);
  expect(rogue.events).toContainEqual(expect.objectContaining({ type: "damage", buff: index("oath") }));
});

test("a hidden unit that stands still appears, with its buffs, to the one enemy who comes near", async () => {
  const near = await fray.create("near", { encounter: "skirmish", private: true, team: 2 });
  const far = await fray.join(near.id, "far", { team: 2 });
  await fray.join(near.id, "rogue", { team: 1 });
  const gm = await fray.gm(near.id);
  near.room.send("start");
  await gm.console("buff rogue stealth for=300s");
  await until(() => !near.unit("rogue") && !far.unit("rogue"));

  const sightings: boolean[] = [];
  near.room.onStateChange(
    () => positionOf(near.me, near.state).x === -2 && sightings.push(!!near.unit("rogue")),
  );
  await gm.console("place near -2 0");
  await Promise.all([near.ticks(2), far.ticks(2)]);
  expect(sightings[0]).toBe(true);
  expect(near.buffs("stealth")).toHaveLength(1);
  expect(far.unit("rogue")).toBeUndefined();

  await gm.console("place near 9 0");
  await until(() => !near.unit("rogue") && near.buffs("stealth").length === 0);
});
