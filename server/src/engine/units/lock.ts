import type { Unit } from "./unit.ts";

/** What a unit was when it was aimed at. A death or a change of sides since then loses it for good. */
export interface Lock {
  readonly life: number;
  readonly alive: boolean;
  readonly friendly: boolean;
}

export function lockOn(team: number, target: Unit | null): Lock {
  return { life: target?.life ?? 0, alive: target?.alive ?? true, friendly: target?.team === team };
}

export function holdsLock({ life, friendly }: Lock, team: number, target: Unit): boolean {
  return target.life === life && (target.team === team) === friendly;
}
