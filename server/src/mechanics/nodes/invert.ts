import { childField, defineNode, FAILURE, RUNNING, SUCCESS } from "../../engine/index.ts";

export const invert = defineNode({
  type: "invert",
  description: "Turns its child's success into failure, and its failure into success.",
  fields: { child: childField("The node to invert.") },
  children: (config) => [config.child],
  build(_config, node) {
    const child = node.children[0]!;
    return (mind) => {
      const status = child.tick(mind);
      if (status === RUNNING) return RUNNING;
      return status === FAILURE ? SUCCESS : node.fail(mind, "its child succeeded");
    };
  },
});
