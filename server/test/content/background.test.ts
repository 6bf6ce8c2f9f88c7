import { describe, expect, test } from "vitest";
import { loadPack, loadPackInBackground, packFromFiles } from "../../src/content/index.ts";
import { defineStep } from "../../src/engine/index.ts";
import { folderWith, problemsFrom } from "../support/packs.ts";

function buffs(count: number, step: string): string {
  const one = (index: number): string => `  b${index}: { duration: ${index + 1}t, onAdd: [${step}] }\n`;
  return `buffs:\n${Array.from({ length: count }, (_, index) => one(index)).join("")}`;
}

describe("loading in the background", () => {
  test("gives what loading at once gives, for 5,000 buffs", async () => {
    const folder = folderWith({ "buffs.yaml": buffs(5000, "{ type: damage, amount: 10 * stacks }") });
    const [background, atOnce] = await Promise.all([loadPackInBackground(folder), loadPack(folder)]);
    expect(background.pack.buffs.list).toHaveLength(5000);
    expect(background.hash).toBe(atOnce.hash);
  });

  test("places its problems", async () => {
    const folder = folderWith({ "buffs.yaml": `${buffs(250, "")}  last: { duration: 2 }` });
    expect(await problemsFrom(loadPackInBackground(folder))).toMatchObject([
      { file: "buffs.yaml", line: 252, column: 11 },
    ]);
  });

  test("lets timers run while it links", async () => {
    let turns = 0;
    const seen = new Set<number>();
    const timer = setInterval(() => turns++, 0);
    const slow = defineStep({
      type: "slow",
      description: "Takes a millisecond to link.",
      fields: {},
      check() {
        seen.add(turns);
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
      },
      run() {},
    });
    const plugin = { name: "slow", hash: "", specifier: "", plugin: { name: "slow", steps: [slow] } };
    await packFromFiles([{ name: "a.yaml", text: buffs(100, "{ type: slow }") }], [plugin]).finally(() =>
      clearInterval(timer),
    );
    // A slice of 3 ms has room for at most 4 of the 100, and a slower machine only makes more slices.
    expect(seen.size).toBeGreaterThanOrEqual(20);
  });
});
