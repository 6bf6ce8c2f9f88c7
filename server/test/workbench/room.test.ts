import type { Room } from "@colyseus/sdk";
import { afterAll, expect, test } from "vitest";
import { connect, type FrayClient } from "../../../client-sdk/src/index.ts";
import { type Draft, WORKBENCH_API, WORKBENCH_ROOM } from "../../../shared/workbench.ts";
import { GROUND_LIMITS } from "../../src/workbench/room.ts";
import { UPLOAD_LIMITS } from "../../src/workbench/routes.ts";
import { startTestServer } from "../support/server.ts";

const server = await startTestServer();
afterAll(() => server.stop());

const designer = async (id: string) => connect(server.url, { token: await server.token("gm", id) });
const send = (fray: FrayClient, roomId: string, draft: Draft) =>
  fray.http("PUT", `${WORKBENCH_API}/grounds/${roomId}/draft`, draft);
// A ground's thread gives way to all other work, so it gets as long as its page gives it.
const ask = async (room: Room, name: string, asked: object) =>
  JSON.parse(await room.request(name, asked, { timeout: 60_000 }));
const DRAFT = { files: [{ name: "mine.yaml", text: "buffs: { mine: { duration: 1s } }" }] };

test("a player gets neither a ground nor the pack's files", async () => {
  const player = await connect(server.url, { storage: null });
  await expect(player.colyseus.create(WORKBENCH_ROOM)).rejects.toThrow("forbidden");
  await expect(player.http("GET", `${WORKBENCH_API}/files`)).rejects.toMatchObject({ code: "forbidden" });
});

test("a draft reaches its designer's ground and nothing else", async () => {
  const [ann, ben] = [await designer("ann"), await designer("ben")];
  const hers = await ann.colyseus.create(WORKBENCH_ROOM, { owner: "ben" });
  const his = await ben.colyseus.joinOrCreate(WORKBENCH_ROOM);
  expect(his.roomId).not.toBe(hers.roomId);
  await expect(ben.colyseus.joinById(hers.roomId)).rejects.toThrow("locked");
  await expect(send(ben, hers.roomId, DRAFT)).rejects.toMatchObject({ code: "notFound" });

  await ask(hers, "look", {});
  const before = await ann.http("GET", `${WORKBENCH_API}/files`);
  expect(await send(ann, hers.roomId, DRAFT)).toMatchObject({ value: { applied: true } });
  const line = { line: "buff dummy mine" };
  expect(await ask(hers, "line", line)).toMatchObject({ value: { code: "ok" } });
  expect(await ask(his, "line", line)).toMatchObject({ value: { code: "unknown" } });
  expect((await ann.catalog()).buffs.map(({ id }) => id)).not.toContain("mine");
  expect(await ann.http("GET", `${WORKBENCH_API}/files`)).toEqual(before);
  await Promise.all([hers.leave(), his.leave()]);
});

test("what is malformed, missing or too large is refused, and the ground goes on", async () => {
  const cat = await designer("cat");
  const room = await cat.colyseus.create(WORKBENCH_ROOM);
  await expect(room.request("pace", { speed: 1e9 })).rejects.toThrow(/badMessage|rejected/);
  expect(await ask(room, "replay", { id: "none" })).toEqual({
    error: expect.stringContaining("No replay"),
  });
  expect(await ask(room, "reset", { encounter: "dragon-liar" })).toEqual({
    error: expect.stringContaining("dragon-lair"),
  });
  await expect(send(cat, room.roomId, { files: [{ name: "code.ts", text: "" }] })).rejects.toThrow(".yaml");
  const huge = { files: [{ name: "huge.yaml", text: "#".repeat(UPLOAD_LIMITS.bytes) }] };
  await expect(send(cat, room.roomId, huge)).rejects.toThrow(/large/);
  expect(await ask(room, "look", {})).toMatchObject({
    value: { units: [{ name: "caster" }, { name: "dummy" }] },
  });
  await room.leave();
});

test("one designer's grounds are limited, and closing one makes room", async () => {
  const dan = await designer("dan");
  const rooms = [];
  while (rooms.length < GROUND_LIMITS.perDesigner) rooms.push(await dan.colyseus.create(WORKBENCH_ROOM));
  await expect(dan.colyseus.create(WORKBENCH_ROOM)).rejects.toThrow("tooManyRooms");
  await rooms.pop()!.leave();
  await expect
    .poll(async () => rooms.push(await dan.colyseus.create(WORKBENCH_ROOM)), { timeout: 30_000 })
    .toBe(GROUND_LIMITS.perDesigner);
  await Promise.all(rooms.map((room) => room.leave()));
});

test("a catalog larger than a client may have waiting arrives whole", async () => {
  const eve = await designer("eve");
  const room = await eve.colyseus.create(WORKBENCH_ROOM);
  await ask(room, "look", {});
  const description = "x".repeat(200);
  const buffs = Object.fromEntries(Array.from({ length: 3000 }, (_, n) => [`b${n}`, { description }]));
  await send(eve, room.roomId, { files: [{ name: "many.json", text: JSON.stringify({ buffs }) }] });
  expect((await ask(room, "catalog", {})).value.buffs.at(-1)).toMatchObject({ id: "b2999", description });
  await room.leave();
});
