import { defineStep, field, runLater } from "../../engine/index.ts";

export const delay = defineStep({
  type: "delay",
  description: "Runs steps later, among that tick's pulses, whatever has become of the actor or the buff.",
  fields: {
    for: field.duration().describe("How much later; at least a tick."),
    do: field
      .steps({ to: "recipient" })
      .describe("The steps. If this step has a `to`, that is whom they act on by default."),
  },
  untargeted: true,
  run: ({ for: duration, do: steps }, ctx) => runLater(steps, ctx, duration(ctx)),
});
