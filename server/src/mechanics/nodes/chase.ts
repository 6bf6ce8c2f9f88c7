import { defineNode, distanceBetween, field, RUNNING, SUCCESS } from "../../engine/index.ts";
import { paceField, walkTo } from "./walking.ts";

export const chase = defineNode({
  type: "chase",
  description:
    "Walks towards the target, or to where it was last seen, and succeeds when it is near with a clear " +
    "line. It fails when it has no target or no way there.",
  fields: {
    within: field.number().prefault(2).describe("Metres, centre to centre, that are near enough."),
    pace: paceField,
  },
  build:
    ({ within, pace }, node) =>
    (mind) => {
      const { sighting, context, unit } = mind;
      if (!sighting?.unit) return node.fail(mind, "it has no target");
      const { body, battle } = unit;
      const near = sighting.fresh && distanceBetween(body, sighting) <= within(context);
      if (near && battle.space.clearLine(body.x, body.y, sighting.x, sighting.y)) return SUCCESS;
      const status = walkTo(node, mind, sighting, pace(context));
      // At the place where a lost target was, it waits for it to show itself or be forgotten.
      return status === SUCCESS && !sighting.fresh ? RUNNING : status;
    },
});
