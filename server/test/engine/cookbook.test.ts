import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { runScenarios } from "../../src/content/index.ts";
import { packagePath } from "../../src/paths.ts";
import { packFromYaml } from "../support/packs.ts";

const recipes = readFileSync(packagePath("docs/cookbook.md"), "utf8").split(/^## /m).slice(1);

test.each(recipes.map((text) => [text.split("\n")[0], /```yaml\n(.*?)```/s.exec(text)[1]]))(
  "%s",
  async (_title, yaml) => {
    const loaded = await packFromYaml(yaml);
    const results = runScenarios(loaded);
    expect(loaded.warnings).toEqual([]);
    expect(results.length).toBeGreaterThan(0);
    expect(results.filter(({ passed }) => !passed)).toEqual([]);
  },
);
