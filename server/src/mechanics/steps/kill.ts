import { defineStep, kill as killUnit } from "../../engine/index.ts";

export const kill = defineStep({
  type: "kill",
  description: "Kills outright, past the damage pipeline. The actor gets the kill.",
  fields: {},
  run(_config, ctx, to) {
    if (!to.mind.returning) killUnit(to, ctx.actor);
  },
});
