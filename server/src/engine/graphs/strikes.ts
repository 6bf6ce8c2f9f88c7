import type { Context } from "../context.ts";
import type { Steps } from "../steps/step.ts";
import type { Unit } from "../units/unit.ts";
import type { ClipHit } from "./config.ts";

/** Steps that have been collected for this tick. They run whatever happens to their source first. */
export interface Strike {
  readonly source: Unit;
  readonly steps: Steps;
  readonly ctx: Context;
  /** Set for a clip's hit on `ctx.target`. */
  readonly hit: ClipHit | null;
  readonly blocked: boolean;
}

/** Runs and empties a list of strikes, as one cause. */
export function landAll(strikes: Strike[]): void {
  if (strikes.length > 1) strikes.sort(bySource);
  for (const strike of strikes) land(strike);
  strikes[0]?.ctx.battle.settle();
  while (strikes.length > 0) strikes.pop();
}

/**
 * One hit may weaken the next or use up a random roll, so their order shows. It goes by team and
 * place, and not by age, so that who was spawned first decides no trade.
 */
function bySource({ source: a }: Strike, { source: b }: Strike): number {
  return a.team - b.team || a.body.x - b.body.x || a.body.y - b.body.y;
}

function land({ source, steps, ctx, hit, blocked }: Strike): void {
  const { target } = ctx;
  if (hit === null || target === null) return steps(ctx);
  if (!target.action.defence.receive(steps, ctx, hit, blocked)) return;
  source.action.connect();
  source.action.freeze(hit.hitstop.self);
  target.action.freeze(hit.hitstop.target);
}
