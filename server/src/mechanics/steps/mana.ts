import { defineStep, field } from "../../engine/index.ts";

export const mana = defineStep({
  type: "mana",
  description: "Gives or takes mana, between 0 and the maximum.",
  fields: { amount: field.number().describe("Negative to take.") },
  run: ({ amount }, ctx, to) => to.setMana(to.mana + amount(ctx) * ctx.scale),
});
