import { defineStep, field, revive as reviveUnit } from "../../engine/index.ts";

export const revive = defineStep({
  type: "revive",
  description: "Brings a dead unit back, with its template's buffs. A skill that does needs `targets: dead`.",
  fields: { hp: field.number().optional().describe("Its hp; full by default.") },
  needsSomeone: true,
  run({ hp }, ctx, to) {
    reviveUnit(to, hp?.(ctx), ctx.actor);
  },
});
