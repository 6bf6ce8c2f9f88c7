import { defineNode, pathField, RUNNING, z } from "../../engine/index.ts";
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
    loop: z.boolean().default(true).describe("With `false` it fails once it has reached the last place."),
    back: z
      .boolean()
      .default(false)
      .describe("It walks to the place before instead, and fails at the first."),
    pace: paceField,
  },
  build({ path: own, loop, back, pace }, node) {
    const visited = node.slot();
    return (mind) => {
      const path = mind.path ?? own;
      if (!path) return node.fail(mind, "it has no path");
      const leg = mind.path ? mind.leg : mind.slots[visited]! | 0;
      if (back ? leg === 0 : !loop && leg >= path.length)
        return node.fail(mind, "it is at the end of its path");
      const { x, y } = path[(back ? leg - 1 : leg) % path.length]!;
      const goal = mind.path ? { x, y } : { x: x + mind.home.x, y: y + mind.home.y };
      const status = walkTo(node, mind, goal, pace(mind.context));
      const next = status === RUNNING ? leg : leg + (back ? -1 : 1);
      if (mind.path) mind.leg = next;
      else mind.slots[visited] = next;
      return status;
    };
  },
});
