import { expect } from "vitest";
import { Battle, type Observer, type Pack, sees } from "../../src/engine/index.ts";
import { watchFeet } from "./stuck.ts";

const BOSS_BRANCHES = ["flee", "guard", "summon", "enrage", "fight", "patrol"];

interface Raid {
  seconds: number;
  won: boolean;
  /** Every named node of the boss's tree that ran. */
  seen: Set<string>;
  buffs: Set<string>;
  /** Changes of the boss's top-level branch. Having none counts as a branch. */
  changes: number;
  /** What went wrong, each kind once. */
  faults: Set<string>;
}

/** Plays the raid with allies in every seat, and watches every unit on every tick. */
function playRaid(pack: Pack, seed: number): Raid {
  const faults = new Set<string>();
  const buffs = new Set<string>();
  const observer: Observer = {
    problem: ({ place, message }) => faults.add(`${place}: ${message}`),
    buffChanged: ({ config }) => buffs.add(config.id),
  };
  const battle = new Battle(pack, { seed, encounter: "dragon-lair", observers: [observer] });
  const boss = battle.units.find((unit) => unit.template.id === "dragon-king")!;
  const names = [...boss.template.tree!.named.keys()];
  const seen = new Set<string>();
  const lookAtFeet = watchFeet(battle, faults);
  let changes = -1;
  let branch: string | undefined = "";

  while (!battle.outcome && battle.tick <= battle.encounter!.timeLimit) {
    // Trees decide before anything moves or appears, so this is what the boss has to go by.
    const inSight = battle.seats.some(({ unit }) => unit.alive && sees(boss, unit));
    battle.step();
    for (const name of names) if (boss.mind.doing(name)) seen.add(name);
    const now = BOSS_BRANCHES.find((name) => boss.mind.doing(name));
    if (boss.alive && now !== branch) changes++;
    branch = now;
    if (now === "patrol" && inSight && battle.seats.some(({ unit }) => unit.alive && sees(boss, unit))) {
      faults.add("the boss patrolled with a player in sight");
    }
    lookAtFeet();
  }
  if (!battle.outcome) faults.add("it did not end");
  return {
    seconds: battle.tick / pack.settings.tickRate,
    won: battle.outcome?.winner === 1,
    seen,
    buffs,
    changes,
    faults,
  };
}

/** Plays the seeds from 1 up, and checks what must hold of any number of raids. */
export function expectSoundRaids(pack: Pack, count: number): Raid[] {
  const raids = Array.from({ length: count }, (_, index) => playRaid(pack, index + 1));
  raids.forEach((raid, index) => {
    expect([...raid.faults], `seed ${index + 1}`).toEqual([]);
    expect(raid.changes / raid.seconds, `seed ${index + 1}`).toBeLessThanOrEqual(1);
  });
  expect(raids.flatMap(({ seen }) => [...seen])).toEqual(expect.arrayContaining(BOSS_BRANCHES));
  return raids;
}
