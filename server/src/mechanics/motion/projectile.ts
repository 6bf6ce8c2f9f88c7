import { z } from "zod";
import {
  cosine,
  defineStep,
  distanceBetween,
  field,
  headingOf,
  Projectile,
  sine,
} from "../../engine/index.ts";
import { aimOf, areaFields, directionFrom, strikeSteps } from "./places.ts";

const STRAIGHT_RANGE = 30;
const HOMING_SECONDS = 10;

export const projectile = defineStep({
  type: "projectile",
  description: "Fires from the actor at `to` or the point aimed at, or else ahead. It outlives its caster.",
  fields: {
    speed: field.number().describe("Metres a second."),
    range: field.number().optional().describe("Metres: 30 by default, or 10s of flight if it is homing."),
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
    pierce: field.number().prefault(0).describe("The units that it passes through before one stops it."),
    angle: field.number().prefault(0).describe("Degrees off the aim, for a fan of several."),
    do: strikeSteps().optional().describe("Runs for each unit struck, who is `target`."),
    ...areaFields,
  },
  untargeted: ({ homing }) => !homing,
  check(config, link) {
    if (config.homing && config.lob) link.error("a projectile is `homing` or `lob`, not both");
    if (config.lob && config.do)
      link.at("do").error("a lob strikes nothing on its way; use `onEnd` with a search `around: point`");
    if ((config.speed.constant ?? 1) <= 0) link.at("speed").error("a projectile's speed must be above 0");
  },
  run(config, ctx, to) {
    const { actor } = ctx;
    if (!actor) return;
    const { body } = actor;
    const chosen = to !== null && to !== actor && (config.homing || "to" in config);
    const aim = chosen ? to.body : aimOf(ctx);
    const speed = config.speed(ctx);
    const limit = config.range ? config.range(ctx) : config.homing ? speed * HOMING_SECONDS : STRAIGHT_RANGE;
    const range = config.lob && aim ? Math.min(limit, distanceBetween(body, aim)) : limit;
    const reach = config.radius(ctx);
    const turns = config.angle(ctx) / 360;
    const pierce = config.pierce(ctx);
    if (!(speed > 0 && range >= 0 && reach >= 0) || Number.isNaN(turns + pierce)) return;

    const straight = directionFrom(body, aim, body.facing);
    const directionX = straight.x * cosine(turns) - straight.y * sine(turns);
    const directionY = straight.x * sine(turns) + straight.y * cosine(turns);
    ctx.battle.areas.add(
      new Projectile(actor, ctx, {
        x: body.x,
        y: body.y,
        facing: headingOf(directionX, directionY),
        directionX,
        directionY,
        speed,
        range,
        reach,
        pierce,
        homingOn: config.homing ? to : null,
        lobbed: config.lob,
        look: config.look,
        affects: config.affects,
        onHit: config.do,
        onEnd: config.onEnd,
      }),
    );
  },
});
