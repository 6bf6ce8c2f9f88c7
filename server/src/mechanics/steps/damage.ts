import { dealDamage, declareWord, defineStep, field, SKIPS, z } from "../../engine/index.ts";

export const damage = defineStep({
  type: "damage",
  description: "Sends damage through the pipeline.",
  fields: {
    amount: field.number().describe("The raw amount."),
    school: field.ref("schools").prefault("physical").describe("Its school."),
    tags: field.list(field.word()).optional().describe("Added to its skill's or clip's."),
    skip: field
      .list(z.enum(SKIPS))
      .optional()
      .describe("What it leaves out. A pulse skips `crit`, `dodge` and `block` by default."),
    onHit: field
      .steps({ add: ["target", "outer", "event"], to: "target" })
      .optional()
      .describe(
        "Runs unless it was dodged or met immunity. The unit struck is `target`, and the hit is `event`.",
      ),
  },
  check({ tags = [] }, link) {
    for (const tag of tags) declareWord("event tag", tag, link);
  },
  run({ amount, school, tags, skip, onHit }, ctx, to) {
    const hit = dealDamage(to, amount(ctx), { from: ctx, formula: amount, school, tags, skip });
    if (onHit && hit?.outcome === "landed") onHit(Object.assign(ctx.about(to), { event: hit }));
  },
});
