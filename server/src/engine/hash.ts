import type { Battle } from "./battle.ts";
import type { Buff } from "./buffs/buff.ts";
import { Hasher } from "./support/hasher.ts";
import type { Unit } from "./units/unit.ts";

/** A digest of a battle's state. Asking for it changes nothing. */
export function hashBattle(battle: Battle): string {
  const hasher = new Hasher()
    .number(battle.seed)
    .number(battle.tick)
    .number(battle.outcome?.winner ?? -1);
  battle.random.hash(hasher);
  for (const unit of battle.units) hashUnit(hasher, unit);
  for (const seat of battle.seats) hasher.text(seat.player ?? "").number(Number(seat.present));
  battle.areas.hash(hasher);
  for (const [name, state] of battle.states) hasher.text(name).text(JSON.stringify(state, byIdentity));
  return hasher.digest();
}

/** Units and configs stand for themselves by id; following them would never end. */
function byIdentity(key: string, value: unknown): unknown {
  if (value instanceof Map || value instanceof Set) return [...value];
  const isReference =
    typeof value === "object" &&
    value !== null &&
    "id" in value &&
    ("battle" in value || "index" in value || "config" in value);
  return isReference && key !== "" ? value.id : value;
}

function hashUnit(hasher: Hasher, unit: Unit): void {
  const { x, y, z, facing } = unit.body;
  for (const value of [
    unit.id,
    unit.team,
    unit.template.index,
    unit.hp,
    unit.mana,
    unit.shield,
    unit.kills,
    x,
    y,
    z,
    facing,
  ]) {
    hasher.number(value);
  }
  for (const value of unit.stats.values()) hasher.number(value);
  for (const buff of unit.buffs) hashBuff(hasher, buff);
  unit.cooldowns.hash(hasher);
  unit.diminishing.hash(hasher);
  unit.threat.hash(hasher);
  unit.action.hash(hasher);
  unit.mind.hash(hasher);
}

function hashBuff(hasher: Hasher, buff: Buff): void {
  hasher
    .number(buff.id)
    .number(buff.config.index)
    .number(buff.source?.id ?? 0)
    .number(buff.stacks)
    .number(buff.level);
  for (const { endsAt, vars } of buff.layers) {
    hasher.number(endsAt);
    vars?.forEach((value) => hasher.number(value));
  }
}
