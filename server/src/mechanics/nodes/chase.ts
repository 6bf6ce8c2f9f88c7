import {
  defineNode,
  distanceBetween,
  FAILURE,
  field,
  headingX,
  headingY,
  RUNNING,
  SUCCESS,
} from "../../engine/index.ts";
import { paceField, walkTo } from "./walking.ts";

/** About the golden angle, so that units with neighbouring ids take sides that are far apart. */
const HEADINGS_BETWEEN_SIDES = 98;

/** Seconds for which a target that it cannot reach comes after all others. */
const PASSED_OVER = 5;

export const chase = defineNode({
  type: "chase",
  description:
    "Walks towards the target, or to where it was last seen, and succeeds when it is near with a clear " +
    "line. It fails when it has no target or no way there.",
  fields: {
    within: field.number().prefault(2).describe("Metres, centre to centre, that are near enough."),
    spread: field
      .constant()
      .prefault(0)
      .describe(
        "It heads for a place this many metres to its own side of the target, so that a pack fans out.",
      ),
    pace: paceField,
  },
  build({ within, spread, pace }, node) {
    const sideOf = node.state(() => ({ x: 0, y: 0 }));
    return (mind) => {
      const { sighting, context, unit } = mind;
      if (!sighting?.unit) return node.fail(mind, "it has no target");
      const { body, battle } = unit;
      const { x, y, fresh } = sighting;
      const beyond = fresh ? distanceBetween(body, sighting) - within(context) : Infinity;
      const near = beyond <= 0;
      if (near && battle.space.clearLine(body.x, body.y, x, y)) return SUCCESS;
      const side = sideOf(mind);
      side.x = x + headingX(unit.id * HEADINGS_BETWEEN_SIDES) * spread;
      side.y = y + headingY(unit.id * HEADINGS_BETWEEN_SIDES) * spread;
      const fansOut = spread > 0 && fresh && battle.space.canWalk(unit, sighting, side);
      const status = walkTo(node, mind, fansOut ? side : sighting, pace(context), false);
      if (beyond > 0) mind.walker.endsWithin(beyond);
      // As near as its body can come is not near enough.
      if (status === FAILURE || (status === SUCCESS && fresh && !fansOut && !near))
        mind.unreachable.set(sighting.unit, mind.now + PASSED_OVER * battle.pack.settings.tickRate);
      // At the place where a lost target was, it waits for it to show itself or be forgotten.
      return status === SUCCESS && !fresh ? RUNNING : status;
    };
  },
});
