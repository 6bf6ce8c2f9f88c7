import { removeBuff } from "../buffs/lifecycle.ts";
import { applyTemplateBuffs, despawn } from "../units/roster.ts";
import type { Unit } from "../units/unit.ts";

/** Undoes a fight: the unit is as it spawned, but for its gear. */
export function restore(unit: Unit): void {
  for (const other of unit.battle.units) if (other.summoner === unit) despawn(other);
  const { id } = unit.template;
  for (const buff of unit.buffs.slice()) {
    const innate =
      buff.origin?.kind === "unit" && buff.origin.id === id && unit.template.buffs.includes(buff.config);
    if (!innate && buff.origin?.kind !== "item" && buff.origin?.kind !== "set") removeBuff(buff, "removed");
  }
  if (!unit.alive) return;
  applyTemplateBuffs(unit);
  unit.threat.clear();
  unit.cooldowns.clear();
  unit.setHp(Infinity);
  unit.setMana(Infinity);
}
