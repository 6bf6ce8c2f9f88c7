import { defineStep, dispel as dispelTagged, field } from "../../engine/index.ts";
import { buffTags } from "../fields.ts";

export const dispel = defineStep({
  type: "dispel",
  description: "Ends buffs as `dispelled`, newest first.",
  fields: {
    tags: buffTags.optional().describe("It takes buffs that have any of these; any buff by default."),
    count: field.number().optional().describe("At most this many; all by default."),
  },
  run({ tags, count }, ctx, to) {
    dispelTagged(to, tags, count?.(ctx));
  },
});
