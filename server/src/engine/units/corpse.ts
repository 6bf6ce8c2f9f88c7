// A seat's unit never leaves the battle, so its corpse is used up in place.
import type { Unit } from "./unit.ts";

/** The slot that holds the `life` whose corpse is gone. */
const USED = "fray.corpseUsed";

/** Whether it is dead, and can still be found and aimed at as a corpse. */
export function hasCorpse(unit: Unit): boolean {
  return !unit.alive && unit.slots?.get(USED) !== unit.life;
}

export function useUpCorpse(unit: Unit): void {
  if (!unit.alive) (unit.slots ??= new Map()).set(USED, unit.life);
}
