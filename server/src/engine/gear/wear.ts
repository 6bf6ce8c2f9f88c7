import type { ResultCode } from "../../../../shared/codes.ts";
import { activateCarrier } from "../buffs/apply.ts";
import type { Buff } from "../buffs/buff.ts";
import type { BuffConfig } from "../buffs/config.ts";
import { removeBuff, switchEffects } from "../buffs/lifecycle.ts";
import type { Origin } from "../context.ts";
import { EVENTS } from "../events/built-in.ts";
import { GameEvent } from "../events/event.ts";
import { raise } from "../events/raise.ts";
import type { Modifier } from "../stats/sheet.ts";
import type { Unit } from "../units/unit.ts";
import type { ItemConfig, SetBonus } from "./config.ts";
import { activeSets, scaleStat } from "./items.ts";

interface WornItem {
  readonly item: ItemConfig;
  readonly quality: number;
  /** The age of its modifiers. */
  readonly age: number;
  readonly carrier: Buff | null;
}

/** What one unit wears. */
export interface Worn {
  readonly slots: Map<string, WornItem>;
  readonly bonuses: Map<SetBonus, Buff | null>;
  /** The effects of all that it has worn. Those taken off are only switched off, so their cooldowns run on. */
  readonly carriers: Map<BuffConfig, Buff>;
}

/** Puts an item on, in place of whatever is in its slot. */
export function equip(unit: Unit, item: ItemConfig, quality = 1): ResultCode {
  if (unit.gone) return "badTarget";
  const worn = (unit.worn ??= { slots: new Map(), bonuses: new Map(), carriers: new Map() });
  const old = worn.slots.get(item.slot);
  if (old) takeOff(unit, old);

  const origin: Origin = { kind: "item", id: item.id, skill: null };
  const age = unit.battle.nextAge();
  for (const modifier of modifiersOf(item, quality, age)) unit.stats.add(modifier);
  worn.slots.set(item.slot, { item, quality, age, carrier: carry(unit, item.carrier, origin) });
  updateSets(unit, worn);
  return "ok";
}

function modifiersOf(item: ItemConfig, quality: number, age: number): Modifier[] {
  const origin: Origin = { kind: "item", id: item.id, skill: null };
  return item.stats.map(([stat, value]) => {
    const scaled = scaleStat(value, quality);
    return { order: 0, age, stat, kind: "add", dynamic: false, buff: null, origin, value: () => scaled };
  });
}

/** Lists the modifiers of what a restored unit wears. */
export function reindexGear({ worn, stats }: Unit): void {
  for (const { item, quality, age } of worn?.slots.values() ?? [])
    for (const modifier of modifiersOf(item, quality, age)) stats.listOf(modifier.stat.index).add(modifier);
}

export function unequip(unit: Unit, item: ItemConfig): ResultCode {
  const worn = unit.worn?.slots.get(item.slot);
  if (worn?.item !== item) return "absent";
  takeOff(unit, worn);
  updateSets(unit, unit.worn!);
  return "ok";
}

export function stripGear(unit: Unit): void {
  if (!unit.worn) return;
  for (const worn of unit.worn.slots.values()) takeOff(unit, worn);
  updateSets(unit, unit.worn);
}

/** Takes everything off, and forgets what its effects had spent. Gives what was worn. */
export function discardGear(unit: Unit): { item: ItemConfig; quality: number }[] {
  const items = [...(unit.worn?.slots.values() ?? [])];
  stripGear(unit);
  for (const carrier of unit.worn?.carriers.values() ?? []) removeBuff(carrier, "despawned");
  unit.worn = null;
  return items;
}

function carry(unit: Unit, config: BuffConfig | null, origin: Origin): Buff | null {
  if (!config) return null;
  const { carriers } = unit.worn!;
  const earlier = carriers.get(config);
  if (earlier) {
    switchEffects(earlier, true);
    return earlier;
  }
  const buff = activateCarrier(unit, config, origin);
  carriers.set(config, buff);
  return buff;
}

function takeOff(unit: Unit, { item, age, carrier }: WornItem): void {
  unit.worn!.slots.delete(item.slot);
  for (const [{ index }] of item.stats)
    unit.stats.remove(unit.stats.modifiersOf(index).find((modifier) => modifier.age === age)!);
  if (carrier) switchEffects(carrier, false);
}

function updateSets(unit: Unit, worn: Worn): void {
  const active = activeSets(
    unit.battle.pack,
    [...worn.slots.values()].map(({ item }) => item),
  );
  for (const [bonus, carrier] of worn.bonuses) {
    if (active.some(({ bonuses }) => bonuses.includes(bonus))) continue;
    worn.bonuses.delete(bonus);
    if (carrier) switchEffects(carrier, false);
  }
  for (const { set, bonuses } of active) {
    for (const bonus of bonuses.filter((reached) => !worn.bonuses.has(reached))) {
      worn.bonuses.set(bonus, carry(unit, bonus.carrier, { kind: "set", id: set.id, skill: null }));
      const event = new GameEvent(unit, unit);
      event.data = { set: set.id, pieces: bonus.pieces };
      raise(EVENTS.setActivated, event);
    }
  }
}
