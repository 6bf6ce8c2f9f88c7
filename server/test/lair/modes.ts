import { expect } from "vitest";
import { Battle, type Observer, objectivesOf, type Pack, varsOf } from "../../src/engine/index.ts";

/** Plays a mode with trees in its seats, or with one player who does nothing, and looks at it once a second. */
function playMode(pack: Pack, encounter: string, seed: number, idleClass?: string) {
  const problems: string[] = [];
  const buffs = new Set<string>();
  const observer: Observer = {
    problem: ({ place, message }) => problems.push(`${place}: ${message}`),
    buffChanged: ({ config }) => buffs.add(config.id),
  };
  const battle = new Battle(pack, { seed, encounter, observers: [observer] });
  if (idleClass) battle.apply({ type: "takeSeat", player: "p", name: "P", class: idleClass });
  const { tickRate } = pack.settings;
  /** Each "objective team" that was ever shown. */
  const held = new Set<string>();
  let mostUnits = 0;
  while (!battle.outcome) {
    battle.step();
    mostUnits = Math.max(mostUnits, battle.units.length);
    if (battle.tick % tickRate === 0)
      for (const { id, team } of objectivesOf(battle)) held.add(`${id} ${team}`);
  }
  const { winner, reason } = battle.outcome;
  expect({ problems, reason }, `${encounter}, seed ${seed}`).toEqual({ problems: [], reason: "victory" });
  expect(winner).toBeOneOf([1, 2]);
  expect(mostUnits).toBeLessThanOrEqual(70);
  return { winner, buffs, held, ...varsOf(battle, { secret: true }) };
}

/** Plays the seeds from 1 up. */
export function playMany(pack: Pack, encounter: string, count: number, idleClass?: string) {
  const runs = Array.from({ length: count }, (_, index) => playMode(pack, encounter, index + 1, idleClass));
  return { runs, wins: runs.filter(({ winner }) => winner === 1).length };
}
