// Formulas over many units. Inside their arguments, each is `other`.
import {
  type Argument,
  canSee,
  type Context,
  COST,
  defineFunction,
  defineVariable,
  FormulaError,
  inRegion,
  hasCorpse,
  isRelated,
  requireWord,
  type Unit,
  unknownName,
} from "../../engine/index.ts";
import { best } from "../nodes/ways-out.ts";

const KINDS = ["allies", "enemies", "anyone", "dead", "props"];

export const other = defineVariable({
  name: "other",
  type: "unit",
  local: true,
  description: "Inside `countOf`, `sumOf`, `distinctOf` and `bestOf`, each unit that is looked at.",
  read: (ctx) => ctx.other,
});

/** Gives what `value` is for each unit of a kind that passes `where`, oldest first. */
function over<T>(
  { constant: kind = "" }: Argument<string>,
  value: (ctx: Context) => T,
  where: Argument<boolean> | undefined,
): (ctx: Context) => T[] {
  if (!KINDS.includes(kind)) throw new FormulaError(unknownName("kind of unit", kind, KINDS));
  const isOfKind = (asker: Unit | null, unit: Unit): boolean => {
    if (!unit.template.prop === (kind === "props") || !(kind === "dead" ? hasCorpse(unit) : unit.alive))
      return false;
    return kind === "allies" || kind === "enemies" ? asker !== null && isRelated(asker, unit, kind) : true;
  };
  return (ctx) => {
    const { units, budget } = ctx.battle;
    const asked = ctx.copy();
    const values: T[] = [];
    budget.charge(units.length * COST.reach);
    for (const unit of budget.spent ? [] : units) {
      asked.other = unit;
      if (isOfKind(ctx.owner ?? ctx.source, unit) && (!where || where(asked))) values.push(value(asked));
    }
    return values;
  };
}

export const censusFunctions = [
  defineFunction({
    name: "countOf",
    description:
      'How many units of a kind pass a condition, in which each is `other`. The kinds are the owner\'s living "allies" (itself too) or "enemies", "anyone", the "dead" and "props".',
    parameters: ["string", "boolean?"],
    returns: "number",
    binds: "other",
    compile([kind, where]) {
      const all = over(kind, () => 1, where);
      return (ctx) => all(ctx).length;
    },
  }),
  defineFunction({
    name: "sumOf",
    description: "The sum of a formula over the same units.",
    parameters: ["string", "number", "boolean?"],
    returns: "number",
    binds: "other",
    compile([kind, value, where]) {
      const all = over(kind, value, where);
      return (ctx) => all(ctx).reduce((sum, each) => sum + each, 0);
    },
  }),
  defineFunction({
    name: "distinctOf",
    description: "How many different values a formula has over the same units, such as `other.template`.",
    parameters: ["string", "any", "boolean?"],
    returns: "number",
    binds: "other",
    compile([kind, value, where]) {
      const all = over(kind, value, where);
      return (ctx) => new Set(all(ctx)).size;
    },
  }),
  defineFunction({
    name: "bestOf",
    description:
      "Of the same units but for those hidden from the owner, the one for which a formula is highest; nobody if there is none.",
    parameters: ["string", "number", "boolean?"],
    returns: "unit",
    binds: "other",
    compile([kind, value, where]) {
      const all = over(kind, (ctx) => ({ unit: ctx.other!, score: value(ctx) }), where);
      return (ctx) => {
        const asker = ctx.owner ?? ctx.source;
        return (
          best(
            all(ctx).filter(({ unit }) => !asker || canSee(asker, unit)),
            ({ score }) => score,
          )?.unit ?? null
        );
      };
    },
  }),
  defineFunction({
    name: "inside",
    description:
      "How many living units, props apart, are in a region of the arena. A second argument counts only one team's.",
    parameters: ["string", "number?"],
    returns: "number",
    compile([name, team], link) {
      requireWord("region", name.constant, link);
      return (ctx) => {
        const { space, units, budget } = ctx.battle;
        const { arena } = space;
        const [region, side] = [name(ctx), team?.(ctx)];
        budget.charge(units.length * COST.reach);
        const counts = (unit: Unit): boolean =>
          unit.alive &&
          !unit.template.prop &&
          (side ?? unit.team) === unit.team &&
          inRegion(arena!, region, unit.body.x, unit.body.y);
        return arena ? units.filter(counts).length : 0;
      };
    },
  }),
];
