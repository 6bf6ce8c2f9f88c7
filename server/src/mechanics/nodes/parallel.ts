import { z } from "zod";
import { childrenField, defineNode, FAILURE, RUNNING, SUCCESS } from "../../engine/index.ts";

export const parallel = defineNode({
  type: "parallel",
  description:
    "Runs all its children side by side. It succeeds when enough of them have, fails when too few still " +
    "can, and then halts the rest.",
  fields: {
    children: childrenField("What to do at once."),
    succeed: z.int().min(1).optional().describe("How many children must succeed. All of them by default."),
  },
  children: (config) => config.children,
  check({ children, succeed = 0 }, link) {
    if (succeed > children.length) {
      link.at("succeed").error(`${succeed} children cannot succeed: there are only ${children.length}`);
    }
  },
  build(config, node) {
    const { children } = node;
    const needed = config.succeed ?? children.length;
    const spare = children.length - needed;
    const successes = node.slot();
    const failures = node.slot();
    return (mind, entering) => {
      const { slots } = mind;
      if (entering) slots[successes] = slots[failures] = 0;
      for (const child of children) {
        if (!entering && !child.isRunning(mind)) continue;
        const status = child.tick(mind);
        const decided =
          status === SUCCESS
            ? ++slots[successes]! >= needed
            : status === FAILURE && ++slots[failures]! > spare;
        if (decided) {
          node.haltChildren(mind);
          return status;
        }
      }
      return RUNNING;
    };
  },
});
