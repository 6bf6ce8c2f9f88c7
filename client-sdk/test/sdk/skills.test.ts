// A skill's `if` and a formula for its `charges`, as its own player and the others see them.
import { fileURLToPath } from "node:url";
import { Client } from "@colyseus/sdk";
import { t } from "@colyseus/schema";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { startTestServer, type TestServer } from "../../../server/test/support/server.ts";
import { BattleState, decodeEvents, Secrets } from "../../../shared/wire/index.ts";
import { type BattleClient, connect } from "../../src/index.ts";
import { olderClass } from "../support/older-class.ts";
import { eventually } from "../support/play.ts";

const PACK = fileURLToPath(new URL("../support/judged-pack.yaml", import.meta.url));

let server: TestServer;

function serve(options = {}) {
  beforeAll(async () => void (server = await startTestServer(options)));
  afterAll(() => server.stop());
}

async function create(options: { encounter: string; class?: string }) {
  const token = await server.server.signToken({ role: "gm", name: "ann" });
  const battle = await (await connect(server.url, { token })).create(options);
  onTestFinished(() => battle.leave());
  return battle;
}

const gm = async (battle: BattleClient, line: string) =>
  expect(await battle.console(line)).toMatchObject({ code: "ok" });
const expectSkill = (battle: BattleClient, id: string, expected: object) =>
  eventually(() => expect(battle.skills.find(({ info }) => info.id === id)).toMatchObject(expected));

describe("the built-in pack", () => {
  serve();

  test("the cleric's Resurrect is ready only while an ally lies dead nearby", async () => {
    const battle = await create({ encounter: "dragon-lair", class: "cleric" });
    await expectSkill(battle, "resurrect", { ready: false, unmet: true, charges: 1 });
    const ally = battle.seats.find((seat) => seat !== battle.seat)!.unit!;
    await gm(battle, `kill @${ally.id}`);
    await expectSkill(battle, "resurrect", { ready: true, unmet: false });
    await gm(battle, `revive @${ally.id}`);
    await expectSkill(battle, "resurrect", { ready: false, unmet: true });
  });
});

describe("a pack with secrets", () => {
  serve({ pack: PACK });

  test("`ready` agrees with the gate, and an `if` that reads the target counts as holding", async () => {
    const battle = await create({ encounter: "pair" });
    await expectSkill(battle, "finish", { ready: false, unmet: true });
    expect(battle.skills.map(({ ready }) => ready)).toEqual([true, false, true, true]);
    expect(await battle.cast("finish")).toBe("unmet");
    await gm(battle, `buff @${battle.me!.id} plan`);
    await expectSkill(battle, "finish", { ready: true, unmet: false });
    expect(await battle.cast("finish")).toBe("ok");
    expect(await battle.checkSync()).toMatchObject({ same: true });
  });

  test("charges follow their formula, and with them `ready`", async () => {
    const battle = await create({ encounter: "pair" });
    const me = `@${battle.me!.id}`;
    expect(await battle.cast("dash")).toBe("ok");
    await expectSkill(battle, "dash", { charges: 0, ready: false });
    await gm(battle, `buff ${me} plan stacks=2`);
    await expectSkill(battle, "dash", { charges: 2, ready: true });
    await gm(battle, `unbuff ${me} plan`);
    await expectSkill(battle, "dash", { charges: 0, ready: false });
  });

  test("an opponent learns nothing of a secret from the skills that rest on it", async () => {
    const ann = await create({ encounter: "pair" });
    const bob = await (await connect(server.url)).joinById(ann.roomId);
    onTestFinished(() => bob.leave());
    await expectSkill(bob, "finish", { unmet: true });
    const held = () => ({ ...bob.state.toJSON(), tick: 0 });
    const before = held();
    await gm(ann, `buff @${ann.me!.id} plan stacks=3`);
    await expectSkill(ann, "dash", { charges: 4 });
    const { tick } = ann;
    while (bob.tick <= tick) await bob.next("tick");
    expect(held()).toEqual(before);
  });

  test("classes that were generated without `skills` still get every secret buff and event", async () => {
    vi.spyOn(console, "warn").mockImplementation(() => {});
    onTestFinished(() => void vi.restoreAllMocks());
    const ann = await create({ encounter: "pair" });
    const OldBattle = olderClass(BattleState, { secrets: t.map(olderClass(Secrets, { skills: null })) });
    const client = new Client(server.url);
    client.auth.token = (await server.guest()).token;
    const room = await client.joinById(ann.roomId, { protocol: 1 }, OldBattle);
    onTestFinished(() => void room.leave());
    const bob = `@${ann.seats[1]!.unit!.id}`;
    await gm(ann, `buff ${bob} edge`);
    await eventually(() => expect(room.state.events).toBeTruthy());
    const unnamed: number[] = [];
    room.onStateChange(({ tick }) => {
      const [hit] = decodeEvents(room.state.events).filter(({ type }) => type === "damage");
      if (!hit) unnamed.push(tick);
    });
    for (const stacks of [1, 2, 3]) {
      await gm(ann, `buff ${bob} plan`);
      await eventually(() => expect([...room.state.buffs.values()]).toMatchObject([{}, { stacks }]));
    }
    expect(unnamed).toEqual([]);
  });
});
