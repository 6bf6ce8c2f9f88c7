import { defineNode, field } from "../../engine/index.ts";
import { paceField, walkTo } from "./walking.ts";

export const moveTo = defineNode({
  type: "moveTo",
  description: "Walks to a place, round walls and pillars, and succeeds on arrival.",
  fields: {
    x: field.number().optional().describe("Worked out on entry. Where it spawned by default."),
    y: field.number().optional().describe("Worked out on entry. Where it spawned by default."),
    pace: paceField,
  },
  build({ x, y, pace }, node) {
    const goalOf = node.state(() => ({ x: 0, y: 0 }));
    return (mind, entering) => {
      const goal = goalOf(mind);
      if (entering) {
        goal.x = x?.(mind.context) ?? mind.home.x;
        goal.y = y?.(mind.context) ?? mind.home.y;
        if (Number.isNaN(goal.x + goal.y)) return node.fail(mind, "the place is not a number");
      }
      return walkTo(node, mind, goal, pace(mind.context));
    };
  },
});
