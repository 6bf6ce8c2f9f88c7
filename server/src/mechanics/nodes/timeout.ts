import { childField, defineNode, field } from "../../engine/index.ts";

export const timeout = defineNode({
  type: "timeout",
  description: "Halts its child and fails if the child has not ended in time.",
  fields: {
    child: childField("The node to limit."),
    after: field.duration().describe("How long the child may run."),
  },
  children: (config) => [config.child],
  build({ after }, node) {
    const child = node.children[0]!;
    const isOver = node.timer(after);
    return (mind, entering) => {
      if (!isOver(mind, entering)) return child.tick(mind);
      child.halt(mind);
      return node.fail(mind, "it ran out of time");
    };
  },
});
