import type { Battle } from "../battle.ts";
import { COST } from "../budget.ts";
import type { Context } from "../context.ts";
import { LIMITS } from "../limits.ts";
import type { Steps } from "../steps/step.ts";

/** Keeps what one cause sets off from nesting without end. The tick's budget bounds how much of it there is. */
export class Cascade {
  private depth = 0;
  private reported = false;
  private readonly battle: Battle;

  constructor(battle: Battle) {
    this.battle = battle;
  }

  /** Something is in the middle of firing, so the outermost cause has not finished. */
  get running(): boolean {
    return this.depth > 0;
  }

  /** Whether one more firing may start. `place` names it in the report if not. */
  allows(place: string): boolean {
    if (this.depth < LIMITS.cascadeDepth) return !this.battle.budget.spent;
    if (!this.reported)
      this.battle.report("cascade", place, `a cascade more than ${LIMITS.cascadeDepth} deep was cut`);
    this.reported = true;
    return false;
  }

  /** Runs steps that something else set off, as one firing. */
  run(place: string, steps: Steps, ctx: Context): void {
    if (!this.allows(place)) return;
    const { budget } = this.battle;
    const outer = budget.place;
    budget.place = ctx.buff?.config.place ?? outer ?? place;
    budget.charge(COST.step);
    this.depth++;
    steps(ctx);
    this.depth--;
    budget.place = outer;
  }

  /** The cause has finished, with its deaths. */
  reset(): void {
    this.reported = false;
  }
}
