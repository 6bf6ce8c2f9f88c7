// Going back, on a training ground and in a replay, and what-ifs, as the page is shown them.
import { describe, expect, test } from "vitest";
import { runLine } from "../../src/console/index.ts";
import { type LoadedPack, loadPack, packFromFiles, runScenario } from "../../src/content/index.ts";
import { Battle, defineEffect, Random } from "../../src/engine/index.ts";
import { encodeReplay, Recorder } from "../../src/replay/index.ts";
import type { Bench } from "../../src/workbench/bench.ts";
import { packFromYaml } from "../support/packs.ts";
import { record } from "../replay/record.ts";
import { amounts, benchOn } from "./support.ts";

const file = (amount: number, before = "", id = "burn") => ({
  name: "pack.yaml",
  text: `buffs:${before}
  ${id}: { maxStacks: 9, effects: [{ type: periodic, every: 1s, do: [{ type: damage, amount: ${amount} * stacks }] }] }
units: { hero: {}, ogre: { stats: { maxHp: 500 } } }
encounters:
  yard: { seats: [{ class: hero }], spawns: [{ unit: ogre, name: dummy, x: 2 }] }
`,
});
const served = await packFromYaml(file(10).text);
const lair = await loadPack();

const benchAfter = (lines: string[], loaded: LoadedPack = served) => benchOn(loaded, lines);

/** All that the page can be shown of this moment, for every unit. */
function sight(bench: Bench) {
  const frames = bench.battle.units.map(({ id }) => ({ ...bench.frame(id), reach: null }));
  const whys = frames.flatMap(({ inspection }) => inspection!.hits.map(({ id }) => bench.trail.why(id)));
  return JSON.stringify({ hash: bench.battle.hash(), frames, whys }, null, 1);
}

async function expectSeeksToMatch(bench: Bench, length: number) {
  const random = new Random(1, "seeks");
  const ticks = [0, 300, 301, 600, length, ...Array.from({ length: 10 }, () => random.below(length))];
  const straight = new Map<number, string>();
  for (let tick = 0; tick <= length; tick++) {
    if (tick > 0) await bench.step();
    if (ticks.includes(tick)) straight.set(tick, sight(bench));
  }
  expect(bench.frame().hits).toHaveLength(40);
  for (const tick of ticks) {
    await bench.seek(tick);
    expect(sight(bench), `tick ${tick}`).toBe(straight.get(tick));
  }
}

test("after a seek in a raid's replay, every frame, timeline and why is as it was", async () => {
  const battle = new Battle(lair.pack, { seed: 3, encounter: "dragon-lair", console: runLine });
  const recorder = new Recorder({ id: "raid", loaded: lair, seed: 3, battle });
  while (battle.tick < 1300) recorder.step();
  const parts = { header: recorder.header, result: recorder.finish(), pack: lair.data };
  const bench = await benchAfter([], lair);
  await bench.openReplay("raid", encodeReplay({ ...parts, journal: recorder.takeJournal().bytes }));
  await expectSeeksToMatch(bench, 1300);
  expect(bench.frame().replay!.mismatch).toBeNull();
});

describe("a training ground", () => {
  test("shows each tick of a raid as it was, after a seek", async () => {
    await expectSeeksToMatch(await benchAfter(["seed 7", "encounter dragon-lair"], lair), 1300);
  });

  test("steps back past a line, pausing, and does the line again on the way forward", async () => {
    const bench = await benchAfter(["wait 20s", "buff dummy burn"]);
    const then = sight(bench);
    bench.paused = false;
    await bench.back();
    expect(bench.frame()).toMatchObject({ tick: 599, paused: true, reach: { first: 0, last: 600 } });
    expect(bench.battle.named("dummy")!.buffs).toEqual([]);
    await bench.step();
    expect(sight(bench)).toBe(then);
  });

  test("forgets what lay ahead once something else is done, but not for a look", async () => {
    const bench = await benchAfter(["wait 5s", "buff dummy burn stacks=5", "wait 20s"]);
    await bench.seek(30);
    await bench.run("show dummy.hp");
    await bench.seek(700);
    expect(amounts(bench).at(-1)).toBe(50);
    await bench.seek(60);
    await bench.run("buff dummy burn");
    expect(bench.frame().reach.last).toBe(60);
    await bench.run("wait 25s");
    await bench.seek(700);
    expect(new Set(amounts(bench))).toEqual(new Set([10]));
  });

  test("keeps a line that was typed at the tick of a snapshot", async () => {
    const bench = await benchAfter(["wait 10s", "buff dummy burn", "wait 2s"]);
    await bench.back();
    expect(amounts(bench)).toEqual([10]);
  });

  test("keeps what lies ahead through a draft, and saves only what lies behind", async () => {
    const bench = await benchAfter(["buff dummy burn", "wait 2s", "buff dummy burn", "wait 2s"]);
    await bench.seek(45);
    const saved = { name: "saved.yaml", text: await bench.scenario("saved") };
    const loaded = await packFromFiles([file(10), saved], [], { background: false });
    expect(runScenario(loaded, "saved")).toMatchObject({ passed: true });
    await bench.tryDraft({ files: [file(7)] });
    await bench.run("wait 45t");
    expect(amounts(bench)).toEqual([7, 7, 14]);
  });

  test("goes back from the battle's end, and no further than its start", async () => {
    const bench = await benchAfter(["wait 1t", "end"]);
    await bench.back();
    await bench.back();
    expect([bench.battle.tick, bench.battle.outcome, bench.battle.units.length]).toEqual([0, null, 2]);
  });
});

describe("a what-if", () => {
  async function benchAt(tick: number, loaded = served, lines = ["buff dummy burn"]) {
    const script = { 0: lines.map((line) => ({ type: "console", line }) as const) };
    const bench = await benchAfter([], loaded);
    await bench.openReplay("fight", encodeReplay(record(script, loaded, 2000)));
    await bench.seek(tick);
    return bench;
  }

  test("follows each draft from its fork, is marked as such, and leaves the record alone", async () => {
    const bench = await benchAt(65);
    const recorded = bench.frame();
    expect(recorded.whatIf).toBeNull();
    await bench.tryDraft({ files: [file(9)] });
    await bench.playWhatIf();
    await bench.seek(120);
    expect(amounts(bench)).toEqual([10, 10, 9, 9]);
    expect(bench.frame()).toMatchObject({
      whatIf: { from: 65, differsAt: 90, notes: [] },
      reach: { first: 65 },
    });

    await bench.tryDraft({ files: [file(20, "\n  first: {}")] });
    expect(amounts(bench)).toEqual([10, 10, 20, 20]);
    expect(bench.frame().inspection!.spans).toMatchObject([{ buff: 1, from: 0, pulses: [30, 60, 90, 120] }]);
    await bench.seek(9999);
    expect(bench.frame().whatIf!.notes).toEqual([
      "Here: team 1 wins at tick 780.",
      "On record: team 1 wins at tick 1500.",
    ]);

    await bench.leaveWhatIf();
    expect(bench.frame()).toEqual(recorded);
  });

  test("says where a draft does not fit, and keeps the last that did", async () => {
    const bench = await benchAt(65);
    const renamed = { files: [file(9, "", "blaze")] };
    await bench.tryDraft(renamed);
    await expect(bench.playWhatIf()).rejects.toThrow(/does not fit the battle at tick 65: .*buffs\.burn/);
    expect(bench.frame().whatIf).toBeNull();

    await bench.tryDraft({ files: [file(9)] });
    await bench.playWhatIf();
    await bench.seek(90);
    await bench.tryDraft(renamed);
    expect([bench.frame().whatIf!.misfit, amounts(bench)]).toEqual([
      expect.stringContaining("buffs.burn"),
      [10, 10, 9],
    ]);
    await bench.tryDraft({ files: [file(9)] });
    expect(bench.frame().whatIf!.misfit).toBe("");
  });

  test("says that the served pack is no longer the recorded one", async () => {
    const bench = await benchAfter([], await packFromYaml(file(11).text));
    await bench.openReplay("fight", encodeReplay(record({}, served, 50)));
    await bench.playWhatIf();
    expect(bench.frame().whatIf!.notes).toEqual([expect.stringContaining("has changed since the recording")]);
  });

  test("says that it had to start earlier, for an effect that may have state in a closure", async () => {
    const create = () => ({ attach() {}, detach() {} });
    const plugin = {
      name: "old",
      effects: [defineEffect({ type: "old", description: "", fields: {}, create })],
    };
    const old = "\n  old: { effects: [{ type: old }] }";
    const bench = await benchAt(400, await packFromYaml(file(10, old).text, [plugin]), [
      "buff dummy old",
      "buff dummy burn",
    ]);
    await bench.tryDraft({ files: [file(9, old)] });
    await bench.playWhatIf();
    expect(new Set(amounts(bench))).toEqual(new Set([9]));
    expect(bench.frame()).toMatchObject({
      tick: 400,
      whatIf: { from: 0, notes: [expect.stringMatching(/could not start at tick 400.*the effect "old"/)] },
    });
  });
});
