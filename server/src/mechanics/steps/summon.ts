import { defineStep, field, summon as summonUnit, z } from "../../engine/index.ts";

export const summon = defineStep({
  type: "summon",
  description: "Adds units to the actor's team, where the actor is. It needs no target.",
  fields: {
    unit: field.ref("units").describe("Their template."),
    count: field.number().prefault(1).describe("How many."),
    for: field.duration().optional().describe("Their lifetime, after which they leave without dying."),
    owned: z.boolean().default(true).describe("The actor gets their kills too."),
  },
  untargeted: true,
  run({ unit: template, count, for: duration, owned }, ctx) {
    const { actor, battle } = ctx;
    const lifetime = duration?.(ctx);
    if (!actor || Number.isNaN(lifetime)) return;
    // Each is a firing: what a summon sets off as it appears may summon again.
    for (let left = count(ctx), room = true; left >= 1 && room; left--) {
      room = false;
      battle.cascade.run(
        template.id,
        () => (room = summonUnit(actor, { template, lifetime, owned }) !== null),
        ctx,
      );
    }
  },
});
