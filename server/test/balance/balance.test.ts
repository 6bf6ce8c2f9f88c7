import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { balancePage, simulate } from "../../src/balance/index.ts";
import { playRuns } from "../../src/balance/pool.ts";
import { runBattle } from "../../src/balance/run.ts";
import { mean, pairedChange, percentile, proportion } from "../../src/balance/statistics.ts";
import { loadPack } from "../../src/content/index.ts";
import { barChart, columnChart, figures, lineChart, page, table, textTable } from "../../src/report/index.ts";
import { Thread } from "../../src/threads/rpc.ts";
import { SKIRMISH, skirmishText } from "../store/support.ts";
import { folderWith } from "../support/packs.ts";
import { runFray } from "../support/server.ts";

const plan = {
  pack: SKIRMISH,
  encounter: "quarry",
  runs: 200,
  seed: 1,
  maxSeconds: 60,
  gear: [],
  workers: 1,
};
const edited = (from: string, to: string) => folderWith({ "pack.yaml": skirmishText.replaceAll(from, to) });

test("intervals have the values that their formulas give", () => {
  expect(proportion(50, 100)).toEqual({
    value: 0.5,
    low: expect.closeTo(0.4038, 4),
    high: expect.closeTo(0.5962, 4),
  });
  expect(proportion(0, 20)).toEqual({ value: 0, low: 0, high: expect.closeTo(0.1611, 4) });
  expect(pairedChange(0, 0, 98)).toEqual({
    value: 0,
    low: expect.closeTo(-0.0277, 4),
    high: expect.closeTo(0.0277, 4),
  });
  expect(mean([1, 2, 3])).toEqual({
    value: 2,
    low: expect.closeTo(0.8684, 4),
    high: expect.closeTo(3.1316, 4),
  });
  expect([0, 50, 90, 100].map((percent) => percentile([1, 2, 3, 4], percent))).toEqual([1, 2, 4, 4]);
});

test("the result is the same for any number of workers, and another for another seed", async () => {
  const [one, two] = [await simulate(plan), await simulate({ ...plan, seed: 2 })];
  expect(await simulate({ ...plan, workers: 3 })).toEqual(one);
  expect(one.first.balance.hash).not.toBe(two.first.balance.hash);
  expect(one.first.lengths.slice(1)).not.toEqual(two.first.lengths.slice(0, -1));
});

test("runs that other threads have played are this thread's own, in the same order", async () => {
  const { pack, hash } = await loadPack(SKIRMISH);
  const calls = vi.spyOn(Thread.prototype, "call");
  onTestFinished(() => calls.mockRestore());
  const runs = [];
  for await (const run of playRuns(pack, { path: SKIRMISH, hash, plan }, 3)) {
    // This thread plays only when asked for a run, so the others get all the rest.
    await Promise.all(calls.mock.results.map(({ value }) => value));
    runs.push(run);
  }
  expect(calls).toHaveBeenCalledTimes(2);
  expect(runs).toEqual(Array.from({ length: plan.runs }, (_, index) => runBattle(pack, plan, index)));
});

test("the figures of a fight add up", async () => {
  const { balance } = (await simulate({ ...plan, encounter: "cellar" })).first;
  expect(balance).toMatchObject({ runs: 200, wins: 200, endings: { win: 200, loss: 0 } });
  expect(balance.seconds.mean * 30 * 200).toBeCloseTo(balance.ticks);
  expect(balance.skills.find(({ skill }) => skill === "strike")).toMatchObject({
    team: 1,
    unit: "knight",
    damage: 150,
  });
  expect(balance.units.find(({ unit }) => unit === "rat")).toMatchObject({ taken: 150, deaths: 1 });
  expect(balance.buffs).toMatchObject([{ unit: "rat", buff: "poison", uptime: expect.closeTo(1, 1) }]);
});

test("an endless fight is stopped, and not counted as won", async () => {
  const { balance } = (await simulate({ ...plan, encounter: "yard", runs: 3, maxSeconds: 2 })).first;
  expect(balance).toMatchObject({ wins: 0, ticks: 180, endings: { unfinished: 3 } });
});

test("a comparison shows what a change did, and nothing when there was none", async () => {
  const same = await simulate({ ...plan, compare: edited("attack: 33", "attack: 40") });
  expect(same.compared!.change).toMatchObject({ gained: 0, lost: 0, seconds: { value: 0 } });
  const { first, compared } = await simulate({ ...plan, compare: edited("maxHp: 370", "maxHp: 250") });
  expect(compared!.change.winRate.low).toBeGreaterThan(0);
  expect(compared!.change.gained - compared!.change.lost).toBe(compared!.balance.wins - first.balance.wins);
});

test("gear is worn by the players' seats", async () => {
  const bare = await simulate(plan);
  const dressed = await simulate({ ...plan, gear: [{ item: "belt", quality: 1 }] });
  expect(dressed.first.balance.winRate.low).toBeGreaterThan(bare.first.balance.winRate.high);
});

test("two items for one slot are refused", async () => {
  const gear = ["belt", "hood", "sash"].map((item) => ({ item, quality: 1 }));
  await expect(simulate({ ...plan, gear })).rejects.toThrow('"belt" and "sash" both use the waist slot');
});

test.each([
  ["as the battle is made", "{ type: boom }", "", 0],
  ["as gear is put on", "", "{ type: boom }", 0],
  ["during the fight", "{ type: periodic, every: 5t, do: [{ type: zap }] }", "", 5],
])("a plug-in that throws %s is reported with its file and line", async (_name, innate, worn, tick) => {
  const pack = folderWith({
    "p.js": `
const fail = () => { throw new Error("no luck"); };
export default {
  name: "p",
  steps: [{ type: "zap", fields: {}, run: fail }],
  effects: [{ type: "boom", fields: {}, create: fail }],
};`,
    "pack.yaml": `
plugins: [./p.js]
buffs: { innate: { effects: [${innate}] } }
units: { hero: { buffs: [innate] } }
items: { ring: { slot: finger, effects: [${worn}] } }
encounters:
  quarry:
    classes: [hero]
    seats: [{ team: 1, x: 1, y: 1, class: hero }, { team: 2, x: 5, y: 1, class: hero }]`,
  });
  await expect(simulate({ ...plan, pack, gear: [{ item: "ring", quality: 1 }] })).rejects.toThrow(
    new RegExp(`seed \\d+ threw in tick ${tick}: Error: no luck\n.*p\\.js:2`),
  );
});

test("an unknown name is refused with the nearest one", async () => {
  await expect(simulate({ ...plan, encounter: "quary" })).rejects.toThrow(/did you mean "quarry"/);
  await expect(simulate({ ...plan, gear: [{ item: "blet", quality: 1 }] })).rejects.toThrow(
    /unknown item "blet"/,
  );
});

test("fray sim prints JSON and writes a report, and refuses a bad number", async () => {
  const html = join(folderWith(), "new", "folder", "report.html");
  const { stdout } = await runFray([
    "sim",
    "quarry",
    "--pack",
    SKIRMISH,
    "--runs",
    "200",
    "--json",
    "--html",
    html,
  ]);
  const simulation = await simulate({ ...plan, maxSeconds: 1800 });
  expect(JSON.parse(stdout)).toMatchObject(simulation.first.balance);
  expect(readFileSync(html, "utf8")).toBe(balancePage(simulation));
  expect(await runFray(["sim", "quarry", "--runs", "0"])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/--runs/),
  });
});

test("text stays text in a report, and charts draw any numbers", () => {
  const name = `"><script>alert(1)</script>`;
  const series = [
    { name, values: [NaN] },
    { name, values: [] },
  ];
  const markup = page(
    name,
    figures([{ label: name, value: name, note: name }]),
    table([name], [[name]]),
    barChart({ labels: [name], series, unit: name }),
    columnChart({ xLabel: name, yLabel: name, labels: [name], series }),
    lineChart({
      xLabel: name,
      yLabel: name,
      series: [
        { name, points: [[Infinity, -1]] },
        { name, points: [] },
      ],
    }),
  );
  expect(markup).not.toMatch(/<script|NaN|Infinity/);
  expect(
    textTable(
      ["Id", "N"],
      [
        ["中毒", 1234.5],
        ["a\u001b", 0.5],
      ],
    ),
  ).toBe("Id        N\n中毒  1,235\na\ufffd      0.5");
});
