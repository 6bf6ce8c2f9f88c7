import { z } from "zod";
import { type Shape, shapeTouches } from "../../../../shared/motion/index.ts";
import type { Unit } from "../units/unit.ts";

export const shapeFields = {
  arc: z.number().positive().max(360).optional().describe("Makes it a cone this many degrees wide."),
  width: z.number().positive().optional().describe("Makes it a straight line this many metres wide."),
  inner: z
    .number()
    .positive()
    .optional()
    .describe("Leaves out this many metres at its start, which makes a ring."),
};

/** Whether a unit's centre is in a circle, cone or line that starts at x, y. */
export function inShape(
  shape: Shape,
  reach: number,
  x: number,
  y: number,
  facing: number,
  unit: Unit,
): boolean {
  return shapeTouches(shape, reach, facing, unit.body.x - x, unit.body.y - y, 0);
}

/** The radius of a circle that holds the whole shape, the far corners of a line included. */
export function extentOf(shape: Shape, reach: number): number {
  return reach + (shape.width ?? 0) / 2;
}
