// Seeks that start from a snapshot, and what-ifs, against the same battle played straight through.
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Battle, type Command, defineEffect, listed, Random } from "../../src/engine/index.ts";
import { CHECKPOINTS, Checkpoints } from "../../src/replay/checkpoints.ts";
import { ReplayError, ReplayPlayer, Totals, WhatIf } from "../../src/replay/index.ts";
import { packFromYaml, sessionOf } from "../support/packs.ts";
import { record, reopen } from "./record.ts";

const text = (amount: number, effects = "") => `
buffs:
  burn:
    effects: [{ type: periodic, every: 10t, do: [{ type: damage, amount: ${amount}, school: pure }] }${effects}]
  grudge: { duration: 500t, effects: [{ type: grudge }] }
skills:
  stab: { do: [{ type: damage, amount: ${amount * 10}, school: pure }] }
units:
  hero: { skills: [stab] }
  ogre: { stats: { maxHp: 10000 } }
encounters:
  yard: { seats: [{ class: hero }], spawns: [{ unit: ogre, name: ogre, x: 2 }] }
`;

/** Every third hit on its owner does nothing, by a count that only its closure has. */
const grudge = defineEffect({
  type: "grudge",
  description: "",
  fields: {},
  order: 600,
  create({ order }, buff) {
    let hits = 0;
    return listed(buff.owner.incoming, {
      order,
      age: buff.owner.battle.nextAge(),
      scales: true,
      handle: (hit) => hit.scale("multiply", ++hits % 3 === 0 ? 0 : 1, "grudge", buff),
    });
  },
});
const plugins = [{ name: "grudge", effects: [grudge] }];
const packOf = (yaml: string) => packFromYaml(yaml, plugins);
const served = await packOf(text(10));

const line = (written: string): Command => ({ type: "console", line: written });
const stab: Command = { type: "cast", player: "ann", skill: "stab", target: 2 };
const SCRIPT = {
  0: [{ type: "takeSeat", player: "ann", name: "Ann" } as const, line("buff ogre burn")],
  100: [stab],
  800: [stab],
};
const plain = record(SCRIPT, served, 1300);
const closured = record({ ...SCRIPT, 400: [line("buff ogre grudge")] }, served, 1300);

const open = (recorded = plain, options = {}) => new ReplayPlayer(reopen(recorded), served.plugins, options);
const hp = ({ battle }: { battle: Battle }) => battle.named("ogre")!.hp;

function spy<Name extends "step" | "restore">(on: Record<Name, (...args: never[]) => unknown>, name: Name) {
  const spied = vi.spyOn(on as Record<string, (...args: unknown[]) => unknown>, name as string);
  onTestFinished(() => spied.mockRestore());
  return spied;
}

describe("seeking", () => {
  test("runs only the ticks since the nearest snapshot, either way", () => {
    const player = open();
    player.seek(1300);
    const steps = spy(Battle.prototype, "step");
    for (const [tick, run] of [
      [950, 50],
      [900, 300],
      [20, 20],
      [1210, 10],
      [1215, 5],
    ] as const) {
      steps.mockClear();
      player.seek(tick);
      expect([steps.mock.calls.length, player.battle.hash()]).toEqual([run, plain.hashes[tick]]);
    }
    player.seek(9999);
    expect(player).toMatchObject({ tick: 1300, done: true, mismatch: null });
  });

  test("never restores a battle while an effect may have state in a closure", () => {
    const player = open(closured);
    player.seek(1300);
    const restores = spy(Battle, "restore");
    const random = new Random(1, "seeks");
    for (let seek = 0; seek < 40; seek++) {
      const tick = random.below(1300);
      player.seek(tick);
      expect(player.battle.hash(), `tick ${tick}`).toBe(closured.hashes[tick]);
    }
    const from = new Set(restores.mock.calls.map(([, snapshot]) => (snapshot as { tick: number }).tick));
    expect([...from].sort((a, b) => a - b)).toEqual([300, 900, 1200]);
    expect(player.mismatch).toBeNull();
  });

  test("an observer that cannot be saved still hears the whole battle", () => {
    let totals!: Totals;
    const player = open(plain, { onBattle: (battle: Battle) => (totals = new Totals(battle)) });
    for (const tick of [1300, 700, 1300]) player.seek(tick);
    expect(totals.read()).toEqual(plain.result.totals);
  });

  test("snapshots thin out, evenly, to stay within their memory", () => {
    const { battle } = sessionOf(served, "spawn a ogre");
    const limit = vi.spyOn(CHECKPOINTS, "bytes", "get").mockReturnValue(20_000);
    onTestFinished(() => limit.mockRestore());
    const checkpoints = new Checkpoints();
    const kept = new Set<number>();
    for (let tick = 1; tick <= 54_000; tick++) {
      battle.step();
      checkpoints.offer(battle, null);
    }
    for (let tick = 1; tick <= 54_000; tick += 100) kept.add(checkpoints.before(tick)?.tick ?? 0);
    const ticks = [...kept];
    expect(checkpoints.bytes).toBeLessThanOrEqual(20_000);
    expect(checkpoints.bytes).toBeGreaterThan(8000);
    expect(ticks).toEqual(ticks.map((_, index) => index * ticks[1]!));
    expect(ticks.at(-1)! + ticks[1]!).toBeGreaterThanOrEqual(54_000);
  });
});

describe("a what-if", () => {
  async function whatIf(tick: number, yaml: string, recorded = plain) {
    const player = open(recorded);
    player.seek(tick);
    return new WhatIf(player.fork(), await packOf(yaml));
  }

  test("with the same pack is the record", async () => {
    const same = await whatIf(450, text(10));
    same.seek(1299);
    expect([same.battle.hash(), same.differsAt]).toEqual([plain.hashes[1299], null]);
  });

  test("keeps what came before the fork, and plays the recorded commands with the new numbers", async () => {
    const weaker = await whatIf(505, text(9));
    const atFork = 10_000 - 100 - 50 * 10;
    expect([weaker.tick, hp(weaker)]).toEqual([505, atFork]);
    for (const tick of [1000, 700, 1000]) weaker.seek(tick);
    expect([hp(weaker), weaker.differsAt]).toEqual([atFork - 90 - 50 * 9, 510]);
    weaker.seek(0);
    expect([weaker.tick, hp(weaker)]).toEqual([505, atFork]);
  });

  test("ends when its own battle does, before the record's end or after it", async () => {
    const won = record(SCRIPT, await packOf(text(100)), 1300);
    expect(won.result).toMatchObject({ reason: "victory", ticks: 801 });
    for (const [amount, end] of [
      [400, 600],
      [50, 1200],
    ] as const) {
      const other = await whatIf(500, text(amount), won);
      other.seek(Infinity);
      expect([other.battle.outcome, other.length]).toMatchObject([{ reason: "victory", tick: end }, end]);
      expect(other.battle.seats[0]!.present).toBe(end < 800);
    }
  });

  test.each([
    [text(10).replace("burn:", "blaze:"), /buffs\.burn/],
    [text(10, ", { type: stat, stat: attack, add: 1 }"), /buffs\.burn/],
    [`${text(10)}settings: { tickRate: 60 }`, /settings\.tickRate is 60/],
    [`${text(10)}settings: { buttons: [fire] }`, /settings\.buttons/],
  ])("names the place at which the draft does not fit (%#)", async (yaml, place) => {
    const error = await whatIf(500, yaml).catch((thrown: unknown) => thrown);
    expect(error).toBeInstanceOf(ReplayError);
    expect(String(error)).toMatch(place);
  });

  test("from tick 0 takes a draft that no snapshot would fit", async () => {
    const other = await whatIf(0, text(20, ", { type: stat, stat: attack, add: 1 }"));
    other.seek(50);
    expect(hp(other)).toBe(10_000 - 5 * 20);
  });

  test("starts before an effect that may have state in a closure, and names it", async () => {
    const other = await whatIf(700, text(10), closured);
    expect([other.first, other.fork.undeclared]).toEqual([300, ['the effect "grudge"']]);
    other.seek(1299);
    expect(other.battle.hash()).toBe(closured.hashes[1299]);
  });

  test("cannot start once the battle is over", async () => {
    await expect(whatIf(1300, text(10))).rejects.toThrow("The battle is over here");
  });
});
