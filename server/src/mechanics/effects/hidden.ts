import { Change, defineEffect, field } from "../../engine/index.ts";

export const hidden = defineEffect({
  type: "hidden",
  description:
    "Enemies cannot see the owner or aim at it, and are not sent where it is. Areas still strike it.",
  fields: { revealWithin: field.number().optional().describe("Enemies this near see it all the same.") },
  create({ revealWithin }, buff) {
    const { owner } = buff;
    // The formula may ask who can see whom, and so come back to itself.
    let asking = false;
    const veil = {
      order: 0,
      age: owner.battle.nextAge(),
      revealWithin(): number {
        if (!revealWithin || asking) return -1;
        asking = true;
        const metres = revealWithin(buff.context);
        asking = false;
        return metres;
      },
    };
    return {
      attach() {
        owner.veils.add(veil);
        owner.changed(Change.hidden);
      },
      detach() {
        owner.veils.remove(veil);
        owner.changed(Change.hidden);
      },
    };
  },
});
