import { defineStep, defineVariable, field, roundDown } from "../../engine/index.ts";

export const index = defineVariable({
  name: "index",
  description: "In `each` and `repeat`, how many runs have come before this one.",
  type: "number",
  local: true,
  read: (ctx) => ctx.index,
});

export const repeat = defineStep({
  type: "repeat",
  description: "Runs steps several times at once: a fan of shots, a ring of mines.",
  fields: {
    times: field.number().describe("How often."),
    do: field.steps({ add: ["index"] }).describe("Here `index` counts from 0."),
  },
  untargeted: true,
  run(config, ctx) {
    const times = roundDown(config.times(ctx));
    for (let run = 0; run < times && !ctx.battle.budget.spent; run++) {
      ctx.battle.budget.chargeEvent();
      config.do(Object.assign(ctx.copy(), { index: run }));
    }
  },
});
