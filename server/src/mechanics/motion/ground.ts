import {
  type Context,
  field,
  headingOf,
  type Linked,
  type Linker,
  shapeFields,
  type Unit,
  z,
  Zone,
  type ZoneOptions,
} from "../../engine/index.ts";
import { aimOf, areaFields, declareArea, directionFrom } from "./places.ts";

const length = field.scoped({ add: ["area"] }, field.number());

/** What zones and telegraphs share. */
export const groundFields = {
  radius: length.describe(
    "Metres: a circle's radius, or the length of a cone or a line. It follows its formula.",
  ),
  ...shapeFields,
  inner: length
    .optional()
    .describe("Leaves out this many metres at its start, which makes a ring. It follows its formula."),
  at: field
    .place()
    .optional()
    .describe("By default a circle lies on `to` or what is aimed at; others start at the actor."),
  towards: field
    .place()
    .optional()
    .describe("Where a cone or a line points; with `follow`, all the time. By default, as the actor aims."),
  follow: z.boolean().default(false).describe("It moves with the actor, or with `to` if that is written."),
  drifts: z
    .boolean()
    .default(false)
    .describe("`at` and `towards` follow their formulas, and are not worked out once."),
  orbit: z
    .strictObject({
      distance: length.describe("Metres from the unit."),
      every: field
        .duration({ signed: true })
        .optional()
        .describe("The time of one turn; negative goes the other way. Without it, it turns with the unit."),
      angle: field.number().prefault(0).describe("Degrees at which it starts."),
    })
    .optional()
    .describe("It follows as with `follow`, at a distance."),
  bound: z
    .union([z.boolean(), z.enum(["clip", "buff"])])
    .default(false)
    .describe(
      "It ends when the actor dies, resets or leaves; with `clip`, also if the move that made it is broken; with `buff`, when the buff that made it ends instead.",
    ),
  height: z.number().min(0).optional().describe("Units more than this many metres up are not touched."),
  sight: z.boolean().default(false).describe("Walls, pillars and units that block sight shelter from it."),
  safe: z.boolean().default(false).describe("It is no danger, so an `evade` node ignores it."),
  ...areaFields,
};

type Ground = Linked<typeof groundFields> & { to?: unknown };
type Timing = Pick<ZoneOptions, "kind" | "duration" | "every" | "charges">;

export function checkGround(config: Ground, link: Linker): void {
  const { at, follow, orbit, arc, width, towards } = config;
  declareArea(config, link);
  if (config.bound === "buff" && !link.scope.variables.includes("stacks"))
    link.at("bound").error("only a buff's steps can make something that is bound to it");
  if (at && (follow || orbit))
    link.at("at").error("what follows a unit lies on it: name the unit with `to`, not `at`");
  if (config.drifts && (follow || orbit || !(at || towards)))
    link.at("drifts").error("this needs an `at` or a `towards`, and no `follow` or `orbit`");
  if (arc !== undefined && width !== undefined)
    link.error("`arc` makes a cone and `width` a line: choose one");
  if (towards && arc === undefined && width === undefined)
    link.at("towards").error("only a cone or a line points somewhere");
}

export function layOnGround(config: Ground, timing: Timing, ctx: Context, to: Unit | null): void {
  const { actor } = ctx;
  if (!actor || !(timing.duration > 0 && timing.every > 0 && timing.charges > 0)) return;
  const { at, arc, width, towards } = config;
  const chosen = config.to ? to : null;
  const aim = chosen?.body ?? aimOf(ctx);
  const follows = config.follow || config.orbit ? (chosen ?? actor) : null;
  const round = arc === undefined && width === undefined;
  const centre = at ? at(ctx) : (follows?.body ?? (round ? (aim ?? to?.body) : null) ?? actor.body);
  if (!centre) return;
  const direction = directionFrom(
    towards ? centre : actor.body,
    towards ? towards(ctx) : aim,
    actor.body.facing,
  );
  const zone = new Zone(actor, ctx, config, {
    ...timing,
    x: centre.x,
    y: centre.y,
    facing: headingOf(direction.x, direction.y),
    follows,
  });
  if (zone.begin()) ctx.battle.areas.add(zone);
}
