import { defineEffect, field, listed, removeBuff, type Hit } from "../../engine/index.ts";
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
  create(config, buff) {
    const { owner } = buff;
    let lost = 0;
    const count = (hit: Hit): void => {
      if (!hit.isOf(config.school) || (config.if && !config.if(buff.contextFor(hit)))) return;
      lost += hit.amount;
      if (owner.alive && lost >= config.after(buff.context)) removeBuff(buff, "depleted");
    };
    const handle = (hit: Hit): void => hit.onLanding("end", () => count(hit));
    return {
      ...listed(owner.incoming, { order: config.order, age: owner.battle.nextAge(), handle }),
      refresh() {
        lost = 0;
      },
    };
  },
});
