import {
  defineStep,
  distanceBetween,
  field,
  isRelated,
  RELATIONS,
  z,
  type Unit,
} from "../../engine/index.ts";

export const chain = defineStep({
  type: "chain",
  description: "Runs steps on `to`, then jumps to the nearest unit that it has not reached yet, and so on.",
  fields: {
    jumps: field.number().describe("The most jumps after the first unit."),
    within: field.number().describe("The longest jump, in metres."),
    of: z.enum(RELATIONS).default("enemies").describe("Whom it jumps to, by the actor's team."),
    do: field
      .steps({ add: ["target", "jump"], to: "target" })
      .describe("Here the unit is `target` and the default `to`, and `jump` counts from 0."),
  },
  run(config, ctx, first) {
    const side = ctx.actor ?? ctx.owner ?? first;
    const jumps = config.jumps(ctx);
    const within = config.within(ctx) || 0;
    const reached = new Set<Unit>();
    for (let unit: Unit | undefined = first; unit;) {
      const inner = ctx.copy();
      inner.target = unit;
      inner.jump = reached.size;
      reached.add(unit);
      config.do(inner);
      if (!(reached.size <= jumps)) return;
      const { body }: Unit = unit;
      unit = ctx.battle.space
        .near(body.x, body.y, within)
        .filter((other) => other.alive && !reached.has(other) && isRelated(side, other, config.of))
        .sort((a, b) => distanceBetween(a.body, body) - distanceBetween(b.body, body))[0];
    }
  },
});
