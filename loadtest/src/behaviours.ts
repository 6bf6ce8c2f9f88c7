import type { BattleClient } from "../../client-sdk/src/index.ts";
import { decide, wander, type Decision } from "./fighter.ts";

/** Called each time a bot thinks. It returns what to do, or acts on `battle` itself and returns nothing. */
export type Behaviour = (battle: BattleClient, random: () => number) => Decision | void;

export const BEHAVIOURS = {
  fight(battle, random) {
    const { me, units, areas } = battle;
    if (!me) return;
    const skills = battle.skills.filter((skill) => skill.ready).map((skill) => skill.info);
    return decide({ me, units, skills, areas }, random);
  },
  wander: (_battle, random) => wander(random),
  idle: () => undefined,
} satisfies Record<string, Behaviour>;

export type BehaviourName = keyof typeof BEHAVIOURS;
