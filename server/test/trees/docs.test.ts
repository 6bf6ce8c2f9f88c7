import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../../src/paths.ts";
import { problemsOf, testScenariosIn } from "../support/packs.ts";

const page = readFileSync(packagePath("docs/trees.md"), "utf8");
const examples = [...page.matchAll(/```yaml\n([^`]*)```/g)].map((match) => match[1]!);

await testScenariosIn(examples[0]!);

test("every example on the page about trees is a sound pack", async () => {
  expect(await Promise.all(examples.map((example) => problemsOf(example)))).toEqual([[], [], []]);
});
