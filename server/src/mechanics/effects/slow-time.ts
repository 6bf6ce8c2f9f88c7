import { defineEffect, field, type Linked, type Unit } from "../../engine/index.ts";

const fields = { rate: field.number().describe("The share of time that passes for the owner, from 0 to 1.") };

export const slowTime = defineEffect({
  type: "slowTime",
  description:
    "The owner's clips, steps, knockbacks and cooldowns go on in only a share of the ticks. Its buffs keep time. The slowest counts.",
  fields,
  state: () => ({ owed: 0 }),
  hooks: () => ({}),
  afterTick(_battle, effects) {
    const slowest = new Map<Unit, { rate: number; state: { owed: number } }>();
    for (const { effect } of effects) {
      const rate = Math.max(0, (effect.config.fields as Linked<typeof fields>).rate(effect.buff.context));
      if (rate < (slowest.get(effect.owner)?.rate ?? 1))
        slowest.set(effect.owner, { rate, state: effect.state as { owed: number } });
    }
    for (const [owner, { rate, state }] of slowest) {
      state.owed += rate;
      if (state.owed >= 1 - 1e-9) state.owed -= 1;
      else {
        owner.action.freeze(1);
        owner.cooldowns.hold();
      }
    }
  },
});
