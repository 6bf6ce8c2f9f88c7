import { matchMaker } from "@colyseus/core";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { Random } from "../../../server/src/engine/index.ts";
import { startTestServer, type TestServer } from "../../../server/test/support/server.ts";
import type { BattleState } from "../../../shared/wire/index.ts";
import { connect, type BattleClient, type FrayClient, type Unit } from "../../src/index.ts";
import { collect, SDK_PACK } from "../support/play.ts";
import { startProxy, type Proxy } from "../support/proxy.ts";
import { useVirtualTime } from "../support/time.ts";

const FRAME_MS = 16;
const time = useVirtualTime();
const dice = new Random(1, "network");
const random = () => dice.next();

let server: TestServer;
let proxy: Proxy;
let farClient: FrayClient;
let nearClient: FrayClient;
/** A player behind the proxy, and their opponent, a game master beside the server. */
let far: BattleClient;
let near: BattleClient;

beforeAll(async () => {
  server = await time.until(startTestServer({ pack: SDK_PACK }));
  proxy = await startProxy(server.url, { latency: 150, jitter: 30 }, random);
  farClient = await time.until(connect(proxy.url, { name: "far" }));
  nearClient = await time.until(
    connect(server.url, { token: await server.server.signToken({ role: "gm", name: "near" }) }),
  );
});

beforeEach(async () => {
  far = await time.until(farClient.create({ encounter: "yard" }));
  near = await time.until(nearClient.joinById(far.roomId));
  await frames(1500);
});

afterEach(() => time.until(Promise.all([far.leave(), near.leave()])));

afterAll(async () => {
  proxy.stop();
  await time.until(server.stop());
  vi.useRealTimers();
});

async function frames(milliseconds: number, each?: () => void) {
  for (let passed = 0; passed < milliseconds; passed += FRAME_MS) {
    await time.pass(FRAME_MS);
    far.update();
    each?.();
  }
}

const serverState = () => matchMaker.getLocalRoomById(far.roomId).state as BattleState;
const gm = async (line: string) => expect((await time.until(near.console(line))).code).toBe("ok");
const opponent = () => far.unit(near.me!.id)!;

/** How far a unit is drawn from one frame to the next. */
async function strides(unit: Unit, milliseconds: number) {
  const steps: number[] = [];
  far.update();
  let { x, y } = unit;
  await frames(milliseconds, () => {
    steps.push(Math.hypot(unit.x - x, unit.y - y));
    ({ x, y } = unit);
  });
  return steps;
}

test("the ping is the proxy's round trip", () => {
  expect(far.network.ping).toBeGreaterThan(120);
  expect(far.network.ping).toBeLessThan(190);
});

test("a key press moves the unit in the same frame, wherever in a tick it falls", async () => {
  for (let attempt = 0; attempt < 12; attempt++) {
    const { x } = far.me!;
    await time.pass(FRAME_MS);
    far.move(1, 0);
    far.update();
    expect(far.me!.x).toBeGreaterThan(x);
    await frames(100);
    far.move(0, 0);
    await frames(600 + attempt * 7);
  }
});

test("a player who moves as soon as they have joined is not pulled back, and their clock is right", async () => {
  await time.until(far.leave());
  far = await time.until(farClient.joinById(near.roomId));
  expect(Math.abs(far.time * far.catalog.tickRate - serverState().tick - 0.5)).toBeLessThan(1.5);
  const corrections = collect(far, "corrected");
  for (const y of [1, -1, 1, -1, 1, -1]) {
    far.move(0, y);
    await frames(250);
  }
  expect(corrections.filter((metres) => metres > 0.05).length).toBeLessThanOrEqual(1);
});

test("a button starts its clip in the same frame, and the server agrees", async () => {
  const corrections = collect(far, "corrected");
  far.press("jump");
  far.update();
  expect([far.me!.clip, near.unit(far.me!.id)!.clip]).toEqual(["leap", "idle"]);
  await frames(300);
  expect(far.me!.z).toBeGreaterThan(0.5);
  await frames(700);
  expect(Math.max(...corrections)).toBe(0);
});

test("over 30 s of starts, stops and turns, 99% of corrections are under 5 cm and countdowns hold", async () => {
  await gm("buff far mark");
  await frames(300);
  const corrections = collect(far, "corrected");
  const [mark] = far.me!.buffs;
  let worstCountdown = 0;
  await frames(30_000, () => {
    const truth = mark!.endsAt - serverState().tick;
    worstCountdown = Math.max(worstCountdown, Math.abs(mark!.remaining * far.catalog.tickRate - truth));
    if (random() > 0.08) return;
    const axis = () => Math.floor(random() * 3) - 1;
    if (random() < 0.3) far.move(0, 0);
    else far.move(axis(), axis());
  });
  expect(corrections.length).toBeGreaterThan(850);
  expect(corrections.filter((metres) => metres < 0.05).length / corrections.length).toBeGreaterThan(0.99);
  expect(worstCountdown).toBeLessThan(2);
});

test.each([
  ["a stun", "buff far stun"],
  ["a slow", "buff far slow"],
  ["a knockback", "cast near shove far"],
])("%s corrects the unit with a glide, to where the server has it", async (_name, line) => {
  far.move(1, 0);
  await frames(500);
  const corrections = collect(far, "corrected");
  const answer = near.console(line);
  const steps = await strides(far.me!, 1500);
  expect((await answer).code).toBe("ok");
  const largest = Math.max(...corrections);
  expect(largest).toBeGreaterThan(0.4);
  expect(Math.max(...steps)).toBeLessThan(largest / 3);
  far.move(0, 0);
  await frames(1500);
  near.update();
  expect(far.me!.x).toBeCloseTo(near.unit(far.me!.id)!.x, 2);
});

test("another unit is drawn at an even pace, although its patches come unevenly", async () => {
  near.move(0, 1);
  await frames(600);
  const walk = (5 * FRAME_MS) / 1000;
  for (const step of await strides(opponent(), 2000)) expect(Math.abs(step - walk)).toBeLessThan(walk * 0.2);
});

test.each([16, 30])(
  "beside the server, with %d ms frames, your own unit is drawn at an even pace",
  async (frame) => {
    near.move(0, 1);
    const places: number[] = [];
    for (let count = 0; count < 80; count++) {
      await time.pass(frame);
      near.update();
      places.push(near.me!.y);
    }
    const walk = (5 * frame) / 1000;
    for (let at = 30; at < 80; at++)
      expect(Math.abs(places[at]! - places[at - 1]! - walk)).toBeLessThan(walk * 0.15);
  },
);

test("a game that never calls update() still sees units move", async () => {
  far.move(0, 1);
  await frames(1000);
  expect(near.unit(far.me!.id)!.y).toBeGreaterThan(3);
});

/** The opponent runs through the far player, who stands at x = -10. */
async function runPast(swing: () => boolean) {
  await gm("place near -15 0");
  await frames(400);
  near.move(1, 0);
  let swung = false;
  await frames(3000, () => (swung ||= swing()));
  expect(swung).toBe(true);
  return opponent().maxHp - opponent().hp;
}

test("a swing at where a moving target was seen lands, although it has left", async () => {
  const damage = await runPast(() => {
    if (Math.abs(opponent().x + 10) > 0.1) return false;
    far.press("attack");
    return true;
  });
  expect(damage).toBe(10);
});

test.each([
  ["within the cap lands", 0, 10],
  ["beyond the cap does not", 20, 0],
])("a swing that claims a time %s", async (_name, wait, expected) => {
  let view = 0;
  const damage = await runPast(() => {
    if (!view && opponent().x > -10.1) view = far.tick - 1;
    if (!view || far.tick <= view + wait) return false;
    void far.request("input", { view, presses: 1 });
    return true;
  });
  expect(damage).toBe(expected);
});

test("a connection that goes silent is noticed and replaced", async () => {
  const statuses = collect(far, "status");
  const { me } = far;
  proxy.silence();
  await time.until(far.next("status"));
  await time.until(far.next("status"));
  expect(statuses).toEqual(["reconnecting", "connected"]);
  expect(far.me).toBe(me);
});

test("patches that were on their way to a dropped socket are ignored", async () => {
  const complaints = vi.spyOn(console, "error");
  near.move(0, 1);
  far.move(0, 1);
  await frames(200);
  far.drop();
  near.move(1, 0);
  expect(await time.until(far.next("status"))).toBe("connected");
  expect(complaints).not.toHaveBeenCalled();
});

test("a queue whose connection goes silent is entered again", async () => {
  let entered = 0;
  const waiting = farClient.queue({ encounter: "bout", onWaiting: () => entered++ });
  await frames(1000);
  await time.until(far.leave());
  proxy.silence();
  await frames(30_000);
  expect(entered).toBeGreaterThan(1);
  const pair = await time.until(Promise.all([waiting, nearClient.queue({ encounter: "bout" })]));
  expect(pair[0].roomId).toBe(pair[1].roomId);
  await time.until(Promise.all(pair.map((battle) => battle.leave())));
});
