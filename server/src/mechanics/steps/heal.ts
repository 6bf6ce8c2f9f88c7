import { defineStep, field, heal as healUnit } from "../../engine/index.ts";

export const heal = defineStep({
  type: "heal",
  description: "Gives hp to a living unit.",
  fields: { amount: field.number().describe("The raw amount.") },
  run({ amount }, ctx, to) {
    healUnit(to, amount(ctx), { from: ctx, formula: amount });
  },
});
