import { defineEffect, type LiveEffect } from "../../engine/index.ts";

export const taunt = defineEffect({
  type: "taunt",
  description:
    "Skills that need `attack` may aim only at the source, which also goes to the top of the threat table.",
  fields: {},
  // The life of the source that gave it.
  state: (_config, { source }) => source?.life ?? 0,
  hooks: () => ({
    taunter: ({ buff: { source }, state }) => (source?.life === state ? source : null),
    attach: provoke,
    refresh(self) {
      self.state = self.buff.source?.life ?? 0;
      if (self.holds) provoke(self);
    },
  }),
});

function provoke({ owner, buff }: LiveEffect<number>): void {
  if (buff.source) owner.threat.taunt(buff.source);
}
