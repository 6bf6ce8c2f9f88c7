import { dealShared, defineEffect } from "../../engine/index.ts";
import { eventChance, eventCondition, schools } from "../fields.ts";

export const share = defineEffect({
  type: "share",
  description:
    "Sends part of each hit to the buff's source, if alive, as a hit of its own that is never shared again.",
  order: 400,
  fields: { portion: eventChance().describe("The part that goes."), school: schools, if: eventCondition },
  hooks: (config) => ({
    incoming(hit, { buff, owner }) {
      const guardian = buff.source;
      if (
        hit.shared ||
        !guardian?.alive ||
        guardian === owner ||
        guardian.mind.returning ||
        !hit.isOf(config.school)
      )
        return;
      const ctx = buff.contextFor(hit);
      if (config.if && !config.if(ctx)) return;
      const part = hit.take(hit.amount * config.portion(ctx), "share", buff);
      if (part > 0) hit.onLanding("share", () => dealShared(hit, guardian, part));
    },
  }),
});
