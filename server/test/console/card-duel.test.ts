import { expect, test } from "vitest";
import { loadPack } from "../../src/content/index.ts";
import { packagePath } from "../../src/paths.ts";
import { testScenarios } from "../support/packs.ts";

const EXAMPLE = packagePath("server", "examples", "card-duel");

await testScenarios(EXAMPLE);

test("the example loads with no warning", async () => {
  expect((await loadPack(EXAMPLE)).warnings).toEqual([]);
});
