import { canBeDisplaced, defineStep, distanceBetween, face, field } from "../../engine/index.ts";
import { directionFrom } from "./places.ts";

export const teleport = defineStep({
  type: "teleport",
  description: "Puts a unit somewhere else, past any wall, on the nearest free ground.",
  fields: {
    at: field.place().optional().describe("Where to. Without it, `distance` ahead."),
    distance: field.number().optional().describe("At most this many metres."),
    beyond: field.number().prefault(0).describe("Metres past `at`, facing back at it; negative stops short."),
  },
  check({ at, distance }, link) {
    if (!at && !distance) link.error("a teleport needs `at` or `distance`");
  },
  run({ at, distance, beyond }, ctx, to) {
    const { body } = to;
    const goal = at ? at(ctx) : body;
    if (!goal || !canBeDisplaced(to, to === ctx.actor)) return;
    const { x, y } = goal;
    const whole = at ? distanceBetween(body, goal) + beyond(ctx) : Infinity;
    const metres = Math.min(whole, distance ? distance(ctx) : Infinity);
    if (!Number.isFinite(metres)) return;
    const direction = directionFrom(body, goal, body.facing);
    ctx.battle.space.place(to, body.x + direction.x * metres, body.y + direction.y * metres);
    if (at) face(to, x, y);
  },
});
