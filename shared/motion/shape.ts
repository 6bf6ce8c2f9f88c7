import { cosine, headingX, headingY, lengthOf } from "./angles.ts";

/** A circle, unless `arc` (degrees) makes it a cone or `width` (metres) a line ahead. */
export interface Shape {
  arc?: number | undefined;
  width?: number | undefined;
  /** Metres from its origin that it leaves out, which makes a ring. */
  inner?: number | undefined;
}

/** Edges are inclusive, whatever rounding did to the sums. */
const SLACK = 1e-9;

/** Whether a shape touches a disc of `radius`, whose centre is dx, dy from the shape's origin. */
export function shapeTouches(
  shape: Shape,
  reach: number,
  facing: number,
  dx: number,
  dy: number,
  radius: number,
): boolean {
  const ahead = dx * headingX(facing) + dy * headingY(facing);
  const aside = Math.abs(dy * headingX(facing) - dx * headingY(facing));
  const margin = radius + SLACK;
  if (shape.inner !== undefined && lengthOf(dx, dy) + margin < shape.inner) return false;
  if (shape.width !== undefined) {
    return lengthOf(Math.max(0, -ahead, ahead - reach), Math.max(0, aside - shape.width / 2)) <= margin;
  }
  const distance = lengthOf(dx, dy);
  if (distance > reach + margin) return false;
  if (shape.arc === undefined) return true;
  const edgeAhead = cosine(shape.arc / 720);
  if (ahead >= distance * edgeAhead) return true;
  // The centre is outside the cone, but the disc may still overlap its edge.
  const edgeAside = Math.sqrt(Math.max(0, 1 - edgeAhead * edgeAhead));
  const along = Math.max(0, Math.min(reach, ahead * edgeAhead + aside * edgeAside));
  return lengthOf(ahead - along * edgeAhead, aside - along * edgeAside) <= margin;
}
