import { expect, test } from "vitest";
import {
  CLOSE_CODES,
  positionOf,
  stateChecksum,
  type Catalog,
  type ChecksumMessage,
  type RewardMessage,
} from "../../../shared/wire/index.ts";
import { LIMITS, spawn, applyBuff } from "../../src/engine/index.ts";
import { until, useServer } from "./support.ts";

const fray = useServer({ logLevel: "debug", linger: "1s" });

test("two clients and a late third see a buff's stacks, end and source", async () => {
  const ann = await fray.create("ann");
  const bob = await fray.join(ann.id, "bob");
  const boss = ann.unit("boss")!.id;
  for (const peer of [ann, ann, bob]) {
    expect(await peer.cast("sting", boss)).toEqual({ code: "ok" });
    await peer.ticks(1);
  }
  const [applied] = ann.battle.unit(boss)!.buffs;
  const late = await fray.join(ann.id, "late");
  for (const peer of [ann, bob, late]) {
    await peer.ticks(1);
    expect(peer.buffs("poison").map((buff) => buff.toJSON())).toMatchObject([
      { owner: boss, source: bob.me.id, stacks: 3, endsAt: applied!.endsAt, duration: 60 * 30 },
    ]);
  }
  await until(() => late.events.length > 0);
  expect(late.events[0]).toMatchObject({ type: "damage", target: boss, amount: 3, periodic: true });
});

test("two rooms' bosses share no state", async () => {
  const [ann, bob] = await Promise.all([fray.create("ann"), fray.create("bob")]);
  await ann.cast("sting", ann.unit("boss")!.id);
  await until(() => ann.unit("boss")!.hp < 100_000);
  await bob.ticks(1);
  expect(bob.unit("boss")!.hp).toBe(100_000);
  expect(bob.buffs("poison")).toEqual([]);
  expect(bob.state.battle).not.toBe(ann.state.battle);
});

test("an input waits for its tick, and is acknowledged with it", async () => {
  const ann = await fray.create("ann");
  const start = positionOf(ann.me, ann.state).x;
  const tick = ann.battle.tick + 25;
  ann.room.send("input", { seq: 7, tick, x: -1 });
  ann.room.send("input", { seq: 8, tick: tick + 3, x: 0 });
  await until(() => ann.seat.ack === 8);
  await ann.ticks(1);
  expect(ann.seat.ackTick).toBe(tick + 3);
  expect(positionOf(ann.me, ann.state).x).toBeCloseTo(start - 0.5, 1);
});

test("sending inputs ten times as fast gains no speed and no hit", async () => {
  const calm = await fray.create("calm");
  const eager = await fray.join(calm.id, "eager");
  const tick = calm.battle.tick + 25;
  const send = (peer: typeof calm, times: number, input: object) => {
    for (let sent = 0; sent < times; sent++) peer.room.send("input", input);
  };
  for (const [peer, times] of [[calm, 1] as const, [eager, 10] as const]) {
    send(peer, times, { seq: 1, tick, presses: 1, y: 1 });
    send(peer, times, { seq: 2, tick: tick + 4 });
  }
  await until(() => calm.seat.ack === 2 && eager.seat.ack === 2);
  await calm.ticks(20);
  const hits = (id: number) => calm.events.filter((event) => event.type === "damage" && event.source === id);
  expect(hits(eager.me.id)).toHaveLength(1);
  expect(hits(calm.me.id)).toHaveLength(1);
  expect(calm.me.y).toBeGreaterThan(0);
  expect(calm.unit("eager")!.y).toBe(calm.me.y);
});

test("a seat casts once a tick, only its own skills, and a spectator not at all", async () => {
  const ann = await fray.create("ann", { class: "scout" });
  const watcher = await fray.join(ann.id, "watcher", { spectate: true });
  const boss = ann.unit("boss")!.id;
  const from = ann.battle.tick;
  const replies = await Promise.all(Array.from({ length: 50 }, () => ann.cast("sting", boss)));
  const accepted = replies.filter(({ code }) => code === "ok").length;
  expect(accepted).toBeGreaterThan(0);
  expect(accepted).toBeLessThanOrEqual(ann.battle.tick - from + 1);
  expect(await ann.cast("bolt", boss)).toEqual({ code: "unknown" });
  expect(await watcher.cast("sting", boss)).toEqual({ code: "noSeat" });
});

test("only staff may use the console, and each line is audited", async () => {
  const ann = await fray.create("ann");
  const gm = await fray.gm(ann.id);
  for (const line of ["kill boss", "end"])
    await expect(ann.console(line)).rejects.toMatchObject({ reason: "forbidden" });
  await gm.console("buff boss haste");
  await until(() => ann.buffs("haste").length === 1);
  expect(fray.logged("console")).toMatchObject([
    { audit: true, role: "player", line: "kill boss", code: "forbidden" },
    { audit: true, role: "gm", line: "buff boss haste", code: "ok", battle: ann.state.battle },
  ]);
});

test("a buff's life is logged at debug level, and its removal reaches clients with the reason", async () => {
  const ann = await fray.create("ann");
  const gm = await fray.gm(ann.id);
  await ann.cast("sting", ann.unit("boss")!.id);
  await until(() => ann.events.some((event) => event.type === "damage"));
  const { id } = ann.buffs("poison")[0]!;
  await gm.console("dispel boss debuff");
  await until(() => ann.buffs("poison").length === 0);
  expect(ann.events.at(-1)).toEqual({ type: "buffRemoved", id, reason: "dispelled" });
  const line = { instance: id, config: "poison", stacks: 1, source: ann.me.id, owner: ann.unit("boss")!.id };
  const first = (what: string) => fray.logged(what).find(({ battle }) => battle === ann.state.battle);
  expect(first("buff added")).toMatchObject({ ...line, remaining: 60 });
  expect(first("buff ticked")).toMatchObject({ ...line, remaining: 59.5 });
  expect(first("buff removed")).toMatchObject({ ...line, reason: "dispelled" });
});

test("a win announces loot as pending, then as committed, and then the room closes", async () => {
  const ann = await fray.create("ann");
  await ann.cast("smite", ann.unit("boss")!.id);
  await until(() => ann.closedWith !== undefined);
  const loot = [{ item: "sword", quality: expect.any(Number) }];
  expect(ann.received<RewardMessage>("reward")).toEqual([
    { status: "pending", won: true, loot, rematch: expect.any(String) },
    { status: "committed", won: true, loot, rematch: expect.any(String) },
  ]);
  expect(ann.state).toMatchObject({ phase: "ended", outcome: "victory", winner: 1 });
  expect(ann.closedWith).toBe(CLOSE_CODES.ended);
});

test("a throw ends its own battle, with a logged error and a replay, and no other", async () => {
  const [ann, bob] = await Promise.all([fray.create("ann"), fray.create("bob")]);
  const gm = await fray.gm(ann.id);
  const { battle } = ann.state;
  await gm.console("buff boss bomb");
  await until(() => ann.closedWith !== undefined);
  expect(ann.closedWith).toBe(CLOSE_CODES.failed);
  expect(fray.logged("battle failed")).toMatchObject([{ battle, err: { message: "the plug-in broke" } }]);
  const headers = { authorization: `Bearer ${await fray.server.token("gm")}` };
  await until(async () => (await fetch(`${fray.server.url}/replays/${battle}`, { headers })).ok);
  await bob.ticks(3);
  expect(await bob.cast("sting", bob.unit("boss")!.id)).toEqual({ code: "ok" });
});

test("a late join at the unit limit gets all that is public, and its own secrets alone", async () => {
  const ann = await fray.create("ann");
  const bob = await fray.join(ann.id, "bob");
  const { battle } = ann;
  const buff = (id: string) => battle.pack.buffs.get(id)!;
  while (battle.units.length < LIMITS.units) {
    const unit = spawn(battle, { template: battle.pack.units.get("ogre")!, team: 2 })!;
    applyBuff(unit, buff("ward"), { source: unit, duration: 9000 });
  }
  const gm = await fray.gm(ann.id);
  for (const name of ["ann", "bob"]) await gm.console(`buff ${name} oath for=300s`);
  await bob.ticks(1);

  const back = await fray.enter(bob.client, bob.client.joinById(ann.id));
  expect(back.state.units.size).toBe(LIMITS.units);
  expect(back.buffs("ward")).toHaveLength(LIMITS.units - 9);
  expect(back.buffs("oath").map(({ owner }) => owner)).toEqual([back.me.id]);
});

test("the checksum agrees with a client's state, and not with one that has drifted", async () => {
  const ann = await fray.create("ann");
  await (await fray.gm(ann.id)).console("buff ann oath");
  const compare = () =>
    new Promise<boolean>((resolve) => {
      const asking = setInterval(() => ann.room.send("checksum"), 100);
      const stop = ann.room.onMessage("checksum", ({ tick, checksum }: ChecksumMessage) => {
        clearInterval(asking);
        stop();
        resolve(tick === ann.state.tick && checksum === stateChecksum(ann.state));
      });
    });
  expect(await compare()).toBe(true);
  ann.unit("boss")!.hp--;
  expect(await compare()).toBe(false);
});

test("the catalog comes over the socket a few times, and over HTTP with the pack's hash as its tag", async () => {
  const ann = await fray.create("ann");
  const ask = () => ann.room.request("catalog") as Promise<Catalog>;
  const [catalog] = await Promise.all([ask(), ask(), ask()]);
  await expect(ask()).rejects.toMatchObject({ reason: "rateLimited" });
  expect(catalog.hash).toBe(ann.state.pack);
  expect(catalog.units[ann.me.template]!.id).toBe("hero");

  const headers = { authorization: `Bearer ${ann.client.auth.token}`, "cache-control": "max-age=0" };
  const fresh = await fetch(`${fray.server.url}/catalog`, { headers });
  expect(await fresh.json()).toEqual(JSON.parse(JSON.stringify(catalog)));
  const again = { headers: { ...headers, "if-none-match": fresh.headers.get("etag")! } };
  expect((await fetch(`${fray.server.url}/catalog`, again)).status).toBe(304);
});
