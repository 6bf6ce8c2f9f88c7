// Whatever the engine allows reaches a client whole.
import { fileURLToPath } from "node:url";
import { Client } from "@colyseus/sdk";
import { t } from "@colyseus/schema";
import { afterAll, afterEach, beforeAll, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { roomOf } from "../../../server/test/rooms/support.ts";
import { startTestServer, type TestServer } from "../../../server/test/support/server.ts";
import { Change } from "../../../server/src/engine/index.ts";
import { BattleState, UnitState } from "../../../shared/wire/index.ts";
import { type BattleClient, connect } from "../../src/index.ts";
import { olderClass } from "../support/older-class.ts";
import { collect, eventually } from "../support/play.ts";

const PACK = fileURLToPath(new URL("../support/large-pack.yaml", import.meta.url));

let server: TestServer;
let battle: BattleClient;

beforeAll(async () => {
  server = await startTestServer({ pack: PACK });
});

beforeEach(async () => {
  const token = await server.server.signToken({ role: "gm", name: "ann" });
  battle = await (await connect(server.url, { token })).create({ encounter: "plain" });
});

afterEach(() => battle.leave());
afterAll(() => server.stop());

const truth = () => roomOf(battle.roomId).live.battle;
const me = () => `@${battle.me!.id}`;
const gm = async (line: string) => expect(await battle.console(line)).toMatchObject({ code: "ok" });
const expectSync = (same: boolean) =>
  eventually(async () => expect(await battle.checkSync()).toMatchObject({ same }));

function expectShownAt(x: number, y: number, viewer = battle) {
  return eventually(() => {
    viewer.update();
    const [unit] = viewer.units;
    expect([unit!.x, unit!.y]).toEqual([expect.closeTo(x), expect.closeTo(y)]);
  });
}

test("a player walks past 327.67 m, as they and a spectator see it", async () => {
  const spectator = await (await connect(server.url)).spectate(battle.roomId);
  onTestFinished(() => spectator.leave());
  const { body } = truth().units[0]!;
  battle.move(1, -1);
  await eventually(() => (battle.update(), expect(body.x).toBeGreaterThan(335)));
  battle.move(0, 0);
  await eventually(() => (battle.update(), expect(battle.me!.state.vx).toBe(0)));
  await expectShownAt(body.x, body.y);
  await expectShownAt(body.x, body.y, spectator);
  await expectSync(true);
});

test("a unit is shown however far away it is, and when it is back", async () => {
  for (const [x, y] of [
    [-327.69, 0],
    [999.01, -700],
    [1, 2],
  ] as const) {
    await gm(`place ${me()} ${x} ${y}`);
    await expectShownAt(x, y);
  }
  expect(await battle.cast("voyage")).toBe("ok");
  const { body } = truth().units[0]!;
  expect(Math.hypot(body.x, body.y)).toBeGreaterThan(900_000);
  await expectShownAt(body.x, body.y);
  await expectSync(true);
});

test("a shot faster than 327.67 m/s is where the server has it", async () => {
  expect(await battle.cast("bullet")).toBe("ok");
  const real = truth();
  await eventually(() => expect(battle.areas).toHaveLength(1));
  const [{ x, y, vx, vy }, from] = [{ ...real.areas.list[0]! }, real.tick];
  expect(Math.hypot(vx, vy)).toBeCloseTo(900);
  while (battle.tick < from + 20) await battle.next("tick");
  const seconds = (battle.tick - from) / 30;
  const [shot] = battle.areas;
  expect([shot!.x, shot!.y]).toEqual([
    expect.closeTo(x + vx * seconds, 1),
    expect.closeTo(y + vy * seconds, 1),
  ]);
});

test("a narrow cone or line is not rounded into a circle", async () => {
  expect(await battle.cast("needles")).toBe("ok");
  await eventually(() =>
    expect(battle.areas.map(({ reach, arc, width }) => [reach, arc, width])).toEqual([
      [700, 1, undefined],
      [700, undefined, 0.01],
    ]),
  );
});

test("bars, stacks and hits of any size arrive", async () => {
  const hits = collect(battle, "combat");
  expect(await battle.cast("smite")).toBe("ok");
  await gm(`buff ${me()} hoard stacks=1000000 level=70000`);
  const unit = truth().units[0]!;
  await eventually(() =>
    expect(battle.me!.buffs).toMatchObject([{ stacks: 1e6, level: 70_000, duration: 1e5 }]),
  );
  expect(battle.me).toMatchObject({ hp: unit.hp, maxHp: 1e21, mana: 1e15, shield: unit.shield });
  expect(unit.shield).toBeGreaterThan(2 ** 32);
  expect(hits).toMatchObject([{ type: "cast" }, { amount: 123_456_789_012_345_680_000 }]);
  await expectSync(true);
});

test("checkSync notices a value that its field could not carry, and a place that stops at 16 bits", async () => {
  const { body } = truth().units[0]!;
  body.facing += 256 + 64;
  truth().units[0]!.changed(Change.body);
  await expectSync(false);
  body.facing -= 256 + 32;
  truth().units[0]!.changed(Change.body);
  await expectSync(true);

  await gm(`place ${me()} 400 0`);
  await expectShownAt(400, 0);
  battle.me!.state.far = "";
  await expectSync(false);
});

test("classes that were generated without `far` go on decoding", async () => {
  vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => void vi.restoreAllMocks());
  const OldBattle = olderClass(BattleState, { units: t.map(olderClass(UnitState, { far: null })) });
  const client = new Client(server.url);
  client.auth.token = (await server.guest()).token;
  const room = await client.joinById(battle.roomId, { spectate: true, protocol: 1 }, OldBattle);
  onTestFinished(() => void room.leave());
  for (const [x, shown] of [
    [-400, -32_768],
    [3, 300],
  ]) {
    await gm(`place ${me()} ${x} 1`);
    await eventually(() =>
      expect([...room.state.units.values()]).toMatchObject([{ x: shown, y: 100, maxHp: 1e21 }]),
    );
  }
});
