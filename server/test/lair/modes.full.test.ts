import { expect, test } from "vitest";
import { loadPack } from "../../src/content/index.ts";
import { playMany } from "./modes.ts";

const { pack } = await loadPack();
const slow = { timeout: 600_000 };

test("over 200 nights of Survival the trees win between 30% and 80%", slow, () => {
  const { wins } = playMany(pack, "survival", 200);
  expect(wins).toBeGreaterThanOrEqual(60);
  expect(wins).toBeLessThanOrEqual(160);
});

test("three trees seldom carry a player who does nothing", slow, () => {
  expect(playMany(pack, "survival", 20, "ranger").wins).toBeLessThanOrEqual(5);
});

test("over 200 games of Capture either side wins between 40% and 60%", slow, () => {
  const { wins } = playMany(pack, "capture", 200);
  expect(wins).toBeGreaterThanOrEqual(80);
  expect(wins).toBeLessThanOrEqual(120);
});
