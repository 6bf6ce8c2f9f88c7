import { expect, test } from "vitest";
import { loadPack } from "../../src/content/index.ts";
import { expectSoundRaids } from "./raids.ts";

test("over 200 raids the allies win between 30% and 90%", { timeout: 600_000 }, async () => {
  const { pack } = await loadPack();
  const wins = expectSoundRaids(pack, 200).filter(({ won }) => won).length;
  expect(wins).toBeGreaterThanOrEqual(60);
  expect(wins).toBeLessThanOrEqual(180);
});
