import { z } from "zod";
import { noteApplication } from "../buffs/applications.ts";
import { constant } from "../formulas/fields.ts";
import { actingFields } from "../graphs/index.ts";
import {
  displayFields,
  displayOf,
  keyedBy,
  list,
  ref,
  word,
  type Display,
  type Linked,
} from "../pack/custom-field.ts";
import { defineSection, type Config } from "../pack/section.ts";
import { checkBase } from "../stats/config.ts";
import { mindFields } from "../trees/index.ts";

const fields = {
  color: word().default("").describe("Shown to players: a CSS colour."),
  tags: list(word()).prefault([]).describe("Free words, such as `boss`."),
  stats: keyedBy("stats", constant())
    .prefault({})
    .describe("Its base stats, where they differ from the defaults."),
  buffs: list(ref("buffs")).prefault([]).describe("Applied when it spawns, and again when it is revived."),
  skills: list(ref("skills")).prefault([]).describe("The skills that its player may cast."),
  ...actingFields,
  ...mindFields,
};

export type UnitConfig = Config & Display & Readonly<Linked<typeof fields>>;

const schema = z.strictObject({ ...displayFields, ...fields });

export const unitSection = defineSection<UnitConfig>({
  name: "units",
  noun: "unit",
  description: "Templates for heroes, monsters and summons.",
  schema,
  compile(raw, link) {
    const unit = link.parse(schema, raw);
    for (const [stat, value] of unit?.stats ?? []) checkBase(stat, value, link.at("stats", stat.id));
    for (const buff of unit?.buffs ?? []) noteApplication(buff, false, link);
    return unit && { ...unit, ...displayOf(unit, link) };
  },
});
