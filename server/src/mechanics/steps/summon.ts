import {
  cosine,
  defineStep,
  field,
  roundDown,
  sine,
  summon as summonUnit,
  sweep,
  z,
} from "../../engine/index.ts";

export const summon = defineStep({
  type: "summon",
  description: "Adds units to the actor's team, where the actor is. It needs no target.",
  fields: {
    unit: field.ref("units").describe("Their template."),
    count: field.number().prefault(1).describe("How many."),
    for: field.duration().optional().describe("Their lifetime, after which they leave without dying."),
    spread: field.number().prefault(0).describe("Metres from the actor, in a ring that stops at walls."),
    owned: z
      .boolean()
      .default(true)
      .describe(
        "They change sides with the actor, who gets their kills too. Those that nobody owns keep a battle going.",
      ),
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
      const dx = spread * cosine(made / count);
      const dy = spread * sine(made / count);
      const free = sweep(battle.space.arena, actor.body.x, actor.body.y, dx, dy, 0);
      const x = actor.body.x + dx * free;
      const y = actor.body.y + dy * free;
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
