import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { runScenario } from "../../src/content/index.ts";
import { packagePath } from "../../src/paths.ts";
import { packFromYaml } from "../support/packs.ts";

const index = readFileSync(packagePath("docs/cookbook.md"), "utf8");

describe.each(readdirSync(packagePath("docs/cookbook")))("%s", (page) => {
  const recipes = readFileSync(packagePath(`docs/cookbook/${page}`), "utf8")
    .split(/^## /m)
    .slice(1);

  test.each(recipes.map((text) => [text.split("\n")[0], /```yaml\n(.*?)```/s.exec(text)[1]]))(
    "%s",
    async (title, yaml) => {
      const loaded = await packFromYaml(yaml);
      const results = loaded.pack.scenarios.list.map(({ id }) => runScenario(loaded, id, true));
      expect(loaded.warnings.map(({ message }) => message)).toEqual([]);
      expect(results.length).toBeGreaterThan(0);
      expect(results.filter(({ passed }) => !passed).map(({ message }) => message)).toEqual([]);
      expect(index).toContain(`[${title}](cookbook/${page}#`);
    },
  );
});
