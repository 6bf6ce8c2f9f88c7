import { defineEffect } from "../../engine/index.ts";

export const taunt = defineEffect({
  type: "taunt",
  description:
    "Skills that need `attack` may aim only at the source, which also goes to the top of the threat table.",
  fields: {},
  create(_config, buff) {
    const { owner } = buff;
    const entry = { order: 0, age: owner.battle.nextAge(), buff, life: buff.source?.life };
    const provoke = (): void => {
      if (buff.source) owner.threat.taunt(buff.source);
    };
    return {
      attach() {
        owner.taunts.add(entry);
        provoke();
      },
      detach: () => owner.taunts.remove(entry),
      refresh() {
        entry.life = buff.source?.life;
        if (owner.taunts.items.includes(entry)) provoke();
      },
    };
  },
});
