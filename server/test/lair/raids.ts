import { expect } from "vitest";
import { Battle, isFree, type Observer, type Pack, sees, type Unit } from "../../src/engine/index.ts";

export const BOSS_BRANCHES = ["flee", "guard", "summon", "enrage", "fight", "patrol"];

export interface Raid {
  seconds: number;
  won: boolean;
  timedOut: boolean;
  /** Every named node of the boss's tree that ran. */
  seen: Set<string>;
  buffs: Set<string>;
  /** Changes of the boss's top-level branch. Having none counts as a branch. */
  changes: number;
  /** What went wrong, each kind once. */
  faults: Set<string>;
}

/** A unit is stuck when it has pushed its stick for this many ticks, free to move, and got nowhere. */
const STUCK_TICKS = 30;
const STUCK_METRES = 0.3;

/** Plays the raid with allies in every seat, and watches every unit on every tick. */
export function playRaid(pack: Pack, seed: number): Raid {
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
  const pushes = new Map<Unit, { since: number; x: number; y: number }>();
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
    for (const unit of battle.units) {
      const { body, action, template } = unit;
      const { x, y } = body;
      if (!isFree(battle.space.arena, x, y, template.radius)) faults.add(`${template.id} left free ground`);
      const pushing = unit.can("move") && action.stick > 0.2 && action.clip!.move >= 1;
      const push = pushes.get(unit);
      if (!pushing || !push || Math.hypot(x - push.x, y - push.y) > STUCK_METRES) {
        pushes.set(unit, { since: battle.tick, x, y });
      } else if (battle.tick - push.since > STUCK_TICKS)
        faults.add(`${template.id} was stuck at ${push.x}, ${push.y}`);
    }
  }
  if (!battle.outcome) faults.add("it did not end");
  return {
    seconds: battle.tick / pack.settings.tickRate,
    won: battle.outcome?.winner === 1,
    timedOut: battle.outcome?.reason === "timeout",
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
