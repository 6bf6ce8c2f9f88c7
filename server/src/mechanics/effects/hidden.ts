import { defineEffect, distanceBetween, field } from "../../engine/index.ts";

/** A `revealWithin` may ask who can see whom. Meanwhile all the hidden stay so, or every one would ask of every other. */
let asking = false;

export const hidden = defineEffect({
  type: "hidden",
  description:
    "Enemies cannot see the owner or aim at it, and are not sent where it is. Areas still strike it.",
  fields: {
    revealWithin: field.steady(field.number()).optional().describe("Enemies this near see it all the same."),
  },
  hooks: ({ revealWithin }) => ({
    hidesFrom(viewer, { buff, owner }) {
      if (!revealWithin || asking) return true;
      asking = true;
      try {
        return !(distanceBetween(viewer.body, owner.body) <= revealWithin(buff.context) + 1e-9);
      } finally {
        asking = false;
      }
    },
  }),
});
