import { expect, test } from "vitest";
import { loadPack } from "../../src/content/index.ts";
import { FINISHED, playDungeon } from "./dungeon.ts";

const { pack } = await loadPack();
const RUNS = Number(process.env.DUNGEON_RUNS ?? 200);

test(`trees finish the dungeon ${RUNS} times, with nobody stuck`, { timeout: 900_000 }, () => {
  for (let seed = 1; seed <= RUNS; seed++)
    expect(playDungeon(pack, seed)).toMatchObject({ seed, ...FINISHED });
});
