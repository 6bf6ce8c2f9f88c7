import { defineEffect, field, Form } from "../../engine/index.ts";

export const transform = defineEffect({
  type: "transform",
  description:
    "Swaps the owner's template: its base stats, skills, graph and tree. Buffs, gear and cooldowns stay, and hp keeps its fraction. The newest counts.",
  fields: { unit: field.ref("units").describe("The form.") },
  check({ unit }, link) {
    link.afterAll(() => {
      if (unit.buffs.length > 0)
        link.warn(`a form does not bring the \`buffs\` of "${unit.id}"; put their effects on this buff`);
    });
  },
  state: ({ unit }, { owner }) => new Form(owner.battle.pack, unit),
  hooks: () => ({ form: ({ state }) => state }),
});
