import { defineStep, field } from "../../engine/index.ts";

export const each = defineStep({
  type: "each",
  description: "Runs steps for each unit that a search finds.",
  fields: {
    in: field.scoped({ search: "outside" }, field.targets()).describe("The search."),
    do: field
      .steps({ add: ["target", "outer", "found", "index"], to: "target" })
      .describe(
        "Here the unit is `target` and the default `to`, `found` is their number, and `index` counts from 0.",
      ),
    else: field
      .steps({ add: ["found"], search: "outside" })
      .optional()
      .describe("Runs instead when nobody is found."),
  },
  untargeted: true,
  searchesIn: "in",
  run(config, ctx) {
    const units = config.in(ctx);
    if (units.length === 0) return config.else?.(Object.assign(ctx.copy(), { found: 0 }));
    for (const [index, unit] of units.entries()) {
      if (ctx.battle.budget.spent) return;
      const inner = ctx.about(unit);
      inner.found = units.length;
      inner.index = index;
      config.do(inner);
    }
  },
});
