import type { z } from "zod";
import { isMap } from "../../../../shared/is-map.ts";
import { COST } from "../budget.ts";
import type { Context } from "../context.ts";
import { noteTouch } from "../encounters/part.ts";
import { chance, condition, unit } from "../formulas/fields.ts";
import { type Fields, type Linked, scoped } from "../pack/custom-field.ts";
import type { Linker } from "../pack/linker.ts";
import type { ScopeChange } from "../pack/scope.ts";
import { schemasWith, typedList } from "../pack/typed.ts";
import type { Unit } from "../units/unit.ts";
import type { Steps, StepType } from "./step.ts";
import { targets } from "./targets.ts";

/** The fields that every step has. */
export const stepFields = {
  to: scoped({ search: "outside", drop: ["recipient"] }, targets())
    .optional()
    .describe("Whom it acts on: a unit or a search. `owner` in a buff or a tree, else `target`."),
  as: unit().optional().describe("The actor, who is the source of the damage or buff that it gives."),
  if: condition()
    .optional()
    .describe("It runs only if this holds. One that reads `recipient` is asked for each."),
  chance: chance().optional().describe("How likely it is to run."),
  else: steps({ search: "outside" })
    .optional()
    .describe("Runs instead if `if` or `chance` fails, or it has nobody to act on."),
};

export const stepSchema: (step: { type: string; fields: Fields }) => z.ZodObject = schemasWith(
  () => stepFields,
);

/** A list of steps, with the variables of `change` added. */
export function steps(change?: ScopeChange): z.ZodType<Steps, unknown[]> {
  return typedList(
    "steps",
    (raw, link) => linkStep(raw, change ? link.within(change) : link),
    (list, link) => link.pack.parts.add(link.place, inOrder(list)),
  );
}

type Run = (config: object, ctx: Context, to: Unit | null) => void;

/** A dispel or a knockback is as much a part in the fight as a hit. */
function touching(run: Run): Run {
  return (config, ctx, to) => {
    noteTouch(ctx.buff?.source ?? ctx.actor, to!, ctx.origin);
    run(config, ctx, to);
  };
}

function inOrder(list: Steps[]): Steps {
  if (list.length === 1) return list[0]!;
  return (ctx) => {
    for (const step of list) step(ctx);
  };
}

/** What the fields of one step may read, besides what the steps around it may. */
function scopeOf({ fields, searchesIn = "to" }: StepType, written: Record<string, unknown>): ScopeChange {
  const hasTo = !("to" in fields) && written.to !== undefined && written.to !== null;
  const searches = isMap(written[searchesIn]) || (hasTo && isMap(written.to));

  return { add: hasTo ? ["recipient"] : [], search: searches ? "beside" : hasTo ? "none" : undefined };
}

function isWholeSkill({ path, data }: Linker): boolean {
  const [section, id] = path as string[];
  return (
    section === "skills" &&
    path.length === 4 &&
    (data.skills as Record<string, { do: unknown[] }>)[id!]!.do.length === 1
  );
}

function linkStep(raw: unknown, around: Linker): Steps | undefined {
  const type = around.typeOf("step", around.pack.registry.steps, raw);
  if (!type) return undefined;
  // A step inside another's field is not itself the one with that `to`.
  const link = around.within({ search: "inside" }).within(scopeOf(type, raw as Record<string, unknown>));
  const config = link.parse(stepSchema(type), raw);
  if (!config) return undefined;
  // An area keeps the fields of the step that made it.
  link.pack.parts.add(`${link.place}:${type.type}`, config);
  type.check?.(config, link);

  // A field of the step's own takes the place of a shared one with its name.
  const shared = Object.entries(config).filter(([name]) => !(name in type.fields));
  const {
    to,
    as,
    if: holds,
    chance: odds,
    else: otherwise,
  } = Object.fromEntries(shared) as Linked<typeof stepFields>;
  const untargeted =
    typeof type.untargeted === "function" ? type.untargeted(config) : type.untargeted === true;
  const run = untargeted ? (type.run as Run) : touching(type.run as Run);
  const usualTo = link.scope.to;
  const toTarget = usualTo === "target";
  if (!to && !untargeted && toTarget) link.scope.aim.target = true;
  if (!to && !untargeted && usualTo === "owner" && link.scope.script && !type.bodiless)
    link.error("an encounter has no body: say with `to` whom this acts on");
  if (type.needsSomeone && to && !otherwise && isWholeSkill(link)) link.scope.aim.someone = to;
  link.pack.features.add(type.type);
  const { place } = link;

  const stream = `${odds?.stream} ${type.type}`;
  const passes = (ctx: Context): boolean =>
    (!holds || holds(ctx)) && (!odds || ctx.battle.stream(stream).chance(odds(ctx)));
  const acting = (ctx: Context): Context =>
    as ? Object.assign(ctx.copy(), { actor: as(ctx), caster: ctx.caster ?? ctx.actor }) : ctx;
  const asksEach =
    to !== undefined && [holds, odds].some((formula) => formula?.variables.includes("recipient"));

  /** False if it did nothing. */
  const perform = (ctx: Context): boolean => {
    if (!asksEach && !passes(ctx)) return false;
    if (!to) {
      const usual = ctx[usualTo];
      if (usual === null && !untargeted) return false;
      run(config, acting(ctx), usual);
      return true;
    }
    const { budget } = ctx.battle;
    const own = ctx.copy();
    let acted = false;
    for (const recipient of to(ctx)) {
      if (budget.spent) break;
      budget.charge(COST.step);
      own.recipient = recipient;
      if (asksEach && !passes(own)) continue;
      run(config, acting(own), recipient);
      acted = true;
    }
    return acted;
  };
  return (ctx) => {
    const { budget } = ctx.battle;
    if (budget.spent) return;
    const outer = budget.place;
    budget.place = place;
    budget.charge(COST.step);
    if (!perform(ctx)) otherwise?.(ctx);
    budget.place = outer;
  };
}
