import type { Context } from "../context.ts";
import { LIMITS } from "../limits.ts";
import { Timer } from "../support/schedule.ts";
import type { Steps } from "./step.ts";

/** Steps that are waiting for their tick. */
export class Later {
  private readonly steps: Steps;
  private readonly ctx: Context;

  constructor(steps: Steps, ctx: Context) {
    this.steps = steps;
    this.ctx = ctx;
  }

  fire(): void {
    this.ctx.battle.stepsWaiting--;
    this.steps(this.ctx);
  }
}

/** Runs steps of the pack among the pulses of a later tick, at least the next, with what `ctx` holds now. */
export function runLater(steps: Steps, ctx: Context, ticks: number): void {
  const { battle } = ctx;
  if (Number.isNaN(ticks)) return;
  if (battle.stepsWaiting >= LIMITS.delays)
    return battle.report("limit", "delay", `a battle may have ${LIMITS.delays} delays waiting`);
  battle.stepsWaiting++;
  battle.pulses.set(
    new Timer(battle.nextAge(), new Later(steps, ctx.copy())),
    battle.tick + Math.max(1, ticks),
  );
}
