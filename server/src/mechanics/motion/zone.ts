import { defineStep, field } from "../../engine/index.ts";
import { checkGround, groundFields, layOnGround } from "./ground.ts";
import { strikeSteps } from "./places.ts";

export const zone = defineStep({
  type: "zone",
  description: "Lays a shape on the ground that acts on the units in it for a while.",
  fields: {
    duration: field.duration().describe("How long it lasts."),
    every: field
      .duration()
      .prefault("1s")
      .describe("The first pulse is one interval in; one on the end still lands."),
    do: strikeSteps().optional().describe("Runs on each pulse for each unit in it, who is `target`."),
    onEnter: strikeSteps().optional().describe("Runs for a unit each time it comes in."),
    ...groundFields,
  },
  untargeted: true,
  check: checkGround,
  run(config, ctx, to) {
    const { duration, every, onEnter } = config;
    layOnGround(
      config,
      { kind: "zone", duration: duration(ctx), every: every(ctx), onPulse: config.do, onEnter },
      ctx,
      to,
    );
  },
});
