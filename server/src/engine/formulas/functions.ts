import { ACTS, type Act } from "../../../../shared/codes.ts";
import { FormulaError } from "../../../../shared/formula/index.ts";
import { COST } from "../budget.ts";
import type { Buff } from "../buffs/buff.ts";
import type { Context } from "../context.ts";
import { expectWord } from "../pack/words.ts";
import { unknownName } from "../support/names.ts";
import { distanceBetween } from "../units/relations.ts";
import { defineFunction, type FormulaFunction } from "./vocabulary.ts";

/** A function of `(unit, "buff")` or `(unit, "buff", source)` that folds the instances, from 0. */
function overInstances(
  name: string,
  description: string,
  tracked: boolean,
  fold: (sofar: number, buff: Buff, ctx: Context) => number,
): FormulaFunction {
  return defineFunction({
    name,
    description: `${description} A third argument picks one source.`,
    tracked,
    parameters: ["unit", "buffs", "unit?"],
    returns: "number",
    compile:
      ([unit, config, source]) =>
      (ctx) => {
        const found = unit(ctx);
        let result = 0;
        if (!found) return result;
        for (const buff of found.instancesOf(config.constant!)) {
          if (!source || buff.source === source(ctx)) result = fold(result, buff, ctx);
        }
        return result;
      },
  });
}

export const FUNCTIONS: readonly FormulaFunction[] = [
  overInstances(
    "stacks",
    "A buff's stacks on a unit, summed over sources.",
    true,
    (sum, buff) => sum + buff.stacks,
  ),
  overInstances("instances", "How many instances of a buff a unit has.", true, (count) => count + 1),
  overInstances(
    "remaining",
    "Seconds left on the longest instance; 0 if absent.",
    false,
    (longest, buff, { battle }) =>
      Math.max(longest, (buff.endsAt - battle.tick) / battle.pack.settings.tickRate),
  ),
  defineFunction({
    name: "varOf",
    description: "A var of a buff on a unit, summed over instances.",
    tracked: true,
    parameters: ["unit", "buffs", "string"],
    returns: "number",
    compile([unit, config, name], link) {
      const { constant: wanted } = name;
      if (wanted === undefined) throw new FormulaError("varOf takes the var's name in quotes");
      link.afterAll(() => {
        const { vars } = config.constant!;
        if (!vars.has(wanted)) link.error(unknownName("var", wanted, vars.keys()), "undefinedName");
      });
      return (ctx) =>
        unit(ctx)
          ?.instancesOf(config.constant!)
          .reduce((sum, buff) => sum + buff.readVar(wanted), 0) ?? 0;
    },
  }),
  defineFunction({
    name: "can",
    description: 'Whether a unit is alive and free to `"move"`, `"attack"` or `"cast"`.',
    tracked: true,
    parameters: ["unit", "string"],
    returns: "boolean",
    compile([unit, name]) {
      const act = name.constant as Act;
      if (!ACTS.includes(act)) throw new FormulaError(unknownName("act", act ?? "", ACTS));
      return (ctx) => unit(ctx)?.can(act) ?? false;
    },
  }),
  defineFunction({
    name: "tagged",
    description:
      "Whether an event has a tag: of its skill, clip or damage step, or of the buff added or removed.",
    tracked: true,
    parameters: ["event", "string"],
    returns: "boolean",
    compile([event, tag], link) {
      expectWord("event tag", tag.constant, link);
      return (ctx) => event(ctx)!.tags.includes(tag(ctx));
    },
  }),
  defineFunction({
    name: "has",
    description: "Whether a unit's template, or any buff on it, has a tag.",
    tracked: true,
    parameters: ["unit", "string"],
    returns: "boolean",
    compile([unit, tag], link) {
      expectWord("buff or unit tag", tag.constant, link);
      return (ctx) => {
        const found = unit(ctx);
        const wanted = tag(ctx);
        return (
          !!found &&
          (found.template.tags.includes(wanted) ||
            found.buffs.some(({ config }) => config.tags.includes(wanted)))
        );
      };
    },
  }),
  defineFunction({
    name: "distance",
    description: "Metres between two places, over the ground.",
    parameters: ["place", "place"],
    returns: "number",
    compile:
      ([first, second]) =>
      (ctx) => {
        const a = first(ctx);
        const b = second(ctx);
        return a && b ? distanceBetween(a, b) : NaN;
      },
  }),
  defineFunction({
    name: "count",
    description: "The living units of a template.",
    parameters: ["units"],
    returns: "number",
    compile:
      ([template]) =>
      ({ battle: { units, budget } }) => {
        budget.charge(units.length * COST.look);
        return units.reduce(
          (sum, unit) => sum + Number(unit.alive && unit.template === template.constant),
          0,
        );
      },
  }),
  defineFunction({
    name: "threat",
    description: "How much threat the second unit has on the first one's table.",
    parameters: ["unit", "unit"],
    returns: "number",
    compile:
      ([unit, enemy]) =>
      (ctx) => {
        const other = enemy(ctx);
        return other ? (unit(ctx)?.threat.of(other) ?? 0) : 0;
      },
  }),
  defineFunction({
    name: "cooldown",
    description: "Seconds until a unit's skill is ready; 0 if it is.",
    parameters: ["unit", "skills"],
    returns: "number",
    compile:
      ([unit, skill]) =>
      (ctx) => {
        const { tick, pack } = ctx.battle;
        return (
          Math.max(0, (unit(ctx)?.cooldowns.of(skill.constant!).readyAt ?? 0) - tick) / pack.settings.tickRate
        );
      },
  }),
  defineFunction({
    name: "charges",
    description: "The charges of a skill that a unit has in hand.",
    parameters: ["unit", "skills"],
    returns: "number",
    compile:
      ([unit, skill]) =>
      (ctx) =>
        unit(ctx)?.cooldowns.of(skill.constant!).charges ?? 0,
  }),
];
