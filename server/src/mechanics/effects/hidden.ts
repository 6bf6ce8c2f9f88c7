import { defineEffect, distanceBetween, field } from "../../engine/index.ts";

export const hidden = defineEffect({
  type: "hidden",
  description:
    "Enemies cannot see the owner or aim at it, and are not sent where it is. Areas still strike it.",
  fields: { revealWithin: field.number().optional().describe("Enemies this near see it all the same.") },
  // The formula may ask who can see whom, and so come back to itself.
  state: () => ({ asking: false }),
  hooks: ({ revealWithin }) => ({
    hidesFrom(viewer, { buff, owner, state }) {
      if (!revealWithin || state.asking) return true;
      state.asking = true;
      const metres = revealWithin(buff.context);
      state.asking = false;
      return !(distanceBetween(viewer.body, owner.body) <= metres + 1e-9);
    },
  }),
});
