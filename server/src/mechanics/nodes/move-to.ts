import { defineNode, distanceBetween, field, SUCCESS } from "../../engine/index.ts";
import { paceField, walkTo } from "./walking.ts";

export const moveTo = defineNode({
  type: "moveTo",
  description:
    "Walks to a place, round walls and pillars, and succeeds on arrival. It fails if there is no such place.",
  fields: {
    at: field
      .place()
      .optional()
      .describe("Followed as it moves. One that is drawn at random is drawn on entry."),
    x: field
      .number()
      .optional()
      .describe("In place of `at`; worked out on entry. Where it spawned by default."),
    y: field
      .number()
      .optional()
      .describe("In place of `at`; worked out on entry. Where it spawned by default."),
    within: field.number().optional().describe("Metres that are near enough."),
    pace: paceField,
  },
  check({ at, x, y }, link) {
    if (at && (x ?? y)) link.error("give either `at`, or `x` and `y`");
  },
  build({ at, x, y, within, pace }, node) {
    const goalOf = node.state(() => ({ x: 0, y: 0 }));
    return (mind, entering) => {
      const { context, home, unit } = mind;
      const goal = goalOf(mind);
      if (entering || (at && !at.rolls)) {
        const place = at ? at(context) : home;
        if (!place) return node.fail(mind, "there is no such place");
        goal.x = x?.(context) ?? place.x;
        goal.y = y?.(context) ?? place.y;
        if (Number.isNaN(goal.x + goal.y)) return node.fail(mind, "the place is not a number");
      }
      const beyond = within ? distanceBetween(unit.body, goal) - within(context) : Infinity;
      if (beyond <= 0) return SUCCESS;
      const status = walkTo(node, mind, goal, pace(context));
      if (within) mind.walker.endsWithin(beyond);
      return status;
    };
  },
});
