import { cosine, defineStep, field, roundDown, sine, summon as summonUnit, z } from "../../engine/index.ts";

export const summon = defineStep({
  type: "summon",
  description: "Adds units to the actor's team, where the actor is. It needs no target.",
  fields: {
    unit: field.ref("units").describe("Their template."),
    count: field.number().prefault(1).describe("How many."),
    for: field.duration().optional().describe("Their lifetime, after which they leave without dying."),
    spread: field.number().prefault(0).describe("Metres from the actor, in a ring."),
    owned: z.boolean().default(true).describe("The actor gets their kills too."),
  },
  untargeted: true,
  run(config, ctx) {
    const { actor, battle } = ctx;
    const { unit: template, owned } = config;
    const lifetime = config.for?.(ctx);
    const count = roundDown(config.count(ctx));
    const spread = config.spread(ctx) || 0;
    if (!actor || Number.isNaN(lifetime)) return;
    for (let made = 0, room = true; made < count && room; made++) {
      const x = actor.body.x + spread * cosine(made / count);
      const y = actor.body.y + spread * sine(made / count);
      room = false;
      // Each is a firing: what a summon sets off as it appears may summon again.
      battle.cascade.run(
        template.id,
        () => (room = !!summonUnit(actor, { template, lifetime, owned, x, y })),
        ctx,
      );
    }
  },
});
