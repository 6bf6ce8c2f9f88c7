import { defineNode, field, SUCCESS } from "../../engine/index.ts";

export const steps = defineNode({
  type: "steps",
  description: "Runs steps, with the unit as their actor and default `to`, and succeeds.",
  fields: { do: field.steps().describe("The steps.") },
  build: (config) => (mind) => {
    config.do(mind.context);
    mind.unit.battle.settle();
    return SUCCESS;
  },
});
