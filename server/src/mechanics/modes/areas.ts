// Steps that treat areas as things.
import {
  type Area,
  type Battle,
  type Context,
  COST,
  defineStep,
  distanceBetween,
  expectWord,
  field,
  Projectile,
  roundDown,
  z,
} from "../../engine/index.ts";
import { directionFrom, turnedBy } from "../motion/places.ts";

/** The areas that have any of these tags, oldest first. */
export function taggedAreas({ areas, budget }: Battle, tags: readonly string[] | undefined): Area[] {
  budget.charge(areas.list.length * COST.reach);
  return areas.list.filter(({ rules }) => !tags || rules.tags.some((tag) => tags.includes(tag)));
}

const WHOSE = {
  own: (area: Area, { actor }: Context) => area.source === actor,
  allies: (area: Area, { actor }: Context) => area.team === actor?.team,
  enemies: (area: Area, { actor }: Context) => area.team !== actor?.team,
  anyone: () => true,
};

export const eachArea = defineStep({
  type: "eachArea",
  description:
    "Runs steps for each projectile, zone or telegraph that it finds, other than the `area` that it is in.",
  fields: {
    tags: field
      .list(field.word())
      .optional()
      .describe("It finds those that have any of these; any area by default."),
    of: z
      .enum(["own", "allies", "enemies", "anyone"])
      .default("own")
      .describe("Whose: the actor's own, or by the actor's team."),
    kind: z.enum(["projectile", "zone", "telegraph"]).optional().describe("Only of this kind."),
    within: field.number().optional().describe("Metres from the centre to the area's own."),
    around: field.place().optional().describe("The centre. The actor by default."),
    where: field
      .scoped({ add: ["area"] }, field.condition())
      .optional()
      .describe("A filter, in which the candidate is `area`."),
    pick: z.enum(["oldest", "newest", "nearest"]).default("oldest").describe("Which come first."),
    count: field.number().optional().describe("At most this many."),
    do: field.steps({ add: ["area", "found"] }).describe("Here it is `area`, and `found` is their number."),
    else: field.steps().optional().describe("Runs instead when none is found."),
  },
  untargeted: true,
  check({ tags = [] }, link) {
    for (const tag of tags) expectWord("area tag", tag, link.at("tags"));
  },
  run(config, ctx) {
    const centre = config.around ? config.around(ctx) : ctx.actor?.body;
    const reach = config.within?.(ctx) ?? Infinity;
    const away = (area: Area): number => (centre ? distanceBetween(area, centre) : Infinity);
    const inner = ctx.copy();
    const all = taggedAreas(ctx.battle, config.tags).filter((area) => {
      if (area === ctx.area || (config.kind ?? area.kind) !== area.kind || !WHOSE[config.of](area, ctx))
        return false;
      inner.area = area;
      return away(area) <= reach + 1e-9 && (!config.where || config.where(inner));
    });
    if (config.pick === "newest") all.reverse();
    if (config.pick === "nearest") all.sort((a, b) => away(a) - away(b));
    const found = all.slice(0, config.count ? Math.max(0, roundDown(config.count(ctx))) || 0 : Infinity);
    if (found.length === 0) return config.else?.(ctx);
    inner.found = found.length;
    for (const area of found) {
      inner.area = area;
      if (!area.over) config.do(inner);
    }
  },
});

const which = field.area().prefault("area").describe("Which one.");

export const endArea = defineStep({
  type: "endArea",
  description: "Ends an area at once.",
  fields: { area: which, finish: z.boolean().default(false).describe("Its `onEnd` runs.") },
  untargeted: true,
  run({ area, finish }, ctx) {
    const found = area(ctx);
    if (found) ctx.battle.areas.end(found, finish);
  },
});

export const turnShot = defineStep({
  type: "turnShot",
  description:
    "Sends a projectile on from where it is, with all its range and pierce again. By default, back at its caster.",
  fields: {
    area: which,
    at: field.unit().optional().describe("A unit to send it at, which a homing one follows."),
    towards: field.place().optional().describe("Or a place."),
    angle: field.number().optional().describe("Degrees off that line, or without one, off its course."),
    takeOver: z.boolean().default(false).describe("It becomes the actor's, with all that it carries."),
  },
  untargeted: true,
  run({ area, at, towards, angle, takeOver }, ctx) {
    const shot = area(ctx);
    if (!(shot instanceof Projectile) || shot.over) return;
    const unit = at ? at(ctx) : towards || angle ? null : shot.source;
    const straight = directionFrom(shot, towards ? towards(ctx) : (unit?.body ?? null), shot.facing);
    const direction = turnedBy(straight, angle?.(ctx) || 0);
    shot.turn(direction, shot.rules.homing ? unit : null, takeOver ? ctx.actor : null);
  },
});
