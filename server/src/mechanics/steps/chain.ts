import { defineStep, distanceBetween, field, canAim, RELATIONS, z, type Unit } from "../../engine/index.ts";

export const chain = defineStep({
  type: "chain",
  description:
    "Runs steps on `to`, then jumps to the nearest new unit that the actor could aim at, past no wall, and so on.",
  fields: {
    jumps: field.number().describe("The most jumps after the first unit."),
    within: field.number().describe("The longest jump, in metres."),
    of: z.enum(RELATIONS).default("enemies").describe("Whom it jumps to, by the actor's team."),
    where: field
      .scoped({ add: ["target", "outer"] }, field.condition())
      .optional()
      .describe("A filter of those that it jumps to, each as `target`."),
    props: z.boolean().default(false).describe("It jumps to breakable props instead of fighters."),
    onEnd: field
      .steps({ add: ["target", "outer", "jump"], to: "target" })
      .optional()
      .describe("Runs once after the last unit, which is `target`."),
    do: field
      .steps({ add: ["target", "outer", "jump"], to: "target" })
      .describe("Here the unit is `target` and the default `to`, and `jump` counts from 0."),
  },
  run(config, ctx, first) {
    const side = ctx.actor ?? ctx.owner ?? first;
    const { space, budget } = ctx.battle;
    const jumps = config.jumps(ctx);
    const within = config.within(ctx) || 0;
    const reached = new Set<Unit>();
    const fits = (other: Unit): boolean =>
      !reached.has(other) &&
      Boolean(other.template.prop) === config.props &&
      canAim(side, other, config.of) &&
      (!config.where || config.where(ctx.about(other)));
    for (let unit: Unit | undefined = first; unit;) {
      const inner = ctx.about(unit);
      inner.jump = reached.size;
      reached.add(unit);
      config.do(inner);
      if (!(reached.size <= jumps) || budget.spent) return config.onEnd?.(inner);
      const { body }: Unit = unit;
      unit = space
        .near(body.x, body.y, within)
        .filter(fits)
        .sort((a, b) => distanceBetween(a.body, body) - distanceBetween(b.body, body))
        .find((other) => space.openLine(body.x, body.y, other.body.x, other.body.y));
      if (!unit) config.onEnd?.(inner);
    }
  },
});
