import { Change } from "../observer.ts";
import type { Unit } from "./unit.ts";

/** Follows a change to `unit.compulsions`. */
export function followCompulsion(unit: Unit): void {
  unit.compulsion = unit.compulsions.items.at(-1) ?? null;
  followSide(unit);
  unit.changed(Change.identity | Change.control);
}

/** Puts a unit on the side of whoever has charmed it, or else its summoner's, and so too those that follow it. */
function followSide(unit: Unit): void {
  const team = unit.compulsion?.team ?? unit.summoner?.team ?? unit.homeTeam;
  if (team === unit.team) return;
  unit.team = team;
  unit.changed(Change.identity);
  for (const other of unit.battle.units)
    if (other.summoner === unit || other.compulsion?.source === unit) followSide(other);
}

/** Follows a change to `unit.forms`: takes on the newest one's template, base stats, skills, graph and tree. */
export function followForm(unit: Unit): void {
  const { template, bases } = unit.forms.items.at(-1)!;
  const same = template === unit.template;
  unit.template = template;
  unit.stats.swapBases(bases);
  if (same) return;
  unit.action.reset();
  unit.mind.restart();
  unit.changed(Change.identity | Change.cooldowns);
}
