import { z } from "zod";
import { carriedEffects as effects, carrierOf, type BuffConfig } from "../buffs/config.ts";
import { constant } from "../formulas/fields.ts";
import { displayFields, displayOf, keyedBy, list, ref, word, type Display } from "../pack/custom-field.ts";

import { defineSection, type Config } from "../pack/section.ts";
import type { StatConfig } from "../stats/config.ts";

export interface ItemConfig extends Config, Display {
  readonly slot: string;
  /** At quality 1. */
  readonly stats: readonly (readonly [StatConfig, number])[];
  /** Carries its effects, if it has any. */
  readonly carrier: BuffConfig | null;
}

export interface SetBonus {
  readonly pieces: number;
  readonly description: string;
  readonly carrier: BuffConfig | null;
}

export interface SetConfig extends Config, Display {
  readonly items: readonly ItemConfig[];
  /** Fewest pieces first. */
  readonly bonuses: readonly SetBonus[];
}

const itemSchema = z.strictObject({
  ...displayFields,
  slot: word().describe("Where it is worn. A unit wears one item in each slot."),
  stats: keyedBy("stats", constant())
    .prefault({})
    .describe("Added to the wearer's, times its quality, rounded down."),
  effects: effects.describe("What it does while it is worn."),
});

export const itemSection = defineSection<ItemConfig>({
  name: "items",
  noun: "item",
  description: "Templates of gear. An owned item is a template and a rolled quality.",
  schema: itemSchema,
  compile(raw, link) {
    const item = link.parse(itemSchema, raw);
    const carrier = carrierOf(raw, link);
    if (!item) return undefined;
    for (const [stat, value] of item.stats) {
      if (value > 0 && value < 1)
        link
          .at("stats", stat.id)
          .warn("an item's stats are rounded down, so this gives 0; use a `stat` effect");
    }
    return { slot: item.slot, stats: item.stats, carrier, ...displayOf(item, link) };
  },
});

const pieces = z.int().min(1);

const setSchema = z.strictObject({
  ...displayFields,
  items: list(ref("items")).describe("The items that count towards it."),
  pieces: pieces.optional().describe("How many must be worn for `effects`. All by default."),
  effects: effects.describe("What it does once it is complete."),
  bonuses: z
    .array(
      z.strictObject({
        pieces: pieces.describe("How many must be worn."),
        description: displayFields.description,
        effects: effects.describe("What it adds to the bonuses for fewer pieces."),
      }),
    )
    .default([])
    .describe("Steps, such as at 2 and at 4 pieces."),
});

export const setSection = defineSection<SetConfig>({
  name: "sets",
  noun: "set",
  description: "Bonuses for wearing items together. Every complete set applies.",
  schema: setSchema,
  compile(raw, link) {
    const set = link.parse(setSchema, raw);
    const carrier = carrierOf(raw, link);
    if (!set) return undefined;
    const items = [...new Set(set.items)];
    const bonuses = set.bonuses.map((bonus, i): SetBonus => {
      return {
        pieces: bonus.pieces,
        description: bonus.description,
        carrier: carrierOf(bonus, link.at("bonuses", i)),
      };
    });
    if (set.effects || bonuses.length === 0) {
      bonuses.push({
        pieces: set.pieces ?? Math.max(1, items.length),
        description: set.description,
        carrier,
      });
    }
    const most = Math.max(...bonuses.map((bonus) => bonus.pieces));
    if (most > items.length) link.error(`it asks for ${most} pieces but has only ${items.length} items`);
    for (const [i, bonus] of bonuses.entries()) link.pack.parts.add(`${link.place}:bonus ${i}`, bonus);
    return { ...displayOf(set, link), items, bonuses: bonuses.sort((a, b) => a.pieces - b.pieces) };
  },
});
