import { defineEffect, field, fullCharges, recharge, spendOn, z } from "../../engine/index.ts";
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
  check({ damage, buffs, displacement, if: holds }, link) {
    if (holds && !damage) link.at("if").warn("this is asked only of damage; write `while` for the rest");
    if (!damage && !buffs && !displacement)
      link.error("an immunity needs `damage`, `buffs` or `displacement`");
  },
  state: (config, buff) => ({ charges: fullCharges(config.charges, buff) }),
  hooks: ({ damage, buffs, displacement, if: holds, charges: count }) => ({
    incoming:
      damage &&
      ((hit, self) => {
        if (damage !== "all" && !hit.isOf(damage)) return;
        if (self.state.charges <= 0 || (holds && !holds(self.buff.contextFor(hit)))) return;
        hit.stop("immune", "immunity", self.buff);
        spendOn(hit, self);
      }),
    refusesBuff: buffs && (({ tags }) => buffs.some((tag) => tags.includes(tag))),
    immovable: displacement,
    refresh: recharge(count),
  }),
});
