import { baseStatsOf, defineEffect, field, followForm, type Form } from "../../engine/index.ts";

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
  create({ unit: template }, { owner }) {
    const form: Form = {
      order: 0,
      age: owner.battle.nextAge(),
      template,
      bases: baseStatsOf(owner.battle, template),
    };
    return {
      attach() {
        owner.forms.add(form);
        followForm(owner);
      },
      detach() {
        owner.forms.remove(form);
        followForm(owner);
      },
    };
  },
});
