import { defineStep, field, LIMITS, Timer } from "../../engine/index.ts";

export const delay = defineStep({
  type: "delay",
  description: "Runs steps later, among that tick's pulses, whatever has become of the actor or the buff.",
  fields: {
    for: field.duration().describe("How much later; at least a tick."),
    do: field.steps().describe("The steps."),
  },
  untargeted: true,
  run({ for: duration, do: steps }, ctx) {
    const { battle } = ctx;
    const ticks = duration(ctx);
    if (Number.isNaN(ticks)) return;
    if (battle.delays >= LIMITS.delays)
      return battle.report("limit", "delay", `a battle may have ${LIMITS.delays} delays waiting`);
    const later = ctx.copy();
    battle.delays++;
    const timer = new Timer(battle.nextAge(), () => {
      battle.delays--;
      steps(later);
    });
    battle.pulses.set(timer, battle.tick + Math.max(1, ticks));
  },
});
