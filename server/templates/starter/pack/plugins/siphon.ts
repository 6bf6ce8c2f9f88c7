import { dealDamage, definePlugin, defineStep, field, heal } from "fray-battle-server";

const siphon = defineStep({
  type: "siphon",
  description: "Deals damage, and heals the actor by the hp that it took.",
  fields: { amount: field.number().describe("The damage.") },
  run({ amount }, ctx, to) {
    const hit = dealDamage(to, amount(ctx), { from: ctx });
    if (hit && ctx.actor) heal(ctx.actor, hit.amount, { from: ctx });
  },
});

export default definePlugin({ name: "siphon", steps: [siphon] });
