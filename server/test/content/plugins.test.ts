import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  loadPack,
  loadPackInBackground,
  packFromData,
  packFromFiles,
  runScenarios,
} from "../../src/content/index.ts";
import { folderWith, problemsFrom, sessionOf } from "../support/packs.ts";

const PLUGIN = `
import { definePlugin, defineStep, field } from "fray-battle-server/engine";
import { FACTOR } from "./factor.js";

export default definePlugin({
  name: "sap",
  steps: [defineStep({
    type: "sap",
    description: "Takes hp.",
    fields: { hpLost: field.number() },
    run: (config, ctx, to) => to.setHp(to.hp - FACTOR * config.hpLost(ctx)),
  })],
});`;

function project(extension: string): string {
  return folderWith({
    "package.json": '{ "type": "module" }',
    [`code/sap.${extension}`]: PLUGIN,
    "code/factor.js": "export const FACTOR = 2;",
    "data/pack.yaml": `plugins: [../code/sap.${extension}]\nscenarios:\n  saps: |\n    spawn a\n    cast a sap a\n    expect a.hp == 990`,
    "data/skills.csv": "id,do.0.type,DO.0.HP LOST\nsap,sap,5",
  });
}

describe("plug-ins", () => {
  test.each(["ts", "js", "mjs"])(
    "a .%s module gets the running engine, with nothing installed",
    async (extension) => {
      expect(runScenarios(await loadPack(project(extension)))).toMatchObject([{ passed: true }]);
    },
  );

  test("a reload runs changed code, and leaves the old pack its own", async () => {
    const folder = project("js");
    const first = await loadPack(folder);
    writeFileSync(join(folder, "code/factor.js"), "export const FACTOR = 3;");
    const second = await loadPackInBackground(folder);
    const hpAfter = (loaded: typeof first) =>
      sessionOf(loaded, "spawn a\ncast a sap a").battle.named("a")?.hp;
    expect([hpAfter(first), hpAfter(second)]).toEqual([990, 985]);
    expect(second.plugins[0]?.hash).not.toBe(first.plugins[0]?.hash);
    expect(second.hash).not.toBe(first.hash);
  });

  test("a draft and a replay use the loaded plug-ins, and can name no others", async () => {
    const { files, plugins, data, hash } = await loadPack(project("ts"));
    expect((await packFromFiles(files, plugins, { background: false })).hash).toBe(hash);
    expect(packFromData(data, plugins).hash).toBe(hash);
    expect(() => packFromData(data, [])).toThrow('skills.sap.do.0.type: unknown step "sap"');

    const module = join(folderWith({ "other.js": "globalThis.draftRanCode = true;" }), "other.js");
    const draft = [{ name: "a.yaml", text: `buffs: { a: {} }\nplugins: [${JSON.stringify(module)}]` }];
    await expect(packFromFiles(draft, plugins)).rejects.toThrow(
      /a\.yaml:2.*a draft cannot name plug-in code/,
    );
    expect(() => packFromData({ plugins: [module] }, [])).toThrow('unknown section "plugins"');
    expect(globalThis).not.toHaveProperty("draftRanCode");
  });

  test("a check that throws is reported at the definition, beside the other mistakes", async () => {
    const folder = folderWith({
      "a.yaml": "plugins: [./p.js]\nskills:\n  a: { do: [{ type: zap }] }\n  b: { cooldown: 1 }",
      "p.js": `export default { name: "p", steps: [{ type: "zap", fields: {}, run() {}, check: (c) => c.a.b }] };`,
    });
    expect(await problemsFrom(loadPack(folder))).toMatchObject([
      { line: 3, message: expect.stringContaining("this skill uses threw TypeError") },
      { line: 4, message: expect.stringContaining("needs a unit") },
    ]);
  });

  test.each([
    ["is missing", undefined, /not found at .*p\.ts$/],
    ["has a syntax error", "const a = 1;\nexport default {", /p\.ts:2/],
    ["throws", "\n\nthrow new Error('no luck');", /no luck \(p\.ts:3\)/],
    ["exports something else", "export const a = 1;", /export default definePlugin/],
    [
      "misspells a list",
      'export default { name: "p", step: [] };',
      /unknown list "step"; did you mean "steps"/,
    ],
    ["gives one step for a list", 'export default { name: "p", steps: {} };', /steps: expected array/],
    ["lists nothing", 'export default { name: "p", nodes: [undefined] };', /nodes\.0: .*defineNode/],
    [
      "lists a step as an effect",
      'export default { name: "p", effects: [{ type: "a", fields: {}, run() {} }] };',
      /effects\.0: expected either `hooks` or `create`/,
    ],
    [
      "does not call a field's maker",
      'export default { name: "p", steps: [{ type: "a", fields: { n() {} }, run() {} }] };',
      /steps\.0\.fields\.n: expected a zod schema/,
    ],
    [
      "has an async step",
      'export default { name: "p", steps: [{ type: "a", fields: {}, async run() {} }] };',
      /steps\.0\.run is async/,
    ],
    [
      "has an async function deeper in a definition",
      'export default { name: "p", commands: [{ name: "a", usage: "a", run() {}, args: { n: { parse: async () => 1 } } }] };',
      /commands\.0\.args\.n\.parse is async/,
    ],
    [
      "takes a built-in step's name",
      'export default { name: "p", steps: [{ type: "damage", fields: {}, run() {} }] };',
      /"damage" to steps/,
    ],
    [
      "takes a built-in command's name",
      'export default { name: "p", commands: [{ name: "wait", usage: "wait", run() {} }] };',
      /the command "wait"/,
    ],
  ])("one that %s is reported where it is named", async (_name, source, expected) => {
    const folder = folderWith({
      "a.yaml": "buffs: { a: {} }\nplugins: [./p.ts]",
      ...(source && { "p.ts": source }),
    });
    expect(await problemsFrom(loadPack(folder))).toMatchObject([
      { file: "a.yaml", line: 2, message: expect.stringMatching(expected) },
    ]);
  });
});
