import { defineEffect, field, followCompulsion, z } from "../../engine/index.ts";

export const compel = defineEffect({
  type: "compel",
  description:
    "The owner's input and tree give way to another tree: fear, charm. The newest counts. Its buff is tagged `control`.",
  tags: ["control"],
  fields: {
    tree: field.ref("trees").describe("The tree that plays the owner. In it, `source` is the buff's source."),
    team: z.boolean().default(false).describe("The owner fights for the source's team meanwhile."),
  },
  hooks: ({ tree, team }) => ({ compels: { tree, team }, update: ({ owner }) => followCompulsion(owner) }),
});
