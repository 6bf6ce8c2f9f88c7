import { defineEffect, field } from "../../engine/index.ts";

export const phase = defineEffect({
  type: "phase",
  description:
    "The owner sees, aims at and strikes only units of its phase, and only they it. Its areas go with it. Walls and bodies still block.",
  fields: {
    name: field
      .word()
      .optional()
      .describe("All who have this name share a phase. Without one, it is the buff's source's own."),
  },
  hooks: ({ name }) => ({ phase: ({ buff, owner }) => name ?? `@${(buff.source ?? owner).id}` }),
});
