import { adjustBuff, defineStep, field } from "../../engine/index.ts";
import { from, instancesFrom } from "./instances.ts";

export const adjust = defineStep({
  type: "adjust",
  description: "Adds to a running buff or cooldown, without a refresh. Every number may be negative.",
  fields: {
    buff: field.ref("buffs").optional().describe("The buff to adjust."),
    from,
    stacks: field.number().optional().describe("Added to its stacks. With none left it ends as `depleted`."),
    remaining: field
      .duration({ signed: true })
      .optional()
      .describe("Added to its time. With none left it expires."),
    skill: field.ref("skills").optional().describe("The skill to adjust."),
    cooldown: field.duration({ signed: true }).optional().describe("Added to its running cooldown."),
    charges: field.number().optional().describe("Added to its charges in hand."),
  },
  check({ buff, stacks, remaining, skill, cooldown, charges }, link) {
    if (!buff !== !(stacks ?? remaining) || !skill !== !(cooldown ?? charges) || (!buff && !skill)) {
      link.error("adjust needs `buff` with `stacks` or `remaining`, or `skill` with `cooldown` or `charges`");
    }
  },
  run(config, ctx, to) {
    if (config.skill)
      to.cooldowns.adjust(config.skill, { ticks: config.cooldown?.(ctx), charges: config.charges?.(ctx) });
    if (!config.buff) return;
    for (const buff of instancesFrom(to, config.buff, config.from, ctx)) {
      adjustBuff(buff, { stacks: config.stacks?.(ctx), ticks: config.remaining?.(ctx) });
    }
  },
});
