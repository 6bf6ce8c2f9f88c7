import { defineStep, field, removeBuff as remove } from "../../engine/index.ts";
import { from, instancesFrom } from "./instances.ts";

export const removeBuff = defineStep({
  type: "removeBuff",
  description: "Ends a buff as `removed`, even one that cannot be dispelled.",
  fields: { buff: field.ref("buffs").describe("The buff."), from },
  run(config, ctx, to) {
    for (const buff of instancesFrom(to, config.buff, config.from, ctx)) remove(buff);
  },
});
