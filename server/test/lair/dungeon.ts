import { Battle, type Observer, type Pack, varsOf } from "../../src/engine/index.ts";
import { watchFeet } from "./stuck.ts";

/** Metres. A hero further than this from all the others has been left behind. */
const ALONE = 45;

/** Plays the dungeon with trees in every seat. */
export function playDungeon(pack: Pack, seed: number) {
  const faults = new Set<string>();
  const observer: Observer = { problem: ({ place, message }) => faults.add(`${place}: ${message}`) };
  const battle = new Battle(pack, { seed, encounter: "dungeon", observers: [observer] });
  const lookAtFeet = watchFeet(battle, faults);
  const stages = new Set<number>();
  while (!battle.outcome) {
    battle.step();
    lookAtFeet();
    if (battle.tick % 15 !== 0) continue;
    stages.add(varsOf(battle, { secret: true }).vars.stage!);
    const bodies = battle.seats.map(({ unit }) => unit.body);
    if (
      bodies.some((one) => bodies.filter(({ x, y }) => Math.hypot(x - one.x, y - one.y) < ALONE).length === 1)
    )
      faults.add("a hero was left behind");
  }
  const { lives } = varsOf(battle, { secret: true }).vars;
  const seconds = battle.tick / pack.settings.tickRate;
  return { seed, winner: battle.outcome.winner, stages: [...stages], faults: [...faults], lives, seconds };
}

export const FINISHED = { winner: 1, stages: [0, 1, 2, 3, 4, 5], faults: [] };
