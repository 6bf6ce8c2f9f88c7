import { defineNode, field, SUCCESS } from "../../engine/index.ts";

export const condition = defineNode({
  type: "condition",
  description: "Succeeds if a formula holds, and fails otherwise.",
  fields: { is: field.condition().describe("The formula.") },
  build({ is }, node) {
    const reason = `${String(node.written.is)} does not hold`;
    return (mind) => (is(mind.context) ? SUCCESS : node.fail(mind, reason));
  },
});
