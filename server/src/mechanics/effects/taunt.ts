import { defineEffect } from "../../engine/index.ts";

export const taunt = defineEffect({
  type: "taunt",
  description:
    "Skills that need `attack` may aim only at the source, which also goes to the top of the threat table.",
  fields: {},
  create(_config, buff) {
    const { owner } = buff;
    const entry = { order: 0, age: owner.battle.nextAge(), buff };
    const attach = (): void => {
      owner.taunts.add(entry);
      if (buff.source) owner.threat.taunt(buff.source);
    };
    return {
      attach,
      detach: () => owner.taunts.remove(entry),
      refresh() {
        // Taunting again is the newest taunt, though the instance is the old one.
        const wasListed = owner.taunts.items.includes(entry);
        owner.taunts.remove(entry);
        entry.age = owner.battle.nextAge();
        if (wasListed) attach();
      },
    };
  },
});
