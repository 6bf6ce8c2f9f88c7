import { loadPack } from "../../../server/src/content/index.ts";
import { Battle, type Pack, type Snapshot } from "../../../server/src/engine/index.ts";
import { figure, race, type BenchOptions, type Figure } from "../figure.ts";
import { tiled } from "./scaling.ts";

/** By then the fight is at its height. */
const TICKS = 900;
const CALLS = 200;

type Run = [calls: number, call: () => void];

/** From a battle to its JSON text, and back. */
function runsOf(pack: Pack, encounter: string): { save: Run; restore: Run; bytes: number } {
  const battle = new Battle(pack, { seed: 1, encounter });
  while (battle.tick < TICKS) battle.step();
  const text = JSON.stringify(battle.snapshot());
  const calls = Math.ceil((CALLS * 17) / Math.max(17, battle.units.length));
  return {
    save: [calls, () => JSON.stringify(battle.snapshot())],
    restore: [calls, () => Battle.restore(pack, JSON.parse(text) as Snapshot)],
    bytes: text.length,
  };
}

/** A raid's snapshot and restore, and how they grow with ten times the units. */
export async function snapshot({ rounds }: BenchOptions): Promise<Figure[]> {
  const [one, ten] = [runsOf(tiled(1, 1), "benchmark"), runsOf(tiled(5, 2), "benchmark")];
  const battles = [runsOf((await loadPack()).pack, "dragon-lair"), one, ten];
  const figures: Figure[] = [];
  for (const [which, name] of [
    ["save", "A snapshot"],
    ["restore", "A restore"],
  ] as const) {
    const times = await race(
      rounds * 2,
      battles.map((runs) => runs[which]),
    );
    const [raid, small, large] = times.map((nanoseconds) => nanoseconds / 1e6) as [number, number, number];
    figures.push(
      figure({ name: `${name} of a raid`, unit: "ms", value: raid, target: { atMost: 5 } }),
      figure({
        name: `${name} of 170 units`,
        unit: "ms",
        value: large,
        baseline: { name: "of 17", value: small },
        target: { atMost: 12 },
      }),
    );
  }
  const baseline = { name: "of 17", value: one.bytes / 1000 };
  return [
    ...figures,
    figure({ name: "The size of a snapshot of 170 units", unit: "kB", value: ten.bytes / 1000, baseline }),
  ];
}
