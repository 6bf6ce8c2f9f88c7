import type { Buff } from "../buffs/buff.ts";
import { removeBuff } from "../buffs/lifecycle.ts";
import { discardGear, equip } from "../gear/wear.ts";
import { Change } from "../observer.ts";
import { cancelLater } from "../steps/later.ts";
import { despawn, endow } from "./roster.ts";
import type { Unit } from "./unit.ts";

/** Ends what a fight has tied to a unit. Steps may run, so this comes while it still cannot be hurt. */
export function shedFight(unit: Unit): void {
  for (const buff of unit.buffs.slice()) if (!isInnate(unit, buff)) removeBuff(buff, "removed");
  for (const buff of Array.from(unit.bound)) if (buff.owner !== unit) removeBuff(buff, "sourceGone");
  for (const other of unit.litter.splice(0)) despawn(other);
  for (const other of unit.battle.units) if (other.summoner === unit) despawn(other);
  const { areas } = unit.battle;
  // What its template's buffs laid, they will lay again.
  for (const area of areas.list.filter(({ source }) => source === unit))
    if (area.anchor === unit || area.origin?.kind === "unit") areas.end(area, false);
  cancelLater(unit);
  unit.life++;
}

function isInnate({ ownForm }: Unit, { origin, config }: Buff): boolean {
  return origin?.kind === "unit" && ownForm.template.buffs.includes(config);
}

/** Leaves a unit as it was born, in the gear that it wears. */
export function renew(unit: Unit): void {
  for (const buff of unit.buffs.slice()) removeBuff(buff, "removed", true);
  const gear = discardGear(unit);
  unit.threat.leave();
  unit.cooldowns.clear();
  unit.diminishing.clear();
  unit.critDice.forget();
  unit.kills = 0;
  unit.slots = unit.resources = null;
  unit.action.reset();
  unit.action.defence.lastCombat = -Infinity;
  for (const { item, quality } of gear) equip(unit, item, quality);
  unit.setHp(Infinity);
  unit.setMana(Infinity);
  unit.changed(Change.stats);
  endow(unit);
}
