import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { startTestServer, type TestServer } from "../../../server/test/support/server.ts";
import { connect, type BattleClient } from "../../src/index.ts";
import { collect, eventually, SDK_PACK } from "../support/play.ts";

let server: TestServer;
let ann: BattleClient;
/** A game master. */
let bob: BattleClient;

beforeAll(async () => {
  server = await startTestServer({ pack: SDK_PACK });
});

beforeEach(async () => {
  ann = await (await connect(server.url, { name: "ann" })).create({ encounter: "yard" });
  bob = await (
    await connect(server.url, { token: await server.server.signToken({ role: "gm", name: "bob" }) })
  ).joinById(ann.roomId);
  while (!ann.seats.every((seat) => seat.present)) await ann.next("tick");
});

afterEach(() => Promise.all([ann.leave(), bob.leave()]));
afterAll(() => server.stop());

/** Runs a console line, and waits until ann has seen the tick after it. */
async function gm(line: string) {
  expect((await bob.console(line)).code).toBe("ok");
  const tick = await bob.next("tick");
  await eventually(() => expect(ann.tick).toBeGreaterThanOrEqual(tick));
}

test("both players and a late spectator see a buff's stacks, remaining time and source", async () => {
  for (let stack = 0; stack < 3; stack++) {
    expect(await ann.cast("envenom", bob.me!.id)).toBe("ok");
    await ann.next("tick");
  }
  const late = await (await connect(server.url)).spectate(ann.roomId);
  expect(late.me).toBeNull();
  for (const battle of [ann, bob, late]) {
    await eventually(() => expect(battle.unit(bob.me!.id)!.buffs[0]?.stacks).toBe(3));
    const buff = battle.unit(bob.me!.id)!.buffs[0]!;
    expect(buff.info).toMatchObject({ id: "venom", name: "Venom", icon: "☠" });
    expect([buff.source?.name, buff.skill?.id, buff.duration]).toEqual(["ann", "envenom", 600]);
    expect(buff.endsAt).toBe(ann.unit(bob.me!.id)!.buffs[0]!.endsAt);
    expect(buff.remaining + battle.time).toBeCloseTo(buff.endsAt / 30, 0);
  }
  await late.leave();
});

test("buffChanged tells of each addition, restack, refresh and removal, with the reason", async () => {
  const changes: string[] = [];
  ann.on("buffChanged", ({ buff, change, reason }) =>
    changes.push(`${buff.info.id} ${change} ${reason ?? buff.stacks}`),
  );
  for (const line of ["buff ann venom", "buff ann venom stacks=4", "buff ann venom", "dispel ann debuff"])
    await gm(line);
  await gm("buff ann flicker");
  await eventually(() => expect(changes).toHaveLength(6));
  expect(changes).toEqual([
    "venom added 1",
    "venom restacked 5",
    "venom refreshed 5",
    "venom removed dispelled",
    "flicker added 1",
    "flicker removed expired",
  ]);
  expect(ann.me!.buffs).toEqual([]);
});

test("a permanent buff never runs out", async () => {
  await gm("buff ann blessing");
  const { remaining, duration, endsAt } = ann.me!.buffs[0]!;
  expect([remaining, duration, endsAt]).toEqual([Infinity, Infinity, Infinity]);
});

test("combat events come once each and in order, equal ones too", async () => {
  const events = collect(ann, "combat");
  const amounts = [5, 5, 5, 1, 2, 3];
  for (const amount of amounts) await gm(`damage ann ${amount} from=bob`);
  await bob.console("kill ann from=bob");
  await eventually(() => expect(ann.outcome).toEqual({ winner: 2, reason: "victory", won: false }));
  expect(events.map((event) => (event.type === "damage" ? event.amount : event.type))).toEqual([
    ...amounts,
    "death",
  ]);
  expect(events.every(({ source, target }) => source?.name === "bob" && target === ann.me)).toBe(true);
});

test("a cast answers with its code, and its cooldown counts down", async () => {
  expect(ann.skills.map(({ info }) => info.id)).toEqual(["envenom", "smite", "shove", "meteor"]);
  expect(await ann.cast("smite", ann.unit(bob.me!.id))).toBe("ok");
  await eventually(() => expect(ann.skills[1]).toMatchObject({ ready: false, charges: 0 }));
  expect(ann.skills[1]!.remaining).toBeGreaterThan(540);
  expect(await ann.cast("smite", bob.me!.id)).toBe("cooldown");
  await ann.next("tick");
  expect(await ann.cast("nonsense")).toBe("unknown");
});

test("a cast on the ground makes an area there", async () => {
  expect(await ann.cast("meteor", { x: 3, y: -4 })).toBe("ok");
  await eventually(() => expect(bob.areas).toHaveLength(1));
  const { kind, x, y, reach, source, skill } = bob.areas[0]!;
  expect([kind, x, y, reach, source?.name, skill?.id]).toEqual(["telegraph", 3, -4, 3, "ann", "meteor"]);
  await bob.next("tick");
  expect(await bob.cast("meteor", bob.areas[0])).toBe("ok");
  await eventually(() => expect(ann.areas[1]).toMatchObject({ x: 3, y: -4 }));
});

test("a held button stays down until it is let go", async () => {
  const clipSeen = () => (bob.update(), bob.unit(ann.me!.id)!.clip);
  ann.hold("guard");
  await eventually(() => expect(clipSeen()).toBe("guard"));
  ann.hold("guard", false);
  await eventually(() => expect(clipSeen()).toBe("idle"));
  expect(() => ann.press("atack")).toThrow(/no button "atack"; expected one of attack/);
});

test("input is sent on change, however often it is set", async () => {
  const acknowledged = collect(ann, "acknowledged");
  for (let frame = 0; frame < 10; frame++) {
    for (let call = 0; call < 1000; call++) ann.move(0, 1);
    await ann.next("tick");
  }
  await eventually(() => expect(acknowledged).toHaveLength(1));
  expect(ann.state.seats[0]!.ack).toBe(1);
});

test("a unit that hides leaves its enemy's sight, and stays the same object for its owner", async () => {
  const { me } = bob;
  const removed = collect(ann, "unitRemoved");
  await gm("buff bob stealth");
  expect([ann.unit(me!.id), removed.map(({ name }) => name)]).toEqual([null, ["bob"]]);
  expect([bob.me === me, me!.hidden, me!.buffs.length]).toEqual([true, true, 1]);
  await gm("unbuff bob stealth");
  expect(ann.unit(me!.id)?.hidden).toBe(false);
});

test("the console is refused to a player", async () => {
  await expect(ann.console("kill bob")).rejects.toMatchObject({
    name: "FrayError",
    code: "forbidden",
    message: expect.stringContaining("role"),
  });
});

test("a client's state matches the server's", async () => {
  await gm("buff ann venom");
  expect(await ann.checkSync()).toMatchObject({ same: true });
});

test("nothing is heard after a listener has left the battle", async () => {
  const heard: string[] = [];
  ann.on("combat", () => void ann.leave());
  for (const name of ["closed", "tick", "ended"] as const) ann.on(name, () => heard.push(name));
  await bob.console("kill ann from=bob");
  await eventually(() => expect(heard).toContain("closed"));
  expect(heard.at(-1)).toBe("closed");
});
