import { roundDown } from "../../../../shared/formula/index.ts";
import type { Pack } from "../pack/pack.ts";
import type { ItemConfig, SetBonus, SetConfig } from "./config.ts";

/** An item that a player owns. Its stats are never stored, so a change to its template reaches every copy. */
export interface OwnedItem {
  readonly item: string;
  readonly quality: number;
}

export function scaleStat(value: number, quality: number): number {
  return roundDown(value * quality);
}

/** What an item of this quality adds, by stat id. */
export function itemStats(item: ItemConfig, quality: number): Record<string, number> {
  return Object.fromEntries(item.stats.map(([stat, value]) => [stat.id, scaleStat(value, quality)]));
}

/** The name of the highest tier that a quality reaches, or of the lowest. */
export function tierOf(pack: Pack, quality: number): string {
  const tiers = Object.entries(pack.settings.gear.tiers).sort(([, a], [, b]) => a - b);
  return (tiers.findLast(([, from]) => quality >= from) ?? tiers[0])?.[0] ?? "";
}

export interface ActiveSet {
  readonly set: SetConfig;
  /** How many of its items are worn. */
  readonly pieces: number;
  /** Those that are reached. */
  readonly bonuses: readonly SetBonus[];
}

/** The sets of which wearing `items` gives at least one bonus. */
export function activeSets(pack: Pack, items: readonly ItemConfig[]): ActiveSet[] {
  return pack.sets.list.flatMap((set) => {
    // By id, so that an item which is brought whole may stand for one of the pack's.
    const pieces = set.items.filter(({ id }) => items.some((worn) => worn.id === id)).length;
    const bonuses = set.bonuses.filter((bonus) => bonus.pieces <= pieces);
    return bonuses.length > 0 ? [{ set, pieces, bonuses }] : [];
  });
}
