import { causeOf, type Cause } from "../buffs/cause.ts";
import type { ScalingKind } from "../stats/scaling.ts";
import type { Hit } from "./hit.ts";

export interface TraceLine {
  order: number;
  /** The effect's type, or `crit` or `mitigation`. */
  by: string;
  cause: Cause;
  kind: ScalingKind | "take" | "stop";
  value: number;
  /** The amount after this line; null when it combines with the next, which is of the same order. */
  after: number | null;
}

export interface HitExplanation {
  kind: Hit["kind"];
  source: string | null;
  target: string;
  school: string | null;
  /** The buff whose steps gave it, and the skill, clip or item that began it. */
  cause: Cause;
  raw: number;
  /** What gave `raw`; null for a plain number. */
  formula: string | null;
  /** Empty if the battle was not explaining when it happened. */
  lines: TraceLine[];
  outcome: Hit["outcome"];
  crit: boolean;
  absorbed: number;
  overkill: number;
  /** The hp lost or gained. */
  amount: number;
}

/** A hit from its raw amount to the hp lost, as plain JSON. */
export function explainHit(hit: Hit): HitExplanation {
  const { kind, raw, outcome, crit, absorbed, overkill, amount } = hit;
  return {
    kind,
    source: hit.source?.name ?? null,
    target: hit.target.name,
    school: hit.school?.id ?? null,
    cause: causeOf(hit.buff, hit.origin),
    raw,
    formula: hit.formula,
    lines: hit.trace ?? [],
    outcome,
    crit,
    absorbed,
    overkill,
    amount,
  };
}
