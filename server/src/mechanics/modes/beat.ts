import { defineFunction } from "../../engine/index.ts";

export const offBeat = defineFunction({
  name: "offBeat",
  description:
    "The seconds between now and the nearest beat, of beats this far apart since the battle began.",
  parameters: ["number"],
  returns: "number",
  compile:
    ([period]) =>
    (ctx) => {
      const { tickRate } = ctx.battle.pack.settings;
      const ticks = period(ctx) * tickRate;
      const since = ctx.battle.tick % ticks;
      return Math.min(since, ticks - since) / tickRate;
    },
});
