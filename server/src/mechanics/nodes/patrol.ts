import { defineNode, pathField, RUNNING } from "../../engine/index.ts";
import { paceField, walkTo } from "./walking.ts";

export const patrol = defineNode({
  type: "patrol",
  description:
    "Walks to the next place on its path and succeeds there; after the last comes the first. A unit keeps " +
    "its place on the path through a fight. It fails without a path.",
  fields: {
    path: pathField()
      .optional()
      .describe("Places `[x, y]` measured from where it spawned, for a unit whose spawn has no `path`."),
    pace: paceField,
  },
  build(config, node) {
    const visited = node.slot();
    const goalOf = node.state(() => ({ x: 0, y: 0 }));
    return (mind, entering) => {
      const path = mind.path ?? config.path;
      if (!path) return node.fail(mind, "it has no path");
      const goal = goalOf(mind);
      if (entering) {
        const { x, y } = path[mind.slots[visited]! % path.length]!;
        goal.x = mind.path ? x : x + mind.home.x;
        goal.y = mind.path ? y : y + mind.home.y;
      }
      const status = walkTo(node, mind, goal, config.pace(mind.context));
      if (status !== RUNNING) mind.slots[visited]!++;
      return status;
    };
  },
});
