import { describe, expect, test } from "vitest";
import { defineCommand } from "../../src/console/index.ts";
import { packFromFiles, runScenarios } from "../../src/content/index.ts";
import { packFromYaml } from "../support/packs.ts";

async function resultOf(...lines: string[]) {
  const script = lines.map((line) => `    ${line}`).join("\n");
  const crash = defineCommand({ name: "crash", description: "", run: () => JSON.parse("{") });
  const text = `buffs: { coin: { onAdd: [{ type: damage, amount: 1, chance: 50% }] } }\nscenarios:\n  one: |\n${script}`;
  return runScenarios(await packFromYaml(text, [{ name: "crash", commands: [crash] }]))[0]!;
}

describe("the scenario runner", () => {
  test("a failed expect gives its file, its line and both sides, and stops the script", async () => {
    expect(await resultOf("spawn a", "", "expect a.alive && a.hp == 900 + 90", "show 1")).toMatchObject({
      passed: false,
      file: "pack.yaml",
      line: 6,
      message: expect.stringMatching(/a\.hp == .* is false: left is 1000, right is 990$/),
      output: [],
    });
  });

  test("equality allows an error of 1e-6 and no more", async () => {
    expect((await resultOf("expect 1 == 1.0000009")).passed).toBe(true);
    expect((await resultOf("expect 1 == 1.000002")).passed).toBe(false);
  });

  test("a refusal does not fail it, but an unknown name does", async () => {
    expect((await resultOf("spawn a", "kill a", "buff a coin", "expect !a.alive")).passed).toBe(true);
    expect(await resultOf("expect true", "kill b")).toMatchObject({ passed: false, line: 5 });
  });

  test("a script with no expect fails", async () => {
    expect(await resultOf("spawn a", "show a.hp")).toMatchObject({
      passed: false,
      line: 3,
      output: ["1000"],
    });
  });

  test("a throw fails only its scenario", async () => {
    expect(await resultOf("crash", "expect true")).toMatchObject({
      passed: false,
      line: 4,
      message: expect.stringContaining("SyntaxError"),
    });
  });

  test("the seed is fixed until a script changes it", async () => {
    const flips = [
      "spawn a",
      ...Array.from({ length: 30 }, () => ["buff a coin", "unbuff a coin", "show a.hp"]).flat(),
    ];
    const { output } = await resultOf(...flips);
    expect((await resultOf(...flips)).output).toEqual(output);
    expect((await resultOf("seed 2", ...flips)).output).not.toEqual(output);
  });

  test("lines that YAML has joined, and a name that a formula cannot spell, each get their cure", async () => {
    const [folded] = runScenarios(await packFromYaml("scenarios:\n  one:\n    spawn a\n    expect a.alive"));
    expect(folded?.message).toContain("write | after");
    expect((await resultOf("spawn big-rat", "expect big-rat.alive")).message).toContain("so write @1");
    await expect(packFromYaml("scenarios: { one: [spawn a] }")).rejects.toThrow("write | after");
  });

  test("a script in JSON is placed at its key, with the line of the script", async () => {
    const files = [{ name: "a.json", text: '{ "scenarios": {\n"one": "spawn a\\nexpect !a.alive" } }' }];
    expect(runScenarios(await packFromFiles(files, [], { background: false }))).toMatchObject([
      { line: 2, message: expect.stringContaining("line 2 of the script") },
    ]);
  });
});
