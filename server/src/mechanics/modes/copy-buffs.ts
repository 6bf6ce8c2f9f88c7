import { applyBuff, defineStep, field, removeBuff, roundDown, z } from "../../engine/index.ts";
import { buffTags } from "../fields.ts";

export const copyBuffs = defineStep({
  type: "copyBuffs",
  description:
    "Gives `to` the buffs that another unit has, newest first, with their stacks, level, vars and time left.",
  fields: {
    from: field.unit().describe("Who has them. In a `died` or a `killed` trigger, the dead still do."),
    tags: buffTags
      .optional()
      .describe("It takes buffs that have any of these; any that can be dispelled by default."),
    count: field.number().optional().describe("At most this many; all by default."),
    for: field.duration().optional().describe("In place of the time that each has left."),
    move: z
      .boolean()
      .default(false)
      .describe("Each that `to` accepts is taken off the other, as `dispelled`."),
    keepSource: z.boolean().default(false).describe("They keep their source, in place of the actor."),
  },
  run(config, ctx, to) {
    const { tags } = config;
    const holder = config.from(ctx);
    if (!holder || holder === to) return;
    const most = config.count ? Math.max(0, roundDown(config.count(ctx))) || 0 : Infinity;
    const found = holder.buffs.filter(({ config: buff }) =>
      tags ? buff.tags.some((tag) => tags.includes(tag)) : buff.dispellable,
    );
    for (const buff of found.reverse().slice(0, most)) {
      const code = applyBuff(to, buff.config, {
        source: config.keepSource ? buff.source : ctx.actor,
        origin: config.keepSource ? buff.origin : ctx.origin,
        stacks: buff.stacks,
        level: buff.level,
        // An aura's child has no time of its own.
        duration: config.for
          ? config.for(ctx)
          : buff.kept
            ? undefined
            : Math.max(1, buff.endsAt - ctx.battle.tick),
        at: buff.context.point,
        firstVars: new Map(Object.entries(buff.vars)),
      });
      if (code === "ok" && config.move) removeBuff(buff, "dispelled");
    }
  },
});
