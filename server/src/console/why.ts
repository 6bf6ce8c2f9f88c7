import {
  type Cause,
  explainHit,
  explainStat,
  type Hit,
  type HitExplanation,
  type StatConfig,
  type TraceLine,
  type Unit,
} from "../engine/index.ts";
import { formatNumber, lineUp } from "./format.ts";

const short = (value: number): string => formatNumber(value, 4);
const signed = (value: number): string => (value < 0 ? short(value) : `+${short(value)}`);

const CHANGES: Record<TraceLine["kind"] | "set", (value: number) => string> = {
  add: signed,
  increase: (value) => `${signed(value * 100)}%`,
  multiply: (value) => `x${short(value)}`,
  set: (value) => `set to ${short(value)}`,
  take: (value) => `takes ${short(value)}`,
  stop: () => "stops it",
};

/** Such as `poison #3 (2 stacks) from ranger, by skill sting`. */
function describeCause({ buff, instance, stacks, source, origin }: Cause): string {
  const began = origin && `${origin.kind} ${origin.id}`;
  if (buff === null) return began ?? "";
  const count = stacks !== null && stacks > 1 ? ` (${stacks} stacks)` : "";
  return `${buff} #${instance}${count}${source === null ? "" : ` from ${source}`}${began ? `, by ${began}` : ""}`;
}

/** A hit from its raw amount to the hp lost, handler by handler. */
export function describeHit(hit: Hit): string {
  return describeExplanation(explainHit(hit));
}

export function describeExplanation(hit: HitExplanation): string {
  const { kind, source, target, school, cause, raw, lines, outcome, absorbed, overkill, amount } = hit;
  const healing = kind === "heal";
  const what = healing ? "healing" : `${school} damage`;
  const reason = describeCause(cause);
  const steps = lines.map((line) => [
    String(line.order),
    line.by,
    CHANGES[line.kind](line.value),
    line.after === null ? "" : `= ${short(line.after)}`,
    describeCause(line.cause),
  ]);
  const result = [
    outcome === "landed" ? `${target} ${healing ? "gains" : "loses"} ${amount} hp` : `${target}: ${outcome}`,
    ...(absorbed > 0 ? [`${short(absorbed)} absorbed`] : []),
    ...(overkill > 0 ? [`${overkill} ${healing ? "overheal" : "overkill"}`] : []),
  ];
  return [
    `${what} to ${target} from ${source ?? "nobody"}${reason && `: ${reason}`}`,
    lineUp([["", "raw", "", `= ${short(raw)}`, hit.formula ?? ""], ...steps], "  "),
    result.join(", "),
  ].join("\n");
}

/** A stat from its base to its value, modifier by modifier. */
export function describeStat(unit: Unit, stat: StatConfig): string {
  const { base, modifiers, clamped, value } = explainStat(unit, stat);
  // In the order in which they count, which is not the order in which they came.
  const order = Object.keys(CHANGES);
  const rows = modifiers
    .toSorted((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind))
    .map((modifier) => [
      modifier.kind,
      CHANGES[modifier.kind](modifier.value),
      describeCause(modifier.cause),
    ]);
  const bound = clamped ? `, which is its ${clamped}imum` : "";
  return `${unit.name}.${stat.id} is ${formatNumber(value)}${bound}\n${lineUp([["base", short(base)], ...rows], "  ")}`;
}
