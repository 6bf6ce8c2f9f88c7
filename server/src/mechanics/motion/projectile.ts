import { defineStep, distanceBetween, field, Projectile, z } from "../../engine/index.ts";
import { aimOf, areaFields, declareArea, directionFrom, strikeSteps, turnedBy } from "./places.ts";

const STRAIGHT_RANGE = 30;
const HOMING_SECONDS = 10;

export const projectile = defineStep({
  type: "projectile",
  description: "Fires from the actor at `to` or the point aimed at, or else ahead. It outlives its caster.",
  fields: {
    speed: field.number().describe("Metres a second."),
    range: field
      .number()
      .optional()
      .describe("Metres: 30 by default, or 10s of flight if it is homing or `seeks`."),
    radius: field
      .number()
      .prefault(0.5)
      .describe("Metres from its path to the edge of a body that it strikes."),
    homing: z
      .boolean()
      .default(false)
      .describe("It follows `to`, over walls and other units, and strikes only it."),
    lob: z
      .boolean()
      .default(false)
      .describe("It flies over everything and ends where it was aimed: use `onEnd`."),
    from: field.place().optional().describe("Where it starts. At the actor by default."),
    towards: field.place().optional().describe("Where it is aimed, in place of `to` or the point."),
    seeks: field
      .unit()
      .optional()
      .describe("It steers for this unit and ends there, striking others on the way as any shot does."),
    spares: field.unit().optional().describe("It passes by this unit, such as the one from which it forks."),
    pierce: field.number().prefault(0).describe("The units that it passes through before one stops it."),
    angle: field.number().prefault(0).describe("Degrees off the aim, for a fan of several."),
    do: strikeSteps().optional().describe("Runs for each unit struck, who is `target`."),
    ...areaFields,
  },
  untargeted: ({ homing }) => !homing,
  check(config, link) {
    declareArea(config, link);
    if (config.seeks && (config.homing || config.lob)) link.at("seeks").error("only a plain shot `seeks`");
    if (config.homing && config.lob) link.error("a projectile is `homing` or `lob`, not both");
    if (config.lob && config.do)
      link.at("do").error("a lob strikes nothing on its way; use `onEnd` with a search `around: point`");
    if ((config.speed.constant ?? 1) <= 0) link.at("speed").error("a projectile's speed must be above 0");
  },
  run(config, ctx, to) {
    const { actor } = ctx;
    if (!actor) return;
    const start = config.from ? config.from(ctx) : actor.body;
    const quarry = config.homing ? to : (config.seeks?.(ctx) ?? null);
    const chosen = to !== null && (to !== actor || config.from) && "to" in config ? to : null;
    const aim = config.towards ? config.towards(ctx) : ((quarry ?? chosen)?.body ?? aimOf(ctx));
    if (!start) return;
    const speed = config.speed(ctx);
    const limit = config.range ? config.range(ctx) : quarry ? speed * HOMING_SECONDS : STRAIGHT_RANGE;
    const range = config.lob && aim ? Math.min(limit, distanceBetween(start, aim)) : limit;
    const radius = config.radius(ctx);
    const degrees = config.angle(ctx);
    const pierce = config.pierce(ctx);
    if (!(speed > 0 && range >= 0 && radius >= 0) || Number.isNaN(degrees + pierce)) return;
    const direction = turnedBy(directionFrom(start, aim, actor.body.facing), degrees);
    const spares = config.spares?.(ctx) ?? null;
    const options = { x: start.x, y: start.y, direction, speed, range, radius, pierce, quarry, spares };
    ctx.battle.areas.add(new Projectile(actor, ctx, config, options));
  },
});
