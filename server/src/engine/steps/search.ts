import { roundDown } from "../../../../shared/formula/index.ts";
import { z } from "zod";
import { COST } from "../budget.ts";
import type { Context, Point } from "../context.ts";
import { condition, place, number } from "../formulas/fields.ts";
import { deferred, scoped } from "../pack/custom-field.ts";
import { extentOf, headingTo, inShape, shapeFields } from "../space/index.ts";
import { hasCorpse } from "../units/corpse.ts";
import { inPickOrder, pickField } from "../units/pick.ts";
import { canSee, distanceBetween, isOnSide, RELATIONS, sharePhase } from "../units/relations.ts";
import type { Unit } from "../units/unit.ts";
import type { Targets } from "./targets.ts";

export const searchSchema = z.strictObject({
  of: z.enum(RELATIONS).describe("Whose units, by the team of the owner, or of a skill's caster."),
  within: number().optional().describe("Metres from the centre, inclusive."),
  around: place().optional().describe("The centre. The searcher by default."),
  ...shapeFields,
  inner: number().optional().describe("Leaves out those nearer to the centre than this, which makes a ring."),
  towards: place()
    .optional()
    .describe("Where a cone or a line points from its centre. By default, as the searcher aims."),
  where: scoped({ add: ["target", "outer"] }, condition())
    .optional()
    .describe("A filter, in which the candidate is `target`."),
  sight: z.boolean().default(false).describe("Only units with a clear line to the centre."),
  self: z.boolean().default(false).describe("The searcher can be found too."),
  dead: z.boolean().default(false).describe("Finds corpses instead of the living."),
  props: z.boolean().default(false).describe("Finds props instead of fighters."),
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
    // Only `where` and `pick` give `target` a new meaning, so elsewhere in a search both spellings are clear.
    const aims = link.scope.variables.includes("target");
    const config = (aims ? link.within({ add: ["aimed"] }) : link).parse(searchSchema, raw);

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
  const shape =
    shaped || config.inner ? { arc: config.arc, width: config.width, inner: config.inner?.(ctx) } : null;
  const facing = shaped ? headingOf(searcher, centre, config, ctx) : 0;
  const asked = config.where ? ctx.about(null) : ctx;
  const fits = (unit: Unit): boolean => {
    if (!(config.dead ? hasCorpse(unit) : unit.alive) || (unit === searcher && !config.self)) return false;
    if (!sharePhase(searcher, unit)) return false;
    const { prop } = unit.template;
    // A blast breaks what can be broken.
    if (config.props ? !prop : prop === true || (prop && config.count)) return false;
    // Picking some out is aiming at them.
    if (config.count && !canSee(searcher, unit)) return false;
    if (shape && !inShape(shape, reach, x, y, facing, unit)) return false;
    if (shaped && space.shelters(unit, searcher.team, centre)) return false;
    if (config.sight && !space.clearLine(x, y, unit.body.x, unit.body.y)) return false;
    if (!config.where) return true;
    asked.target = unit;
    return config.where(asked);
  };

  const most = config.count ? Math.max(0, roundDown(config.count(ctx))) || 0 : Infinity;
  // A line's far corners lie beyond its length.
  const radius = extentOf({ width: config.width }, reach);
  if (most === 0 || budget.spent) return [];
  const found =
    config.pick?.name === "nearest" && most !== Infinity
      ? space.nearest(x, y, radius, most, fits, (team) => isOnSide(searcher, team, config.of))
      : firstOf(
          space.near(x, y, radius, ({ team }) => isOnSide(searcher, team, config.of)),
          fits,
          config.pick ? Infinity : most,
        );

  budget.charge(found.length * (config.pick ? COST.step : COST.reach));
  return config.pick && found.length > 1 ? inPickOrder(found, config.pick, centre, ctx, most) : found;
}

function firstOf(units: readonly Unit[], fits: (unit: Unit) => boolean, most: number): Unit[] {
  const found: Unit[] = [];
  for (const unit of units) if (fits(unit) && found.push(unit) >= most) break;
  return found;
}

/** Cones and lines point `towards` something, else as the searcher aims, else the way it faces. */
function headingOf({ body }: Unit, centre: Point, { towards }: SearchConfig, ctx: Context): number {
  const [from, aim] = towards ? [centre, towards(ctx)] : [body, ctx.point ?? ctx.target?.body];
  return aim && distanceBetween(from, aim) > 0 ? headingTo(from.x, from.y, aim.x, aim.y) : body.facing;
}
