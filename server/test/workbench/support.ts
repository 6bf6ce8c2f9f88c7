import { expect } from "vitest";
import type { LoadedPack } from "../../src/content/index.ts";
import { Bench } from "../../src/workbench/bench.ts";

/** A paused bench on which these lines have run. */
export async function benchOn(loaded: LoadedPack, lines: string[]) {
  const bench = new Bench(loaded, async () => loaded);
  bench.paused = true;
  for (const line of lines) expect(await bench.run(line)).toMatchObject({ failed: false });
  return bench;
}

export const amounts = (bench: Bench) => bench.frame().inspection!.hits.map(({ amount }) => amount);
