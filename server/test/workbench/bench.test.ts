import { setImmediate } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { loadPack, type LoadedPack, packFromFiles, runScenario } from "../../src/content/index.ts";
import { TRAINING_LIMITS } from "../../src/workbench/training.ts";
import { amounts, benchOn } from "./support.ts";

const poison = (amount: number | string, id = "poison") => ({
  name: "buffs.yaml",
  text: `buffs:
  ${id}:
    duration: 4s
    maxStacks: 5
    effects: [{ type: periodic, every: 1s, do: [{ type: damage, amount: ${amount} * stacks }] }]
`,
});
const served = await packFromFiles([poison(10)], [], { background: false });

const benchAfter = (lines: string[], loaded: LoadedPack = served) => benchOn(loaded, lines);

test("the timeline has each buff's duration, pulses, stacks and end", async () => {
  const bench = await benchAfter([
    "buff dummy poison from=caster",
    "wait 45t",
    "buff dummy poison from=caster",
    "wait 10s",
  ]);
  expect(bench.frame().inspection!.spans).toMatchObject([
    {
      source: "caster",
      from: 0,
      to: 165,
      reason: "expired",
      pulses: [30, 60, 90, 120, 150],
      stacks: [
        { tick: 0, count: 1 },
        { tick: 45, count: 2 },
      ],
    },
  ]);
});

test("pause holds time, a step runs one tick, and speed scales it", async () => {
  const bench = await benchAfter([]);
  bench.advance(1);
  await bench.step();
  expect(bench.battle.tick).toBe(1);
  bench.paused = false;
  bench.speed = 0.25;
  // A still clock, so that a slow machine does not cut a turn short.
  const clock = vi.spyOn(performance, "now").mockReturnValue(0);
  bench.advance(2);
  clock.mockRestore();
  expect(bench.battle.tick).toBe(16);
});

test("a draft does again what was done, and a broken one changes nothing", async () => {
  const bench = await benchAfter(["buff dummy poison stacks=2", "wait 2s"]);
  const other = await benchAfter(["buff dummy poison stacks=2", "wait 2s"]);
  expect(await bench.tryDraft({ files: [poison(25)] })).toEqual({ applied: true, problems: [] });
  expect([amounts(bench), amounts(other)]).toEqual([
    [50, 50],
    [20, 20],
  ]);

  const broken = await bench.tryDraft({ files: [poison("levle")] });
  expect(broken).toMatchObject({ applied: false, problems: [{ file: "buffs.yaml", line: 5 }] });
  expect(amounts(bench)).toEqual([50, 50]);

  await bench.tryDraft({ files: [] });
  expect(amounts(bench)).toEqual([20, 20]);
});

test("a line that one draft cannot run is still there for the next", async () => {
  const bench = await benchAfter(["buff dummy poison", "wait 1s"]);
  await bench.tryDraft({ files: [poison(10, "poiso")] });
  expect(amounts(bench)).toEqual([]);
  await bench.tryDraft({ files: [] });
  expect(amounts(bench)).toEqual([10]);
});

test("while time runs, a draft goes back to the last thing done, to play it out afresh", async () => {
  const bench = await benchAfter(["wait 1s", "buff dummy poison", "wait 9s", "show dummy.hp"]);
  bench.paused = false;
  await bench.tryDraft({ files: [poison(25)] });
  expect(bench.battle.tick).toBe(30);
  expect(bench.battle.named("dummy")!.buffs).toHaveLength(1);
});

test("a draft cannot name plug-in code", async () => {
  const bench = await benchAfter([]);
  const { applied, problems } = await bench.tryDraft({
    files: [{ name: "code.yaml", text: "plugins: [./mine.ts]" }],
  });
  expect(applied).toBe(false);
  expect(problems[0]!.message).toContain("cannot name plug-in code");
});

test("a wait past the ground's limit is refused at once", async () => {
  const bench = await benchAfter([]);
  expect(await bench.run(`wait ${TRAINING_LIMITS.minutes * 60 + 1}s`)).toMatchObject({ failed: true });
  expect(bench.battle.tick).toBe(0);
});

test("a long wait can be watched as it goes", async () => {
  const bench = await benchAfter(["encounter benchmark"], await loadPack());
  const waiting = bench.run("wait 20s");
  while (bench.battle.tick === 0) await setImmediate();
  expect(bench.frame().busy).toBe(true);
  await waiting;
  expect(bench.frame()).toMatchObject({ busy: false, tick: 600 });
});

test("a saved scenario passes on its pack, and fails when the number changes", async () => {
  const bench = await benchAfter(["wait 7t", "buff dummy poison from=caster stacks=3", "wait 2s"]);
  await bench.run("buff dummy nonsense");
  const file = { name: "saved.yaml", text: await bench.scenario("saved") };
  const passes = async (amount: number) =>
    runScenario(await packFromFiles([poison(amount), file], [], { background: false }), "saved").passed;
  expect([await passes(10), await passes(11)]).toEqual([true, false]);
});

test("a scenario saved from the middle of a raid passes", async () => {
  const lair = await loadPack();
  const bench = await benchAfter(
    ["seed 7", "encounter dragon-lair", "wait 20s", "spawn extra knight", "press extra jump", "wait 5s"],
    lair,
  );
  const file = { name: "saved.yaml", text: await bench.scenario("saved") };
  const result = runScenario(await packFromFiles([...lair.files, file], [], { background: false }), "saved");
  expect(result).toMatchObject({ passed: true });
});
