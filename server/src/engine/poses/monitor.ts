import type { Context } from "../context.ts";
import type { PoseCondition, PoseConfig } from "./config.ts";

/** Works out a pose, evaluating each condition at most once and only if its answer matters. */
export function poseOf(poses: PoseConfig, ctx: Context): number {
  const memo = { asked: 0, holding: 0 };
  let pose = 0;
  for (const part of poses.parts) {
    for (const candidate of part) {
      if (!holds(candidate, ctx, memo)) continue;
      pose |= candidate.bit;
      break;
    }
  }
  return pose;
}

function holds(condition: PoseCondition, ctx: Context, memo: { asked: number; holding: number }): boolean {
  const { bit, parent } = condition;
  if (memo.asked & bit) return (memo.holding & bit) !== 0;
  memo.asked |= bit;
  if (parent !== null && !holds(parent, ctx, memo)) return false;
  for (const other of condition.excludedBy) if (holds(other, ctx, memo)) return false;
  if (!condition.when(ctx)) return false;
  memo.holding |= bit;
  return true;
}
