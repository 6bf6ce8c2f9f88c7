// What a player, or an outage, can make a node spend.
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import Libsql from "libsql";
import { expect, onTestFinished, test, vi } from "vitest";
import type { Catalog } from "../../../shared/wire/index.ts";
import { runAtOnce, stringifyInSlices } from "../../src/content/index.ts";
import { decodeReplay, verifyReplay } from "../../src/replay/index.ts";
import { encodedCatalog } from "../../src/rooms/sync/encoded-catalog.ts";
import { catalogOf, ROOM_LIMITS, scheduler } from "../../src/rooms/index.ts";
import { packFromYaml } from "../support/packs.ts";
import { roomOf, until, useServer } from "./support.ts";

const QUEUED_BYTES = 1024;
const fray = useServer({ maxQueuedBytes: QUEUED_BYTES });

test("a catalog that is larger than the queue's limit reaches a slow reader", async () => {
  const ann = await fray.create("ann", { encounter: "duel", private: true });
  const { wire, socket } = ann;
  wire.cork();
  const asked = ann.room.request("catalog") as Promise<Catalog>;
  await until(() => socket.bufferedAmount > QUEUED_BYTES);
  // At the rate of the room's inspections, so that two of those have passed.
  const inspected = vi.fn<() => void>();
  onTestFinished(scheduler.add(4, inspected));
  await until(() => inspected.mock.calls.length > 2);
  expect(fray.logged("client dropped")).toEqual([]);
  wire.uncork();
  expect(await asked).toEqual(catalogOf(roomOf(ann.id).live.loaded));
});

test("a large pack's catalog is encoded once, with turns for others in between", async () => {
  const buffs = Array.from({ length: 200 }, (_, index) => `b${index}: { name: "\\"${index}" }`);
  const loaded = await packFromYaml(`buffs: { ${buffs.join(", ")} }`);
  // A clock by which each definition takes a millisecond.
  let now = performance.now();
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now++);
  onTestFinished(() => clock.mockRestore());
  let turns = 0;
  let next = setImmediate(function count() {
    turns++;
    next = setImmediate(count);
  });
  const encoded = await encodedCatalog(loaded).finally(() => clearImmediate(next));
  expect(turns).toBeGreaterThan(50);
  expect(encoded.json.toString()).toBe(JSON.stringify(catalogOf(loaded)));
  expect(await encodedCatalog(loaded)).toBe(encoded);
});

test("JSON that is written in slices is the JSON that is written at once", () => {
  const data = { a: [1, undefined, { b: [] }], c: { 'd"': null, e: undefined, 7: {} }, f: undefined, g: "" };
  expect(runAtOnce(stringifyInSlices(data))).toBe(JSON.stringify(data));
});

test("a refused cast adds only a few bytes to the journal, and replays", async () => {
  const ann = await fray.create("ann");
  const { live } = roomOf(ann.id);
  const casts = 100;
  const aim = (n: number) => ({ skill: "sting", target: 9999, x: Math.sqrt(n), y: -Math.PI * n });
  const replies = await Promise.all(
    Array.from({ length: casts }, (_, n) => ann.room.request("cast", aim(n))),
  );
  expect(replies).toEqual(Array(casts).fill({ code: "badTarget" }));
  await ann.cast("smite", ann.unit("boss")!.id);
  await until(() => ann.received("reward").length === 2);

  const headers = { authorization: `Bearer ${await fray.server.token("gm")}` };
  const file = await (await fetch(`${fray.server.url}/replays/${live.id}`, { headers })).arrayBuffer();
  const replay = decodeReplay(new Uint8Array(file));
  expect(replay.commands).toBeGreaterThan(casts);
  expect(replay.journal.length - 2 * replay.ticks).toBeLessThan(casts * 16 + 400);
  expect(verifyReplay(replay, live.loaded.plugins).status).toBe("match");
});

test("a player who keeps reconnecting is sent back to matchmaking, and keeps their seat", async () => {
  const host = await fray.create("host");
  let ann = await fray.join(host.id, "ann");
  const { client, me } = ann;
  const { id } = me;
  const reconnect = async () => {
    ann.socket.terminate();
    await until(() => ann.closedWith !== undefined && !roomOf(host.id).clients.get(ann.room.sessionId));
    ann = await fray.enter(client, client.reconnect(ann.room.reconnectionToken));
  };
  for (let times = 0; times < ROOM_LIMITS.reconnectsPerMinute; times++) await reconnect();
  await expect(reconnect()).rejects.toThrow(/invalid or expired/);
  expect((await fray.enter(client, client.joinById(host.id))).me.id).toBe(id);
});

test("a closed room is not kept in memory while its result waits for the store", async () => {
  const ann = await fray.create("ann");
  const battle = new WeakRef(ann.battle);
  const other = new Libsql(join(fray.server.data, "fray.db"));
  other.exec("pragma busy_timeout = 30000; begin immediate");
  onTestFinished(() => {
    other.exec("rollback");
    other.close();
  });
  await ann.cast("smite", ann.unit("boss")!.id);
  await until(() => ann.received("reward").length > 0);
  await ann.leave();

  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc") as () => void;
  await vi.waitUntil(
    () => {
      collect();
      return battle.deref() === undefined;
    },
    { timeout: 30_000, interval: 200 },
  );
  expect(ann.received("reward")).toMatchObject([{ status: "pending" }]);
});
