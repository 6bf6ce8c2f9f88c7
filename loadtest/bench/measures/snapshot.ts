import { loadPack } from "../../../server/src/content/index.ts";
import { Battle, type Pack, type Snapshot } from "../../../server/src/engine/index.ts";
import { figure, race, type BenchOptions, type Figure } from "../figure.ts";
import { tiled } from "./scaling.ts";

/** By then the fight is at its height. */
const TICKS = 900;
const CALLS = 200;

/** Milliseconds from a battle to its JSON text, and back. */
async function timesOf(
  pack: Pack,
  encounter: string,
  rounds: number,
): Promise<{ save: number; restore: number }> {
  const battle = new Battle(pack, { seed: 1, encounter });
  while (battle.tick < TICKS) battle.step();
  const text = JSON.stringify(battle.snapshot());
  const calls = Math.ceil((CALLS * 17) / Math.max(17, battle.units.length));
  const [save, restore] = await race(rounds * 2, [
    [calls, () => JSON.stringify(battle.snapshot())],
    [calls, () => Battle.restore(pack, JSON.parse(text) as Snapshot)],
  ]);
  return { save: save! / 1e6, restore: restore! / 1e6 };
}

/** A raid's snapshot and restore, and how they grow with ten times the units. */
export async function snapshot({ rounds }: BenchOptions): Promise<Figure[]> {
  const raid = await timesOf((await loadPack()).pack, "dragon-lair", rounds);
  const one = await timesOf(tiled(1, 1), "benchmark", rounds);
  const ten = await timesOf(tiled(5, 2), "benchmark", rounds);
  return (["save", "restore"] as const).flatMap((which) => {
    const name = which === "save" ? "A snapshot" : "A restore";
    return [
      figure({ name: `${name} of a raid`, unit: "ms", value: raid[which], target: { atMost: 5 } }),
      figure({
        name: `${name} of 170 units`,
        unit: "ms",
        value: ten[which],
        baseline: { name: "of 17", value: one[which] },
        target: { atMost: 12 },
      }),
    ];
  });
}
