import {
  field,
  type Mind,
  type NodeSite,
  type Point,
  RUNNING,
  type Status,
  SUCCESS,
} from "../../engine/index.ts";

export const paceField = field
  .chance()
  .prefault(1)
  .describe("How far it pushes its stick: 50% walks at half its speed.");

/** Walks for this tick: running on the way, success on arrival, and failure where no way leads. */
export function walkTo(node: NodeSite, mind: Mind, goal: Point, pace: number, settles = true): Status {
  const progress = mind.walker.walk(goal, pace || 0, settles);
  if (progress === "blocked") return node.fail(mind, "there is no way there");
  return progress === "arrived" ? SUCCESS : RUNNING;
}
