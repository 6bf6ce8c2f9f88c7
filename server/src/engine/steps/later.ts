import type { Context } from "../context.ts";
import { LIMITS } from "../limits.ts";
import { Timer } from "../support/schedule.ts";
import type { Unit } from "../units/unit.ts";
import type { Steps } from "./step.ts";

/** Steps that are waiting for their tick. */
export class Later {
  private readonly steps: Steps;
  readonly ctx: Context;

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

/** Drops the waiting steps whose actor is this unit. */
export function cancelLater(actor: Unit): void {
  const { battle } = actor;
  for (const timer of battle.stepsWaiting > 0 ? battle.pulses.timers : []) {
    if (!(timer.subject instanceof Later) || timer.subject.ctx.actor !== actor) continue;
    battle.pulses.cancel(timer);
    battle.stepsWaiting--;
  }
}
