import { defineNode, field, RUNNING, SUCCESS } from "../../engine/index.ts";

export const wait = defineNode({
  type: "wait",
  description: "Does nothing, and succeeds after a time.",
  fields: { for: field.duration().describe("How long after the tick it began.") },
  build(config, node) {
    const isOver = node.timer(config.for);
    return (mind, entering) => (isOver(mind, entering) ? SUCCESS : RUNNING);
  },
});
