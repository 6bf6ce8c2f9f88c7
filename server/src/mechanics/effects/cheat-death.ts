import { defineEffect, field, removeBuff } from "../../engine/index.ts";
import { eventCondition } from "../fields.ts";

export const cheatDeath = defineEffect({
  type: "cheatDeath",
  description: "A lethal hit leaves 1 hp, and the buff ends as `depleted`.",
  order: 700,
  fields: {
    if: eventCondition,
    do: field
      .steps({ add: ["event"] })
      .optional()
      .describe("Runs once that hit has landed."),
  },
  hooks: (config) => ({
    incoming(hit, { buff, owner }) {
      if (hit.rounded(hit.amount) < owner.hp || (config.if && !config.if(buff.contextFor(hit)))) return;
      hit.take(hit.amount - (owner.hp - 1), "cheatDeath", buff);
      // A later handler may make the hit larger again.
      hit.floor = 1;
      hit.onLanding("end", () => removeBuff(buff, "depleted"));
      if (config.do)
        hit.onLanding("steps", () =>
          owner.battle.cascade.run(buff.config.id, config.do!, buff.contextFor(hit)),
        );
    },
  }),
});
