import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { loadPack } from "../../src/content/index.ts";
import type { Calls } from "../../src/workbench/answers.ts";
import { BenchThread } from "../../src/workbench/thread.ts";

const PLUGIN = `import { definePlugin, defineStep } from "fray-battle-server";
export default definePlugin({
  name: "trouble",
  steps: [
    defineStep({ type: "hang", description: "Never returns.", fields: {}, run() { for (;;); } }),
    defineStep({ type: "quit", description: "Ends its thread.", fields: {}, run() { process.exit(); } }),
  ],
});
`;
const PACK = `plugins: [./trouble.ts]
buffs:
  hang: { onAdd: [{ type: hang }] }
  quit: { onAdd: [{ type: quit }] }
`;

async function openBench() {
  const folder = mkdtempSync(join(tmpdir(), "fray-bench-"));
  const write = (name: string, text: string) => writeFileSync(join(folder, name), text);
  write("trouble.ts", PLUGIN);
  write("pack.yaml", PACK);
  let served = await loadPack(folder);
  const thread = new BenchThread(() => served, undefined);
  onTestFinished(() => {
    thread.stop();
    rmSync(folder, { recursive: true });
  });
  return {
    thread,
    write,
    reload: async () => void (served = await loadPack(folder)),
    ask: async <Name extends keyof Calls>(name: Name, asked: Calls[Name][0]) =>
      JSON.parse(await thread.call(name, asked)),
  };
}

test("a ground that hangs leaves this thread free, takes no endless queue, and can be stopped", async () => {
  const { thread, ask } = await openBench();
  expect(await ask("look", {})).toMatchObject({ value: { paused: false } });
  const hung = ask("line", { line: "buff dummy hang" });
  const looks = Array.from({ length: 100 }, () => ask("step", {}));
  expect(await looks.at(-1)).toEqual({ error: expect.stringContaining("busy") });
  expect(await (await openBench()).ask("line", { line: "show 6 * 7" })).toMatchObject({
    value: { output: expect.stringContaining("42") },
  });
  thread.stop();
  expect(await hung).toEqual({ error: "The training ground has closed." });
});

test("a ground whose thread ends says so", async () => {
  const { ask } = await openBench();
  const closed = { error: "The training ground has closed." };
  expect(await ask("line", { line: "buff dummy quit" })).toEqual(closed);
  expect(await ask("look", {})).toEqual(closed);
});

test("starting over picks up a reloaded pack", async () => {
  const { ask, write, reload } = await openBench();
  await ask("look", {});
  write("more.yaml", "buffs: { fresh: {} }");
  await reload();
  const line = { line: "buff dummy fresh" };
  expect(await ask("line", line)).toMatchObject({ value: { code: "unknown" } });
  await ask("reset", {});
  expect(await ask("line", line)).toMatchObject({ value: { code: "ok" } });
});

test("a ground runs no plug-in code but what is served", async () => {
  const { ask, write } = await openBench();
  write("trouble.ts", `throw new Error("this ran");\n${PLUGIN}`);
  expect(await ask("look", {})).toEqual({ error: expect.stringContaining("Reload the pack") });
});
