import { defineStep, distanceBetween, field, push } from "../../engine/index.ts";
import { directionFrom } from "./places.ts";

export const pull = defineStep({
  type: "pull",
  description: "Drags a unit towards where the actor is now, until a wall stops it.",
  fields: {
    distance: field.number().optional().describe("At most this many metres; all the way by default."),
    gap: field.number().prefault(1).describe("It stops this many metres short."),
    over: field
      .duration()
      .optional()
      .describe("Spreads it over this time, up to 255 ticks, in place of the unit's own movement."),
    towards: field.place().optional().describe("Towards this place instead. With `to: source`, a charge."),
  },
  run({ distance, gap, over, towards }, ctx, to) {
    const goal = towards ? towards(ctx) : ctx.actor?.body;
    if (!goal) return;
    const metres = Math.min(distanceBetween(to.body, goal) - gap(ctx), distance ? distance(ctx) : Infinity);
    const ticks = over ? over(ctx) : 0;
    if (!(metres > 0) || Number.isNaN(ticks)) return;
    const direction = directionFrom(to.body, goal, to.body.facing);
    push(to, direction.x * metres, direction.y * metres, ticks, to === ctx.actor);
  },
});
