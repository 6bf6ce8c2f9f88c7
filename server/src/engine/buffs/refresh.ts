import { roundHalfUp } from "../../../../shared/formula/index.ts";

export const REFRESH_RULES = ["reset", "keep", "extend", "pandemic", "independent"] as const;
export type RefreshRule = (typeof REFRESH_RULES)[number];

const PANDEMIC_CARRY = 0.3;

/** The ticks left after another application, for the rules under which all stacks share one timer. */
export const TIME_AFTER_REFRESH: Record<
  Exclude<RefreshRule, "independent">,
  (left: number, duration: number, most: number) => number
> = {
  reset: (left, duration) => Math.max(left, duration),
  keep: (left) => left,
  extend: (left, duration, most) => Math.max(left, Math.min(left + duration, most)),
  pandemic: (left, duration) => duration + Math.min(left, roundHalfUp(duration * PANDEMIC_CARRY)),
};
