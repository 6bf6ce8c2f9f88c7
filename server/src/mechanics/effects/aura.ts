import { defineEffect, field, listed, noteApplication, RELATIONS, z } from "../../engine/index.ts";

export const aura = defineEffect({
  type: "aura",
  description: "Keeps a buff on the units in range, once each. Its source is the oldest provider.",
  fields: {
    buff: field
      .ref("buffs")
      .describe("The child. It lasts as long as a provider is in range, whatever its `duration`."),
    radius: field.number().describe("Metres, inclusive."),
    affects: z.enum(RELATIONS).default("allies").describe("`allies` includes the owner."),
  },
  check: ({ buff }, link) => noteApplication(buff, true, link),
  create({ buff: child, radius, affects }, buff) {
    const { battle } = buff.owner;
    const provider = {
      order: 0,
      age: battle.nextAge(),
      buff,
      child,
      affects,
      radius: () => radius(buff.context),
    };
    return listed(battle.auras.providers, provider);
  },
});
