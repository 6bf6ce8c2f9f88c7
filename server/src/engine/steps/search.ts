import { roundDown } from "../../../../shared/formula/index.ts";
import { z } from "zod";
import { COST } from "../budget.ts";
import type { Context, Point } from "../context.ts";
import { condition, linkUnit, number } from "../formulas/fields.ts";
import { deferred, scoped } from "../pack/custom-field.ts";
import { headingTo, inShape, shapeFields } from "../space/index.ts";
import { inPickOrder, pickField } from "../units/pick.ts";
import { canSee, distanceBetween, isRelated, RELATIONS } from "../units/relations.ts";
import type { Unit } from "../units/unit.ts";
import type { Targets } from "./targets.ts";

const around = deferred(z.string(), (written, link): ((ctx: Context) => Point | null) => {
  if (written === "point") {
    link.scope.aim.point = true;
    return (ctx) => ctx.point ?? ctx.target?.body ?? null;
  }
  const centre = linkUnit(written, link);
  return (ctx) => centre(ctx)?.body ?? null;
});

export const searchSchema = z.strictObject({
  of: z.enum(RELATIONS).describe("Whose units, by the team of the owner, or of a skill's caster."),
  within: number().optional().describe("Metres from the centre, inclusive."),
  around: around
    .optional()
    .describe("The centre: a unit, or `point` for the place aimed at. The searcher by default."),
  ...shapeFields,
  where: scoped({ add: ["target"] }, condition())
    .optional()
    .describe("A filter, in which the candidate is `target`."),
  sight: z.boolean().default(false).describe("Only units with a clear line to the centre."),
  self: z.boolean().default(false).describe("The searcher can be found too."),
  dead: z.boolean().default(false).describe("Finds corpses instead of the living."),
  pick: pickField()
    .optional()
    .describe(
      "Who comes first: `weakest` has the least hp, and a formula of `target` takes the highest. Ties, and no `pick`, go by age.",
    ),
  count: number().optional().describe("At most this many, and none that is hidden from the searcher."),
});

export type SearchConfig = z.output<typeof searchSchema>;

/** A search for units, such as `{ of: enemies, within: 5, pick: nearest, count: 1 }`. */
export function search(): z.ZodType<Targets, unknown> {
  return deferred(z.record(z.string(), z.unknown()), (raw, link): Targets => {
    const config = link.parse(searchSchema, raw);

    return (ctx) => find(config!, ctx);
  }).meta({ kind: "search" });
}

function find(config: SearchConfig, ctx: Context): Unit[] {
  const searcher = ctx.owner ?? ctx.source;
  const centre = config.around ? config.around(ctx) : searcher?.body;
  const reach = config.within ? config.within(ctx) : Infinity;
  if (!searcher || !centre || !(reach >= 0)) return [];

  const { space, budget } = ctx.battle;
  const { x, y } = centre;
  const shaped = config.arc !== undefined || config.width !== undefined;
  const facing = shaped ? aimOf(searcher, ctx) : 0;
  const asked = config.where ? ctx.copy() : ctx;
  const fits = (unit: Unit): boolean => {
    if (unit.alive === config.dead || (unit === searcher && !config.self)) return false;
    if (!isRelated(searcher, unit, config.of)) return false;
    // Picking some out is aiming at them.
    if (config.count && !canSee(searcher, unit)) return false;
    if (shaped && !inShape(config, reach, x, y, facing, unit)) return false;
    if (config.sight && !space.clearLine(x, y, unit.body.x, unit.body.y)) return false;
    if (!config.where) return true;
    asked.target = unit;
    return config.where(asked);
  };

  const most = config.count ? Math.max(0, roundDown(config.count(ctx))) || 0 : Infinity;
  // A line's far corners lie beyond its length, so only the shape itself can judge it.
  const radius = config.width === undefined ? reach : Infinity;
  if (most === 0 || budget.spent) return [];
  const found =
    config.pick?.name === "nearest" && most !== Infinity
      ? space.nearest(x, y, radius, most, fits)
      : space.near(x, y, radius).filter(fits);

  budget.charge(found.length * (config.pick ? COST.step : COST.reach));
  const ordered = config.pick && found.length > 1 ? inPickOrder(found, config.pick, centre, ctx) : found;
  return ordered.length > most ? ordered.slice(0, most) : ordered;
}

/** Cones and lines point at what was aimed at, or else the way the searcher faces. */
function aimOf(searcher: Unit, ctx: Context): number {
  const { body } = searcher;
  const aim = ctx.point ?? ctx.target?.body;
  return aim && distanceBetween(body, aim) > 0 ? headingTo(body.x, body.y, aim.x, aim.y) : body.facing;
}
