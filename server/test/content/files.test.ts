import { symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { readYaml } from "../../src/content/parse/yaml.ts";
import {
  formatProblem,
  loadPack,
  PACK_LIMITS,
  packFromData,
  packFromFiles,
} from "../../src/content/index.ts";
import { folderWith, packFromYaml, problemsFrom, problemsOf } from "../support/packs.ts";

async function report(files: Record<string, string | Uint8Array>): Promise<string[]> {
  return (await problemsFrom(loadPack(folderWith(files)))).map((problem) => formatProblem(problem));
}

async function yamlReport(text: string): Promise<string> {
  return (await problemsOf(text)).map((problem) => formatProblem(problem)).join("\n");
}

describe("a pack's files", () => {
  test("sections merge across folders and formats, in the order of the names", async () => {
    const { pack, files } = await loadPack(
      folderWith({
        "b.YAML":
          "buffs: { 中毒: { duration: 1s } }\n---\nskills: { sting: { do: [{ type: applyBuff, buff: 中毒 }] } }",
        "a/deep.json": '{\n\t"$schema": "x",\n\t"buffs": { "haste": {} }\n}',
        "c/buffs.csv": "id,duration\nslow,2s",
        "package.json": '{ "name": "game" }',
        "pack.schema.json": '{ "type": "object" }',
        "~$buffs.xlsx": "a lock file",
        ".git/config.yaml": "nonsense",
        "node_modules/x/y.yaml": "nonsense",
        "notes.md": "nonsense",
      }),
    );
    expect([...pack.buffs.ids()]).toEqual(["haste", "中毒", "slow"]);
    expect(files.map(({ name }) => name)).toEqual(["a/deep.json", "b.YAML", "c/buffs.csv"]);
  });

  test("a folder that links to itself is read once", async () => {
    const folder = folderWith({ "a.yaml": "buffs: { a: {} }" });
    symlinkSync(folder, join(folder, "again"));
    expect((await loadPack(folder)).files).toHaveLength(1);
  });

  test("line ends, a BOM, comments and the split into files leave the hash alone", async () => {
    const text = "buffs:\n  é: { duration: 1s }\nscenarios:\n  one: |\n    spawn a\n    expect a.alive\n";
    const plain = await packFromYaml(text);
    const windows = await packFromYaml(`\uFEFF# note\r\n${text.normalize("NFD").replaceAll("\n", "\r\n")}`);
    expect(windows.hash).toBe(plain.hash);
    expect(packFromData(JSON.parse(JSON.stringify(plain.data))).hash).toBe(plain.hash);
    expect((await packFromYaml(text.replace("1s", "2s"))).hash).not.toBe(plain.hash);
  });

  test("anchors, aliases and merge keys share definitions", async () => {
    const { data } = await packFromYaml(`
      x-short: &short { duration: 1s, maxStacks: 2 }
      buffs:
        a: *short
        b: { <<: *short, maxStacks: 3 }
        007: { maxStacks: 4, <<: *short }`);
    expect(data.buffs).toEqual({
      a: { duration: "1s", maxStacks: 2 },
      b: { duration: "1s", maxStacks: 3 },
      "007": { duration: "1s", maxStacks: 4 },
    });
  });

  test("a missing path, an empty folder and an empty pack are refused", async () => {
    await expect(loadPack(join(folderWith(), "nowhere"))).rejects.toThrow("no such file or folder");
    await expect(loadPack(folderWith())).rejects.toThrow("a folder that has some");
    await expect(packFromYaml("# nothing yet")).rejects.toThrow("defines nothing");
  });
});

describe("mistakes", () => {
  test("all come at once, each with its file, line and nearest name", async () => {
    const lines = await report({
      "a.yaml": [
        "buffs:",
        "  poison:",
        "    duraton: 2s",
        "    effects:",
        "      - type: periodic",
        "        every: 2",
        "        do: [{ type: damage, amount: 10 * stack }]",
        "  poison: {}",
        "skils: { a: {} }",
      ].join("\n"),
      "b.json":
        '{\n"buffs": { "poison": {} },\n"skills": { "s": { "do": [\n{ "type": "applyBuff", "buff": "posion" }] } } }',
    });
    expect(lines).toEqual([
      expect.stringMatching(/^a\.yaml:3:5: error: .*did you mean "duration"/),
      expect.stringMatching(/^a\.yaml:6:9: error: .*needs a unit/),
      expect.stringMatching(/^a\.yaml:7:30: error: .*did you mean "stacks"/),
      expect.stringMatching(/^a\.yaml:8:3: error: duplicate "poison".*line 2/),
      expect.stringMatching(/^a\.yaml:9:1: error: .*did you mean "skills"/),
      expect.stringMatching(/^b\.json:2:12: error: duplicate "poison" in buffs.*a\.yaml:2/),
      expect.stringMatching(/^b\.json:4:24: error: .*did you mean "poison"/),
    ]);
  });

  test("a duplicate hides no other mistake on its line", async () => {
    expect(await report({ "a.json": '{"buffs":{"a":{"duration":2},"a":{}}}' })).toHaveLength(2);
  });

  test("a syntax error hides no other mistake, and invents none", async () => {
    const lines = await report({
      "a.yaml": "buffs:\n  first: { maxStaks: 2 }\n  broken: { duration: 1s\n  later: {}\n",
      "b.yaml": "units:\n  u: { buffs: [later], stat: {} }",
    });
    expect(lines).toEqual([
      expect.stringMatching(/^a\.yaml:2:.*did you mean "maxStacks"/),
      expect.stringMatching(/^a\.yaml:[34]:.*}/),
      expect.stringMatching(/^b\.yaml:2:.*did you mean "stats"/),
    ]);
  });

  test("a name that a broken file may define is not reported, whatever its kind; one that none could is", async () => {
    const uses = `skills:
  a: { clip: swing }
  b: { if: 'stacks(owner, "later") > 0', do: [] }
  c: { if: owner.luck > 0, do: [] }
  d: { do: [{ type: applyBuff, buff: later }] }
  e: { if: 'has(owner, "holy")', do: [] }
  f: { if: 'can(owner, "fly")', do: [] }
  g: { do: [{ type: explode }] }
`;
    const linesIn = async (files: Record<string, string>) =>
      (await problemsFrom(loadPack(folderWith(files))))
        .filter(({ file }) => file === "b.yaml")
        .map(({ line, code }) => [line, code]);
    const always = [7, 8].map((line) => [line, undefined]);
    expect(await linesIn({ "a.yaml": "buffs: { broken: {", "b.yaml": uses })).toEqual(always);
    expect(await linesIn({ "b.yaml": uses.replace(/ {2}e:.*/, "") })).toEqual([
      ...[2, 3, 4, 5].map((line) => [line, "undefinedName"]),
      ...always,
    ]);
  });

  test.each([
    ["a negation that YAML would drop", "skills:\n  s:\n    if: ! source.alive\n    do: []", /:3:.*quotes/],
    [
      "a negation that YAML takes for a tag",
      "skills:\n  s:\n    if: !source.alive\n    do: []",
      /:3:.*quotes/,
    ],
    [
      "a comma in a formula",
      "skills:\n  s: { do: [{ type: heal, amount: min(1, 2) }] }",
      /:2:.*comma needs quotes/,
    ],
    ["a number that is not finite", "buffs:\n  b: { priority: .inf }", /:2:.*not a finite number/],
    ["a name that would set a prototype", "buffs:\n  __proto__: {}", /:2:.*cannot be a name/],
    ["an alias of itself", "buffs: &all\n  b: *all", /:2:.*no complete anchor/],
    ["a no-break space after a key", "buffs:\n  a:\n    name:\u00A0x\n    duration: 1s", /:3:.*no-break/],
    ["a no-break space after the only key", "settings:\n  tickRate:\u00A0 20", /:2:.*no-break/],
    ["a no-break space as indentation", "buffs:\n\u00A0\u00A0a: {}", /:2:.*no-break/],
    ["a list for a section", "buffs:\n  - id: a", /:1:.*map from ids to definitions/],
  ])("%s is refused, once", async (_name, text, expected) => {
    const found = await yamlReport(text);
    expect(found).toMatch(expected);
    expect(found.split("\n")).toHaveLength(1);
  });

  test("text that is not UTF-8 is refused at its line", async () => {
    const lines = await report({ "a.yaml": Buffer.from("buffs:\n  a: { name: caf\xe9 }", "latin1") });
    expect(lines).toEqual([expect.stringMatching(/^a\.yaml:2: error: .*save the file again as UTF-8/)]);
  });

  test("a warning does not stop the pack", async () => {
    const { warnings } = await packFromYaml(
      "buffs:\n  b:\n    effects:\n      - { type: stat, stat: attack, increase: 30 }",
    );
    expect(warnings).toMatchObject([{ severity: "warning", file: "pack.yaml", line: 4 }]);
  });
});

describe("a file that is read in pieces", () => {
  const definitions = (count: number) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, at) => [`id${at}`, { tags: [`${at}`], name: "a, b" }]),
    );

  test("gives what the library gives for the whole, in any style", () => {
    const counts = fc.integer({ min: 0, max: 300 });
    const styles = fc.constantFrom<(value: object) => string>(
      (value) => stringify(value).replace(/^ {2}id\d*0:/gm, "\n  # a comment\n$&"),
      (value) => stringify(value, { collectionStyle: "flow" }),
      (value) => JSON.stringify(value),
      (value) => JSON.stringify(value, null, "\t"),
    );
    const property = fc.property(counts, counts, styles, (first, second, style) => {
      const shared = { name: "under an anchor" };
      const text = style({
        "x-shared": shared,
        buffs: { ...definitions(first), late: shared },
        skills: definitions(second),
      });
      const { documents, mistakes } = readYaml(text);
      expect(mistakes).toEqual([]);
      expect(JSON.stringify(documents[0]?.value)).toBe(JSON.stringify(parse(text)));
    });
    fc.assert(property, { seed: 1, numRuns: 20 });
  });

  test("still finds a duplicate id, and places a mistake far down", async () => {
    const found = await problemsOf(
      `${stringify({ buffs: definitions(500) })}  id0: {}\n  last: { duraton: 1s }`,
    );
    expect(found).toMatchObject([
      { line: 2002, message: expect.stringMatching(/duplicate "id0".*line 2$/) },
      { line: 2003, column: 11 },
    ]);
  });
});

describe("limits", () => {
  test("a file past the size limit is refused unread", async () => {
    const folder = folderWith({ "big.yaml": "" });
    truncateSync(join(folder, "big.yaml"), PACK_LIMITS.fileBytes + 1);
    await expect(loadPack(folder)).rejects.toThrow("the limit is 32 MiB");
  });

  test("a draft with too many files is refused", async () => {
    const files = Array.from({ length: PACK_LIMITS.files + 1 }, (_, at) => ({
      name: `${at}.yaml`,
      text: "",
    }));
    await expect(packFromFiles(files)).rejects.toThrow("at most 2000 files");
  });

  test.each(["[", "{ a: ", "- "])("nesting with %j is refused", async (opening) => {
    expect(await yamlReport(`buffs:\n  ${opening.repeat(200_000)}`)).toMatch(/nested more than 64 deep/);
  });

  test("one definition cannot fill the memory", async () => {
    expect(await yamlReport(`buffs:\n  a: { tags: [${"1,".repeat(2_000_000)}] }`)).toMatch(
      /more than 1000000 tokens/,
    );
  });

  test("aliases cannot multiply or deepen a file without bound", async () => {
    const chain = (count: number, copies: number): string =>
      Array.from(
        { length: count },
        (_, at) => `x-${at + 1}: &a${at + 1} [${`*a${at},`.repeat(copies)}]`,
      ).join("\n");
    expect(await yamlReport(`x-0: &a0 1\n${chain(30, 10)}`)).toMatch(/aliases copy more than 1000000 values/);
    expect(await yamlReport(`x-0: &a0 1\n${chain(100, 1)}`)).toMatch(/nested more than 64 deep/);
  });
});
