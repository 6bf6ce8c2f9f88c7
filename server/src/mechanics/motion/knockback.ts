import { canBeDisplaced, defineStep, field, launch, push } from "../../engine/index.ts";
import { follow, needImpacts } from "./impacts.ts";
import { directionFrom } from "./places.ts";

export const knockback = defineStep({
  type: "knockback",
  description: "Throws a unit away from the actor, until a wall stops it.",
  fields: {
    distance: field.number().describe("Metres."),
    over: field
      .duration()
      .optional()
      .describe("Spreads it over this time, up to 255 ticks, in place of the unit's own movement."),
    height: field.number().optional().describe("Also throws it this many metres up."),
    from: field.place().optional().describe("Away from this place instead."),
    onWall: field
      .steps({ add: ["target", "outer"], to: "target" })
      .optional()
      .describe("Runs if a wall stops it short. The thrown unit is `target`."),
    onCollide: field
      .steps({ add: ["target", "outer"], to: "target" })
      .optional()
      .describe("With this, another unit stops it too. That one is `target`, and the thrown one `outer`."),
  },
  check({ onWall, onCollide }, link) {
    if (onWall || onCollide) needImpacts(link);
  },
  run({ distance, over, height, from, onWall, onCollide }, ctx, to) {
    const origin = from ? from(ctx) : ctx.actor?.body;
    if (!origin) return;
    const away = directionFrom(origin, to.body, (ctx.actor ?? to).body.facing);
    const metres = distance(ctx);
    const ticks = over ? over(ctx) : 0;
    if (Number.isNaN(ticks)) return;
    const start = { x: to.body.x, y: to.body.y };
    push(to, away.x * metres, away.y * metres, ticks);
    if (height) launch(to, height(ctx));
    if (!canBeDisplaced(to) || !metres || !(onWall || onCollide)) return;
    const way = { x: away.x * Math.sign(metres), y: away.y * Math.sign(metres) };
    follow(to, { onWall, onCollide, way, left: Math.abs(metres), from: start, ctx: ctx.copy() });
  },
});
