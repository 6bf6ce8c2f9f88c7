import { ACTS, defineEffect, field, z } from "../../engine/index.ts";

export const control = defineEffect({
  type: "control",
  description: "Keeps the owner from acting. Its buff is tagged `control`.",
  tags: ["control"],
  fields: { blocks: field.list(z.enum(ACTS)).describe("What the owner cannot do.") },
  hooks: ({ blocks }) => ({ blocks }),
});
