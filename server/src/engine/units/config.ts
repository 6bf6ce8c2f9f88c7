import { z } from "zod";
import { noteApplication } from "../buffs/applications.ts";
import { condition, constant, steady } from "../formulas/fields.ts";
import { actingFields } from "../graphs/index.ts";
import {
  type Display,
  displayFields,
  displayOf,
  keyedBy,
  type Linked,
  list,
  ref,
  scoped,
  word,
} from "../pack/custom-field.ts";
import { defineSection, type Config } from "../pack/section.ts";
import { checkBase } from "../stats/config.ts";
import { steps } from "../steps/link.ts";
import { mindFields } from "../trees/index.ts";

const fields = {
  color: word().default("").describe("Shown to players: a CSS colour."),
  tags: list(word()).prefault([]).describe("Free words, such as `boss`."),
  stats: keyedBy("stats", constant())
    .prefault({})
    .describe("Its base stats, where they differ from the defaults."),
  buffs: list(ref("buffs")).prefault([]).describe("Applied when it spawns, and again when it is revived."),
  skills: list(ref("skills")).prefault([]).describe("The skills that its player may cast."),
  resources: list(ref("resources")).prefault([]).describe("Its bars, besides hp and mana."),
  prop: z
    .union([z.boolean(), z.literal("breakable")])
    .default(false)
    .describe(
      "No hit, search, tree or victory rule counts it. A `breakable` one can be hit and aimed at all the same.",
    ),
  blocks: list(z.enum(["sight", "shots", "feet"]))
    .prefault([])
    .describe(
      "What its body stops while it lives: everyone's sight or feet, or its enemies' projectiles, swings, cones and lines.",
    ),
  solid: z.boolean().default(false).describe("It does not overlap other solid units."),
  interact: scoped(
    { add: ["owner", "source", "target"], to: "target" },
    z.strictObject({
      name: word().default("Use").describe("Shown to players."),
      reach: constant().prefault(2).describe("Metres from its edge."),
      if: steady(condition()).optional().describe("It is refused as `unmet` unless this holds."),
      do: steps().describe(
        "The steps. The one who interacts is `target` and `source`, and this unit is `owner` and the actor.",
      ),
    }),
  )
    .optional()
    .describe("Lets a player, or a tree, use it."),
  ...actingFields,
  ...mindFields,
};

export type UnitConfig = Config & Display & Readonly<Linked<typeof fields>>;

const schema = z.strictObject({ ...displayFields, ...fields });

/** Every template has every field, so that V8 gives them all one shape, and reads them quickly. */
const UNWRITTEN = Object.fromEntries(Object.keys(schema.shape).map((field) => [field, undefined]));

export const unitSection = defineSection<UnitConfig>({
  name: "units",
  noun: "unit",
  description: "Templates for heroes, monsters and summons.",
  schema,
  compile(raw, link) {
    const unit = link.parse(schema, raw);
    for (const [stat, value] of unit?.stats ?? []) checkBase(stat, value, link.at("stats", stat.id));
    if (unit && unit.radius === 0 && (unit.solid || unit.blocks.length > 0))
      link.error("it needs a `radius` to be solid or to block anything");
    for (const buff of unit?.buffs ?? []) noteApplication(buff, false, link);
    return unit && { ...UNWRITTEN, ...unit, ...displayOf(unit, link) };
  },
});
