import { Change } from "../observer.ts";
import type { Unit } from "./unit.ts";

/** Follows a change to `unit.compulsions`. */
export function followCompulsion(unit: Unit): void {
  unit.compulsion = unit.compulsions.items.at(-1) ?? null;
  unit.team = unit.compulsion?.team ?? unit.homeTeam;
  unit.changed(Change.identity | Change.control);
}

/** Follows a change to `unit.forms`: takes on the newest one's template, base stats, skills, graph and tree. */
export function followForm(unit: Unit): void {
  const { template, bases } = unit.forms.items.at(-1)!;
  const same = template === unit.template;
  unit.template = template;
  unit.stats.swapBases(bases);
  if (same) return;
  unit.action.reset();
  unit.mind.reset();
  unit.changed(Change.identity | Change.cooldowns);
}
