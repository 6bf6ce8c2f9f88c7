import { canAim, defineNode, field, SUCCESS } from "../../engine/index.ts";

export const steps = defineNode({
  type: "steps",
  description: "Runs steps, with the unit as their actor and default `to`, and succeeds.",
  fields: { do: field.steps().describe("The steps.") },
  build: (config) => (mind) => {
    const { unit, context, target } = mind;
    // It may remember a target that has hidden, but cannot act on one.
    config.do(
      target && !canAim(unit, target, "anyone") ? Object.assign(context.copy(), { target: null }) : context,
    );
    mind.unit.battle.settle();
    return SUCCESS;
  },
});
