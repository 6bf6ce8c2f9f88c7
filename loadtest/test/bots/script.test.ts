import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { packagePath } from "../../../server/src/paths.ts";
import { tempFolder } from "../../../server/test/support/services.ts";
import { percentiles, record } from "../../src/histogram.ts";
import { Recorder } from "../../src/recorder.ts";
import { findScript, readScript } from "../../src/script-file.ts";
import { planScript } from "../../src/script.ts";
import { driftPercent } from "../../src/server-watch.ts";
import { emptyTally } from "../../src/tally.ts";

const folder = tempFolder();
afterAll(() => rmSync(folder, { recursive: true }));

test.each(readdirSync(packagePath("loadtest", "scripts")))("the shipped script %s is valid", async (file) => {
  const name = file.replace(/\.\w+$/, "");
  expect(planScript(await readScript(findScript(name))).name).toBe(name);
});

test("top-level fields are the groups' defaults, and flags replace the first group's", () => {
  const plan = planScript(
    { think: "1.5s", rooms: 3, duration: "2m", groups: [{ rooms: 4 }, { think: "50ms", class: "mage" }] },
    { rooms: 9, rampUp: "1s" },
  );
  expect(plan).toMatchObject({
    duration: 120_000,
    rampUp: 1000,
    groups: [
      { rooms: 9, think: 1500 },
      { rooms: 3, think: 50, class: ["mage"] },
    ],
  });
});

test("every mistake in a script is reported with its line", async () => {
  const file = join(folder, "bad.yaml");
  writeFileSync(
    file,
    "think: 200\nroms: 2\ngroups:\n  - behaviour: figth\nthresholds:\n  fialed: { max: 0 }\n",
  );
  const message = await readScript(file).catch((error: Error) => error.message);
  expect(message).toContain("bad.yaml:1: think: expected a duration with its unit");
  expect(message).toMatch(/bad.yaml:2: .*"roms"/);
  expect(message).toContain("bad.yaml:4: groups.0.behaviour: expected a function or one of fight");
  expect(message).toMatch(/bad.yaml:6: thresholds.*fialed/);
  expect(() => findScript("riad")).toThrow(/one of .*raid/);
});

test("percentiles are read off the recorded values", () => {
  const histogram = {};
  expect(percentiles(histogram).p99).toBeNull();
  for (let value = 1; value <= 200; value++) record(histogram, value);
  expect(percentiles(histogram)).toEqual({ count: 200, p50: 100, p95: 190, p99: 198, max: 200 });
});

test.each([
  [0.3, 2, false],
  [0.95, 2, true],
  [0.3, 80, true],
])("with one worker %f busy and %d ms late, bottleneck is %s", (busy, lag, bottleneck) => {
  const recorder = new Recorder();
  const idle = { tally: emptyTally(), busy: 0, lag: 0 };
  for (let second = 1; second <= 5000; second++) recorder.add([idle, { ...idle, busy, lag }], second);
  expect(recorder.generator).toMatchObject({ workers: 2, bottleneck });
  expect(recorder.timeline.length).toBeLessThanOrEqual(1200);
});

test("memory drift leaves out the warm-up and single spikes, and shows a steady leak", () => {
  expect(driftPercent([10, 40, 70, 100, 100, 100, 100, 100, 100, 100, 900, 100])).toBe(0);
  expect(driftPercent([80, 85, 90, 95, 100, 105, 110, 115, 120, 125, 130, 135])).toBe(30);
  expect(driftPercent([100, 100])).toBeNull();
});
