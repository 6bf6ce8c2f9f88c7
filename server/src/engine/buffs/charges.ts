import { roundDown } from "../../../../shared/formula/index.ts";
import type { Hit } from "../damage/hit.ts";
import type { Formula } from "../formulas/fields.ts";
import type { Buff } from "./buff.ts";
import { removeBuff } from "./lifecycle.ts";

/** How often an effect may still fire. With no `count` it never runs out. */
export class Charges {
  left = Infinity;
  private readonly buff: Buff;
  private readonly count: Formula | undefined;

  constructor(buff: Buff, count: Formula | undefined) {
    this.buff = buff;
    this.count = count;
    this.restore();
  }

  readonly restore = (): void => {
    if (this.count) this.left = roundDown(this.count(this.buff.context)) || 0;
  };

  readonly spend = (): void => {
    this.left--;
  };

  /** Spends one on a hit: as it lands, or at once if this effect has stopped it. */
  spendOn(hit: Hit): void {
    if (!this.count) return;
    if (hit.outcome === "landed") {
      hit.onLanding("spend", this.spend);
      hit.onLanding("end", this.endIfSpent);
    } else {
      this.spend();
      this.endIfSpent();
    }
  }

  readonly endIfSpent = (): void => {
    if (this.left <= 0) removeBuff(this.buff, "depleted");
  };
}
