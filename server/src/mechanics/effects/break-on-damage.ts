import { defineEffect, field, removeBuff } from "../../engine/index.ts";
import { eventCondition, schools } from "../fields.ts";

export const breakOnDamage = defineEffect({
  type: "breakOnDamage",
  description: "The buff ends as `depleted` once its owner has lost hp, before triggers hear of the hit.",
  order: 800,
  fields: {
    after: field
      .number()
      .prefault(1)
      .describe("The hp, over all hits since the last application, that breaks it."),
    school: schools,
    if: eventCondition,
  },
  state: () => ({ lost: 0 }),
  hooks: (config) => ({
    incoming(hit, { buff, owner, state }) {
      hit.onLanding("end", () => {
        if (!hit.isOf(config.school) || (config.if && !config.if(buff.contextFor(hit)))) return;
        state.lost += hit.amount;
        if (owner.alive && state.lost >= config.after(buff.context)) removeBuff(buff, "depleted");
      });
    },
    refresh({ state }) {
      state.lost = 0;
    },
  }),
});
