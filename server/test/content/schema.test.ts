import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { loadPack, packJsonSchema, referenceOf, runScenarios } from "../../src/content/index.ts";
import { packagePath } from "../../src/paths.ts";
import { folderWith, packFromYaml } from "../support/packs.ts";

const { pack } = await packFromYaml("buffs: { a: {} }");
const page = (name: string): string => readFileSync(packagePath("docs", name), "utf8");

describe("the reference", () => {
  test("is what the schemas give; `npm run -s fray -- check --reference docs/reference.md` renews it", () => {
    expect(page("reference.md")).toBe(referenceOf(pack));
  });

  test("says what every field means", () => {
    expect(
      referenceOf(pack)
        .split("\n")
        .filter((line) => line.endsWith("|  |")),
    ).toEqual([]);
  });
});

describe("the JSON Schema", () => {
  const schema = packJsonSchema(pack);

  test("leads from a buff to its effects, and from those to their steps", () => {
    expect(schema).toHaveProperty(
      "properties.buffs.additionalProperties.anyOf.0.properties.effects.items.$ref",
      "#/definitions/effect",
    );
    expect(schema).toHaveProperty(
      "properties.trees.additionalProperties.anyOf.0.allOf.0.$ref",
      "#/definitions/node",
    );
    expect(schema.definitions).toMatchObject({
      effect: {
        allOf: expect.arrayContaining([
          expect.objectContaining({
            if: { required: ["type"], properties: { type: { const: "periodic" } } },
          }),
        ]),
      },
    });
    expect(JSON.stringify(schema.definitions)).toMatch(
      /"const":"periodic".*?"do":\{[^{}]*"items":\{"\$ref":"#\/definitions\/step"/,
    );
  });

  test("refers to nothing that it does not define", () => {
    const names = [...JSON.stringify(schema).matchAll(/"\$ref":"([^"]*)"/g)].map(([, name]) => name);
    expect(new Set(names)).toEqual(
      new Set(["effect", "step", "node", "search"].map((name) => `#/definitions/${name}`)),
    );
  });
});

test("the example in the page on plug-ins runs", async () => {
  const blocks = page("plugins.md").matchAll(/^`([\w/.]+)`:\n\n```\w+\n([^]*?)^```$/gm);
  const folder = folderWith(Object.fromEntries([...blocks].map(([, name, text]) => [name!, text!])));
  expect(runScenarios(await loadPack(folder))).toMatchObject([{ passed: true }]);
});
