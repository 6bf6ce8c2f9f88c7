import { defineEffect, field, followCompulsion, z, type Compulsion } from "../../engine/index.ts";

export const compel = defineEffect({
  type: "compel",
  description:
    "The owner's input and tree give way to another tree: fear, charm. The newest counts. Its buff is tagged `control`.",
  tags: ["control"],
  fields: {
    tree: field.ref("trees").describe("The tree that plays the owner. In it, `source` is the buff's source."),
    team: z.boolean().default(false).describe("The owner fights for the source's team meanwhile."),
  },
  create({ tree, team }, buff) {
    const { owner } = buff;
    const compulsion: Compulsion = {
      order: 0,
      age: owner.battle.nextAge(),
      tree,
      get source() {
        return buff.source;
      },
      get team() {
        return team ? (buff.source?.team ?? null) : null;
      },
    };
    return {
      attach() {
        owner.compulsions.add(compulsion);
        followCompulsion(owner);
      },
      detach() {
        owner.compulsions.remove(compulsion);
        followCompulsion(owner);
      },
      update: () => followCompulsion(owner),
    };
  },
});
