import { expect } from "vitest";
import { Session } from "../../src/console/index.ts";
import { compilePack } from "../../src/engine/index.ts";
import { builtIns } from "../../src/mechanics/index.ts";
import { NAMES } from "./arbitrary.ts";

export const RUNS = {
  seed: Number(process.env.PROPERTY_SEED ?? 2027),
  numRuns: Number(process.env.PROPERTY_RUNS ?? 120),
};

export const OPENING = NAMES.map(
  (name, i) => `spawn ${name} team=${1 + (i % 2)} x=${i} attack=10 critChance=0.3 maxMana=50`,
);

export function compiled(data, plugins = []) {
  const { pack, problems } = compilePack(data, [...builtIns, ...plugins]);
  expect(problems.filter(({ severity }) => severity === "error")).toEqual([]);
  return pack;
}

/** Plays a random script on a random pack, with `afterLine` looking at the battle after each command. */
export function play(data, script, { observer = {}, afterLine = () => {}, seed = 1 } = {}) {
  const session = new Session(compiled(data), { seed });
  session.battle.watch(observer);
  for (const line of OPENING) session.run(line);
  for (const line of script) {
    const { failed, output } = session.run(line);
    // The one mistake that a script can make is to name a unit that has left.
    if (failed) expect(output).toMatch(/has left the battle/);
    afterLine(session.battle);
  }
  return session.battle;
}
