import type { z } from "zod";
import { COST } from "../budget.ts";
import type { Context } from "../context.ts";
import { chance, condition, unit } from "../formulas/fields.ts";
import type { Fields, Linked } from "../pack/custom-field.ts";
import type { Linker } from "../pack/linker.ts";
import type { ScopeChange } from "../pack/scope.ts";
import { schemasWith, typedList } from "../pack/typed.ts";
import type { Unit } from "../units/unit.ts";
import type { Steps } from "./step.ts";
import { targets } from "./targets.ts";

/** The fields that every step has. */
export const stepFields = {
  to: targets()
    .optional()
    .describe("Whom it acts on: a unit or a search. `owner` in a buff or a tree, else `target`."),
  as: unit().optional().describe("The actor, who is the source of the damage or buff that it gives."),
  if: condition().optional().describe("It runs only if this holds."),
  chance: chance().optional().describe("How likely it is to run."),
};

export const stepSchema: (step: { type: string; fields: Fields }) => z.ZodObject = schemasWith(
  () => stepFields,
);

/** A list of steps, with the variables of `change` added. */
export function steps(change?: ScopeChange): z.ZodType<Steps, unknown[]> {
  return typedList("steps", (raw, link) => linkStep(raw, change ? link.within(change) : link), inOrder);
}

function inOrder(list: Steps[]): Steps {
  if (list.length === 1) return list[0]!;
  return (ctx) => {
    for (const step of list) step(ctx);
  };
}

function linkStep(raw: unknown, link: Linker): Steps | undefined {
  const type = link.typeOf("step", link.pack.registry.steps, raw);
  const config = type && link.parse(stepSchema(type), raw);
  if (!type || !config) return undefined;
  type.check?.(config, link);

  // A field of the step's own takes the place of a shared one with its name.
  const shared = Object.entries(config).filter(([name]) => !(name in type.fields));
  const { to, as, if: holds, chance: odds } = Object.fromEntries(shared) as Linked<typeof stepFields>;
  const untargeted =
    typeof type.untargeted === "function" ? type.untargeted(config) : type.untargeted === true;
  const run = type.run as (config: object, ctx: Context, to: Unit | null) => void;
  const toTarget = link.scope.to === "target";
  if (!to && !untargeted && toTarget) link.scope.aim.target = true;
  const { place } = link;

  const perform: Steps = (ctx) => {
    const { battle } = ctx;
    if (holds && !holds(ctx)) return;
    if (odds && !battle.random.chance(odds(ctx))) return;
    let acting = ctx;
    if (as) {
      acting = ctx.copy();
      acting.actor = as(ctx);
    }
    if (to) {
      for (const found of to(ctx)) {
        if (battle.budget.spent) return;
        battle.budget.charge(COST.step);
        run(config, acting, found);
      }
      return;
    }
    const usual = toTarget ? ctx.target : ctx.owner;
    if (usual !== null || untargeted) run(config, acting, usual);
  };
  return (ctx) => {
    const { budget } = ctx.battle;
    if (budget.spent) return;
    const outer = budget.place;
    budget.place = place;
    budget.charge(COST.step);
    perform(ctx);
    budget.place = outer;
  };
}
