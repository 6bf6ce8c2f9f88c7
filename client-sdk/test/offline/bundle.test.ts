import { createContext, runInContext } from "node:vm";
import { build } from "vite";
import { expect, test } from "vitest";
import manifest from "../../../package.json" with { type: "json" };
import { loadPack } from "../../../server/src/content/index.ts";
import { Battle } from "../../../server/src/engine/index.ts";
import { packagePath } from "../../../server/src/paths.ts";

/** One of the package's entries as a script for a browser, and the modules in it. */
async function bundled(built: string) {
  const entry = packagePath(built.replace("dist/", "").replace(/\.js$/, ".ts"));
  const [{ output }] = await build({
    configFile: false,
    logLevel: "silent",
    build: { write: false, minify: false, lib: { entry, formats: ["iife"], name: "Fray" } },
  });
  return {
    code: output[0].code,
    nodeOnly: output[0].moduleIds.filter((id) => /browser-external|@colyseus\/core/.test(id)),
  };
}

test("/engine, which is also the main entry in a browser, plays the raid with nothing of Node's and no eval", async () => {
  expect(manifest.exports["."].browser).toBe(manifest.exports["./engine"]);
  const { code, nodeOnly } = await bundled(manifest.exports["./engine"]);
  expect(nodeOnly).toEqual([]);
  const { data, pack } = await loadPack();
  // Every browser has these two, though the language has not.
  const globals = { TextDecoder, TextEncoder, text: JSON.stringify(data) };
  const context = createContext(globals, { codeGeneration: { strings: false } });
  const play = `${code};
    const { pack } = Fray.compilePack(JSON.parse(text), Fray.builtIns);
    const battle = new Fray.Battle(pack, { seed: 1, encounter: "dragon-lair" });
    while (battle.tick < 300) battle.step();
    battle.hash();`;
  const battle = new Battle(pack, { seed: 1, encounter: "dragon-lair" });
  while (battle.tick < 300) battle.step();
  expect(runInContext(play, context)).toBe(battle.hash());
});

test("/offline holds nothing of Node's, or of Colyseus's server", async () => {
  expect((await bundled(manifest.exports["./offline"])).nodeOnly).toEqual([]);
});
