import { roundDown } from "../../../../shared/formula/index.ts";
import type { Buff } from "../buffs/buff.ts";
import { removeBuff } from "../buffs/lifecycle.ts";
import type { Hit } from "../damage/hit.ts";
import type { Formula } from "../formulas/fields.ts";
import type { LiveEffect } from "./live-effect.ts";

/** The state of an effect that may fire only so often. */
export interface Charged {
  /** Infinity if it never runs out. */
  charges: number;
}

export function fullCharges(count: Formula | undefined, buff: Buff): number {
  return count ? roundDown(count(buff.context)) || 0 : Infinity;
}

/** A `refresh` hook that fills them again. */
export function recharge(count: Formula | undefined): (effect: LiveEffect<Charged>) => void {
  return ({ state, buff }) => void (state.charges = fullCharges(count, buff));
}

export function endIfSpent({ state, buff }: LiveEffect<Charged>): void {
  if (state.charges <= 0) removeBuff(buff, "depleted");
}

/** Spends a charge on a hit: as it lands, or at once if this effect has stopped it. */
export function spendOn(hit: Hit, effect: LiveEffect<Charged>): void {
  const { state } = effect;
  if (state.charges === Infinity) return;
  if (hit.outcome === "landed") {
    hit.onLanding("spend", () => state.charges--);
    hit.onLanding("end", () => endIfSpent(effect));
  } else {
    state.charges--;
    endIfSpent(effect);
  }
}
