import { z } from "zod";
import {
  type Context,
  distanceBetween,
  field,
  headingX,
  headingY,
  type Point,
  RELATIONS,
  searchSchema,
} from "../../engine/index.ts";

export type Place = (ctx: Context) => Point | null;

/** A unit's place, or `point`: the same words as a search's `around`. */
export function place(): z.ZodType<Place, string> {
  return searchSchema.shape.around.unwrap();
}

/** What a skill or a clip is aimed at, if anything. */
export function aimOf(ctx: Context): Point | null {
  return ctx.point ?? ctx.target?.body ?? null;
}

/** The unit vector from one point to another, or along `facing` where there is no such thing. */
export function directionFrom(from: Point, to: Point | null, facing: number): Point {
  const distance = to ? distanceBetween(from, to) : 0;
  if (!to || !(distance > 0 && distance < Infinity)) return { x: headingX(facing), y: headingY(facing) };
  return { x: (to.x - from.x) / distance, y: (to.y - from.y) / distance };
}

/** Steps in which the unit struck is `target` and the actor is `source`. */
export function strikeSteps(): ReturnType<typeof field.steps> {
  return field.steps({ add: ["source", "target"], to: "target" });
}

export const areaFields = {
  affects: z.enum(RELATIONS).default("enemies").describe("Whose units it strikes, by the actor's team."),
  look: field.word().default("").describe("A word for clients, such as `fire`. The engine never reads it."),
  onEnd: strikeSteps().optional().describe("Runs once where it ends, which is `point`."),
};
