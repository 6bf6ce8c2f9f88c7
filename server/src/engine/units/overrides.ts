import { removeBuff } from "../buffs/lifecycle.ts";
import { Change } from "../observer.ts";
import { grantResources } from "../resources/pools.ts";
import type { Form } from "./form.ts";
import { applyTemplateBuffs } from "./roster.ts";
import type { Unit } from "./unit.ts";

/** Follows a change to the effects that compel a unit. */
export function followCompulsion(unit: Unit): void {
  unit.compulsion = unit.answering.newest("compels");
  unit.mind.rouse();
  followSide(unit);
  unit.changed(Change.identity | Change.control);
}

/** Moves a unit to a team for good, with its seat. A summon is its summoner's no longer. */
export function changeSide(unit: Unit, team: number): void {
  unit.summoner = null;
  for (const member of unit.battle.units)
    if (member === unit || member.summoner === unit) member.homeTeam = team;
  if (unit.seat) unit.seat.team = team;
  followSide(unit);
  unit.changed(Change.identity);
}

/** Puts a unit on the side of whoever has charmed it, or else its summoner's, and so too those that follow it. */
function followSide(unit: Unit): void {
  const charmer = unit.compulsion?.hooks.compels!.team ? unit.compulsion.buff.source : null;
  const team = charmer?.team ?? unit.summoner?.team ?? unit.homeTeam;
  if (team === unit.team) return;
  unit.team = team;
  unit.mind.rouse();
  unit.battle.space.sides.forget();
  unit.changed(Change.identity);
  for (const other of unit.battle.units)
    if (other.summoner === unit || other.compulsion?.buff.source === unit) followSide(other);
}

/** Follows a change to its transformations: takes on the newest one's template, base stats, skills, graph and tree. */
export function followForm(unit: Unit): void {
  const { template, bases } = unit.form;
  const same = template === unit.template;
  unit.template = template;
  unit.stats.swapBases(bases);
  if (same) return;
  unit.battle.space.reshape(unit);
  grantResources(unit);
  unit.action.reset();
  unit.mind.restart();
  unit.changed(Change.identity | Change.cooldowns);
}

/** Changes what a unit is when nothing transforms it. The old template's buffs go quietly, and the new one's come. */
export function become(unit: Unit, form: Form): void {
  const gone = unit.ownForm.template.buffs.filter((config) => !form.template.buffs.includes(config));
  for (const buff of unit.buffs.slice())
    if (buff.origin?.kind === "unit" && gone.includes(buff.config)) removeBuff(buff, "removed", true);
  unit.ownForm = form;
  followForm(unit);
  if (unit.alive) applyTemplateBuffs(unit);
}
