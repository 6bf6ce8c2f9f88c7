import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith } from "../support/packs.ts";
import { runFray } from "../support/server.ts";

const SCENARIOS = "scenarios:\n  good: |\n    expect 1 == 1\n  bad: |\n    spawn a\n    expect a.hp == 5\n";

describe("the commands for a pack", () => {
  test("check lists the mistakes as one JSON object, and fails", async () => {
    const folder = folderWith({ "pack/a.yaml": "buffs:\n  a: { duraton: 1s }\n  b: { duration: 1 }" });
    const { code, stdout } = await runFray(["check", "pack", "--json"], folder);
    expect(code).toBe(1);
    const file = join("pack", "a.yaml");
    expect(JSON.parse(stdout)).toMatchObject({
      ok: false,
      errors: 2,
      problems: [
        { file, line: 2 },
        { file, line: 3 },
      ],
    });
  });

  test("check makes the folders of the files that it writes, and names a path that cannot be one", async () => {
    const folder = folderWith({ "a.yaml": SCENARIOS });
    await runFray(["check", "a.yaml", "--schema", "x/y/s.json", "--reference", "z/r.md"], folder);
    for (const file of ["x/y/s.json", "z/r.md"])
      expect(readFileSync(join(folder, file), "utf8")).not.toBe("");
    expect(await runFray(["check", "a.yaml", "--schema", "x"], folder)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("cannot write x:"),
    });
  });

  test.each(["check", "test"])("%s says so when it uses the built-in pack", async (command) => {
    const folder = folderWith({ "a.yaml": SCENARIOS });
    expect((await runFray([command], folder)).stdout).toMatch(/Using the built-in pack.*\n\d+ \w+, 0 \w+\n$/);
    expect((await runFray([command, "a.yaml"], folder)).stdout).not.toContain("built-in");
  });

  test("test prints each failure's place and ends with the count", async () => {
    const { code, stdout } = await runFray(["test", "a.yaml"], folderWith({ "a.yaml": SCENARIOS }));
    expect(code).toBe(1);
    expect(stdout).toMatch(/a\.yaml:6: expect a\.hp == 5\n.*left is 1000, right is 5\n1 passed, 1 failed\n$/);
  });

  test("console goes on after a mistake in a piped script, and then fails", async () => {
    const folder = folderWith({ "a.yaml": SCENARIOS });
    const { code, stdout } = await runFray(
      ["console", "a.yaml", "--json"],
      folder,
      "kill dumy\nshow caster.attack\n",
    );
    expect(code).toBe(1);
    expect(JSON.parse(stdout).lines).toMatchObject([{ failed: true }, { failed: false, output: "100" }]);
  });

  test("console takes any seed that a battle can have", async () => {
    const folder = folderWith({ "a.yaml": SCENARIOS });
    const withSeed = (seed: number) => runFray(["console", "a.yaml", `--seed=${seed}`], folder, "units\n");
    expect(await withSeed(2 ** 32 - 1)).toMatchObject({ code: 0, stdout: expect.stringContaining("dummy") });
    expect(await withSeed(2 ** 32)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("whole number"),
    });
  });

  test("--json gives one object for an unknown command, and beside a plug-in that logs and throws", async () => {
    const folder = folderWith({
      "a.yaml": "plugins: [./p.js]\nskills: { zap: { do: [{ type: zap }] } }",
      "p.js": `console.log("loading");
        export default { name: "p", steps: [{ type: "zap", fields: {}, run() { throw new Error("boom"); } }] };`,
    });
    const unknown = await runFray(["chek", "--json"], folder);
    expect([unknown.code, JSON.parse(unknown.stdout).error]).toEqual([1, expect.stringContaining("check")]);
    const { code, stdout, stderr } = await runFray(
      ["console", ".", "--json"],
      folder,
      "cast caster zap dummy\n",
    );
    expect([code, stderr]).toEqual([1, "loading\n"]);
    expect(JSON.parse(stdout).error).toMatch(/^cast caster zap dummy\n.*boom\n.*p\.js:2/);
  });

  test.each([
    ["--json", 1, { ok: false, error: expect.stringContaining("name a command: serve, check") }],
    ["--json check a.yaml", 0, { ok: true, definitions: { scenarios: 2 } }],
    ["check --help --json", 0, { ok: true, text: expect.stringContaining("--strict") }],
  ])("fray %s prints one object", async (line, exit, object) => {
    const { code, stdout } = await runFray(line.split(" "), folderWith({ "a.yaml": SCENARIOS }));
    expect([code, JSON.parse(stdout)]).toMatchObject([exit, object]);
  });

  test("init makes a project that runs, and overwrites nothing", async () => {
    const folder = folderWith({ "game/README.md": "mine" });
    expect((await runFray(["init", "game"], folder)).code).toBe(0);
    expect(readFileSync(join(folder, "game/README.md"), "utf8")).toBe("mine");
    expect(existsSync(join(folder, "game/package.json"))).toBe(true);
    expect(readFileSync(join(folder, "game/.npmrc"), "utf8")).toContain("install-links=true");
    expect(readFileSync(join(folder, "game/pack.schema.json"), "utf8")).toContain('"const":"siphon"');
    expect(await runFray(["test", "game"], folder)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("2 passed"),
    });
    expect(await runFray(["init", "game"], folder)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("exists already"),
    });
  });
});
