import { defineStep, field } from "../../engine/index.ts";

export const threat = defineStep({
  type: "threat",
  description: "Changes the actor's place on the threat table of `to`.",
  fields: { amount: field.number().describe("Negative to shed threat.") },
  run({ amount }, ctx, to) {
    if (ctx.actor) to.threat.add(ctx.actor, amount(ctx));
  },
});
