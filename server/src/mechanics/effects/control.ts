import { ACTS, Change, defineEffect, field, z } from "../../engine/index.ts";

export const control = defineEffect({
  type: "control",
  description: "Keeps the owner from acting. Its buff is tagged `control`.",
  tags: ["control"],
  fields: { blocks: field.list(z.enum(ACTS)).describe("What the owner cannot do.") },
  create({ blocks }, { owner }) {
    const count = (by: number): void => {
      for (const act of blocks) owner.blocks[act] += by;
      owner.changed(Change.control);
    };
    return { attach: () => count(1), detach: () => count(-1) };
  },
});
