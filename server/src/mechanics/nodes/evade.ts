import {
  type Area,
  defineNode,
  field,
  headingTo,
  type Mind,
  type Point,
  RUNNING,
  shapeTouches,
  SUCCESS,
} from "../../engine/index.ts";
import { paceField, walkTo } from "./walking.ts";
import { waysOut } from "./ways-out.ts";

/** Metres that it leaves between its body and the danger. */
const GAP = 0.4;
/** The walks that it weighs, in metres. */
const WALKS = [1, 2, 3, 4.5, 6, 8, 12];

interface Escape {
  from: Area | undefined;
  to: Point | undefined;
}

export const evade = defineNode({
  type: "evade",
  description:
    "Steps out of an enemy's telegraph or zone to the nearest safe ground, waits there for a telegraph to " +
    "land, and succeeds. It fails when it is in no danger, or sees no way out.",
  fields: {
    reaction: field.duration().prefault(0).describe("How long a danger is there before it notices."),
    pace: paceField,
  },
  build({ reaction, pace }, node) {
    const escapeOf = node.state((): Escape => ({ from: undefined, to: undefined }));
    return (mind, entering) => {
      const escape = escapeOf(mind);
      if (entering) {
        escape.from = dangerAt(mind, mind.unit.body, 0, mind.now - (reaction(mind.context) || 0));
        if (!escape.from) return node.fail(mind, "it is in no danger");
        escape.to = safeGround(mind, escape.from);
      }
      const { from, to } = escape;
      if (!from || !to) return node.fail(mind, "there is no safe ground near");
      if (from.over) return SUCCESS;
      const status = walkTo(node, mind, to, pace(mind.context));
      const waits = status === SUCCESS && from.kind === "telegraph" && !dangerAt(mind, to, 0, mind.now);
      return waits ? RUNNING : status;
    };
  },
});

function dangerAt({ unit }: Mind, place: Point, gap: number, madeBy: number): Area | undefined {
  for (const area of unit.battle.areas.list) {
    if (area.kind === "projectile" || area.team === unit.team || area.safe) continue;
    if (area.startedAt > madeBy || !area.canStrike(unit)) continue;
    const room = unit.template.radius + gap;
    if (shapeTouches(area, area.reach, area.facing, place.x - area.x, place.y - area.y, room)) return area;
  }
  return undefined;
}

function safeGround(mind: Mind, danger: Area): Point | undefined {
  const { body } = mind.unit;
  const away = headingTo(danger.x, danger.y, body.x, body.y);
  for (const metres of WALKS) {
    const safe = waysOut(mind, metres, away).find((place) => !dangerAt(mind, place, GAP, mind.now));
    if (safe) return safe;
  }
  return undefined;
}
