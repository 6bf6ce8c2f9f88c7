import { z } from "zod";
import {
  type Context,
  field,
  headingOf,
  type Linked,
  type Linker,
  shapeFields,
  type Unit,
  Zone,
  type ZoneOptions,
} from "../../engine/index.ts";
import { aimOf, areaFields, directionFrom, place } from "./places.ts";

/** What zones and telegraphs share. */
export const groundFields = {
  radius: field.number().describe("Metres: a circle's radius, or the length of a cone or a line."),
  ...shapeFields,
  at: place()
    .optional()
    .describe(
      "A unit, or `point`. By default a circle lies on `to` or what is aimed at; others start at the actor.",
    ),
  follow: z.boolean().default(false).describe("It moves with the actor, or with `to` if that is written."),
  bound: z
    .union([z.boolean(), z.literal("clip")])
    .default(false)
    .describe(
      "It ends when the actor dies, resets or leaves; with `clip`, also if the move that made it is broken.",
    ),
  height: z.number().min(0).optional().describe("Units more than this many metres up are not touched."),
  sight: z.boolean().default(false).describe("Walls and pillars shelter from it."),
  ...areaFields,
};

type Ground = Linked<typeof groundFields> & { to?: unknown };
type Timing = Pick<ZoneOptions, "kind" | "duration" | "every" | "onPulse" | "onEnter">;

export function checkGround({ at, follow, arc, width }: Ground, link: Linker): void {
  if (at && follow) link.at("at").error("what follows a unit lies on it: name the unit with `to`, not `at`");
  if (arc !== undefined && width !== undefined)
    link.error("`arc` makes a cone and `width` a line: choose one");
}

export function layOnGround(config: Ground, timing: Timing, ctx: Context, to: Unit | null): void {
  const { actor } = ctx;
  const reach = config.radius(ctx);
  if (!actor || !(reach >= 0 && timing.duration > 0 && timing.every > 0)) return;
  const { at, arc, width, bound, sight, look, affects, onEnd, height = Infinity } = config;
  const chosen = config.to ? to : null;
  const aim = chosen?.body ?? aimOf(ctx);
  const follows = config.follow ? (chosen ?? actor) : null;
  const round = arc === undefined && width === undefined;
  const centre = at ? at(ctx) : (follows?.body ?? (round ? (aim ?? to?.body) : null) ?? actor.body);
  if (!centre) return;
  const direction = directionFrom(actor.body, aim, actor.body.facing);
  const placed = { x: centre.x, y: centre.y, facing: headingOf(direction.x, direction.y), reach, follows };
  const options = { ...timing, ...placed, arc, width, height, bound, sight, look, affects, onEnd };
  ctx.battle.areas.add(new Zone(actor, ctx, options));
}
