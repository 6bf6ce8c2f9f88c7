import { Charges, defineEffect, field, z, type Handler } from "../../engine/index.ts";
import { buffTags, charges, eventCondition } from "../fields.ts";

export const immunity = defineEffect({
  type: "immunity",
  description: "Stops damage, new buffs or displacement. Buffs that are already there stay.",
  order: 100,
  fields: {
    damage: z
      .union([z.literal("all"), field.list(field.ref("schools"))])
      .optional()
      .describe("`all`, or the schools."),
    buffs: buffTags.optional().describe("The tags of the buffs that it refuses."),
    displacement: z.boolean().default(false).describe("Knockbacks and pulls do nothing."),
    if: eventCondition.describe("It stops only the damage for which this holds."),
    charges: charges.describe("How many hits it stops before its buff ends as `depleted`."),
  },
  check({ damage, buffs, displacement }, link) {
    if (!damage && !buffs && !displacement)
      link.error("an immunity needs `damage`, `buffs` or `displacement`");
  },
  create(config, buff) {
    const { owner } = buff;
    const age = owner.battle.nextAge();
    const uses = new Charges(buff, config.charges);
    const refusal = { order: 0, age, tags: config.buffs ?? [] };
    const handler: Handler = {
      order: config.order,
      age,
      handle(hit) {
        if (config.damage !== "all" && !hit.isOf(config.damage)) return;
        if (uses.left <= 0 || (config.if && !config.if(buff.contextFor(hit)))) return;
        hit.stop("immune", "immunity", buff);
        uses.spendOn(hit);
      },
    };
    return {
      attach() {
        if (config.damage) owner.incoming.add(handler);
        if (config.buffs) owner.buffImmunities.add(refusal);
        if (config.displacement) owner.immovable++;
      },
      detach() {
        owner.incoming.remove(handler);
        owner.buffImmunities.remove(refusal);
        if (config.displacement) owner.immovable--;
      },
      refresh: uses.restore,
    };
  },
});
