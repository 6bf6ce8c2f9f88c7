import { defineStep, field, runLater } from "../../engine/index.ts";

export const delay = defineStep({
  type: "delay",
  description: "Runs steps later, among that tick's pulses, whatever has become of the actor or the buff.",
  fields: {
    for: field.duration().describe("How much later; at least a tick."),
    do: field.steps().describe("The steps."),
  },
  untargeted: true,
  run: ({ for: duration, do: steps }, ctx) => runLater(steps, ctx, duration(ctx)),
});
