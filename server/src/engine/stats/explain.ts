import { causeOf, type Cause } from "../buffs/cause.ts";
import type { Unit } from "../units/unit.ts";
import type { StatConfig } from "./config.ts";
import type { Modifier } from "./sheet.ts";

export interface StatExplanation {
  unit: string;
  stat: string;
  base: number;
  /** Oldest first. One whose `while` does not hold is left out. */
  modifiers: { kind: Modifier["kind"]; value: number; cause: Cause }[];
  /** The bound that the value sits on, if it does. */
  clamped: "min" | "max" | null;
  value: number;
}

/** A stat, modifier by modifier, as plain JSON. */
export function explainStat(unit: Unit, stat: StatConfig): StatExplanation {
  const value = unit.stat(stat);
  const modifiers = unit.stats
    .modifiersOf(stat.index)
    .map((modifier) => ({
      kind: modifier.kind,
      value: modifier.value(),
      cause: causeOf(modifier.buff, modifier.origin),
    }))
    .filter((modifier) => !Number.isNaN(modifier.value));
  const bound = value === stat.min ? "min" : value === stat.max ? "max" : null;
  const base = unit.stats.base(stat.index);
  const clamped = modifiers.length > 0 || base !== value ? bound : null;
  return { unit: unit.name, stat: stat.id, base, modifiers, clamped, value };
}
