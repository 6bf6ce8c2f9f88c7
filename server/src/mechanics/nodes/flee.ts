import { defineNode, distanceBetween, field, headingTo, RUNNING, SUCCESS } from "../../engine/index.ts";
import { paceField, walkTo } from "./walking.ts";
import { best, waysOut } from "./ways-out.ts";

/** Metres ahead that it weighs each way out. */
const LOOK_AHEAD = 4;
/** Seconds between choices of direction. */
const RETHINK = 0.3;

export const flee = defineNode({
  type: "flee",
  description:
    "Runs from a unit, turning along walls and staying inside its leash. It fails with nobody to run from.",
  fields: {
    from: field
      .place()
      .prefault("target")
      .describe("Whom or what it runs from; `source` under a `compel` effect."),
    distance: field.number().optional().describe("It succeeds this many metres away. Never by default."),
    pace: paceField,
  },
  build({ from, distance, pace }, node) {
    const goalOf = node.state(() => ({ x: 0, y: 0 }));
    const isStale = node.timer((ctx) => RETHINK * ctx.battle.pack.settings.tickRate);
    return (mind, entering) => {
      const feared = from(mind.context);
      if (!feared) return node.fail(mind, "there is nobody to run from");
      const danger = mind.believed(feared);
      const { body } = mind.unit;
      if (distance && distanceBetween(body, danger) >= distance(mind.context)) return SUCCESS;
      const goal = goalOf(mind);
      if (entering || isStale(mind, false)) {
        isStale(mind, true);
        const places = waysOut(mind, LOOK_AHEAD, headingTo(danger.x, danger.y, body.x, body.y));
        const { x, y } = best(places, (place) => distanceBetween(place, danger)) ?? mind.home;
        goal.x = x;
        goal.y = y;
      }
      // A cornered unit is still fleeing.
      walkTo(node, mind, goal, pace(mind.context));
      return RUNNING;
    };
  },
});
