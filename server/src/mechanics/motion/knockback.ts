import { defineStep, field, launch, push } from "../../engine/index.ts";
import { directionFrom } from "./places.ts";

export const knockback = defineStep({
  type: "knockback",
  description: "Throws a unit away from the actor, until a wall stops it.",
  fields: {
    distance: field.number().describe("Metres."),
    over: field
      .duration()
      .optional()
      .describe("Spreads it over this time, in place of the unit's own movement."),
    height: field.number().optional().describe("Also throws it this many metres up."),
    from: field.place().optional().describe("Away from this place instead."),
  },
  run({ distance, over, height, from }, ctx, to) {
    const origin = from ? from(ctx) : ctx.actor?.body;
    if (!origin) return;
    const away = directionFrom(origin, to.body, (ctx.actor ?? to).body.facing);
    const metres = distance(ctx);
    const ticks = over ? over(ctx) : 0;
    if (Number.isNaN(ticks)) return;
    push(to, away.x * metres, away.y * metres, ticks);
    if (height) launch(to, height(ctx));
  },
});
