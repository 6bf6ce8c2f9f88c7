import type { Battle } from "../battle.ts";
import type { Context } from "../context.ts";
import { LIMITS } from "../limits.ts";
import type { Steps } from "../steps/step.ts";

/** Counts what one cause sets off, and cuts it short when it runs away. */
export class Cascade {
  private depth = 0;
  private firings = 0;
  private steps = 0;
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
    if (this.depth >= LIMITS.cascadeDepth) return this.cut(place, `more than ${LIMITS.cascadeDepth} deep`);
    if (this.firings >= LIMITS.cascadeFirings)
      return this.cut(place, `of more than ${LIMITS.cascadeFirings} firings`);
    return true;
  }

  /** Runs steps that something else set off, as one firing. */
  run(place: string, steps: Steps, ctx: Context): void {
    if (!this.allows(place)) return;
    this.firings++;
    this.depth++;
    steps(ctx);
    this.depth--;
  }

  allowsStep(place: string): boolean {
    return (
      ++this.steps <= LIMITS.cascadeSteps || this.cut(place, `of more than ${LIMITS.cascadeSteps} steps`)
    );
  }

  /** The cause has finished, with its deaths. */
  reset(): void {
    this.firings = this.steps = 0;
    this.reported = false;
  }

  private cut(place: string, why: string): false {
    if (!this.reported) this.battle.report("cascade", place, `a cascade ${why} was cut`);
    this.reported = true;
    return false;
  }
}
