import { defineStep, field } from "../../engine/index.ts";
import { checkGround, groundFields, layOnGround } from "./ground.ts";
import { strikeSteps } from "./places.ts";

export const telegraph = defineStep({
  type: "telegraph",
  description: "Shows a shape on the ground, and then strikes the units that are still in it.",
  fields: {
    delay: field.duration().describe("How long the warning lasts."),
    do: strikeSteps()
      .optional()
      .describe("Runs for each unit in it, who is `target`. Without it, it only warns."),
    ...groundFields,
  },
  untargeted: true,
  check: checkGround,
  run(config, ctx, to) {
    const delay = Math.max(1, config.delay(ctx));
    layOnGround(config, { kind: "telegraph", duration: delay, every: delay, charges: Infinity }, ctx, to);
  },
});
