import type { Cell, Reading } from "./cells.ts";

/** What a header says that its column's numbers are in, as in `duration (s)`. */
export interface ColumnUnit {
  written: string;
  /** A number in this unit, as its field takes it. */
  convert(value: number): number | string;
  /** Formulas give seconds and metres, so under any other unit one could be meant two ways. */
  suitsFormulas: boolean;
}

const hundredths = (value: number): number => Number((value / 100).toPrecision(15));

const UNITS: [spelling: RegExp, convert: ColumnUnit["convert"], suitsFormulas: boolean][] = [
  [/^(s|secs?|seconds?|秒)$/i, (value) => `${value}s`, true],
  [/^(ms|msecs?|milliseconds?|毫秒)$/i, (value) => `${value}ms`, false],
  [/^(t|ticks?)$/i, (value) => `${value}t`, false],
  [/^(mins?|minutes?|分钟)$/i, (value) => `${value * 60}s`, false],
  [/^(%|percent|百分比)$/i, hundredths, false],
  [/^(cm|厘米)$/i, hundredths, false],
  [/^(m|met(re|er)s?|米|m\/s|°|deg|degrees?|度)$/i, (value) => value, true],
];

export function unitNamed(written: string): ColumnUnit | undefined {
  const found = UNITS.find(([spelling]) => spelling.test(written));
  return found && { written, convert: found[1], suitsFormulas: found[2] };
}

/** A cell's value under a unit. A cell that shows a unit of its own, as `15%` or `500ms` does, keeps it. */
export function inUnit(unit: ColumnUnit, cell: Cell, value: unknown, shownAsPercent: boolean): Reading {
  const percent = shownAsPercent || (typeof cell === "string" && /[%％]\)?$/.test(cell));
  if (typeof value === "number") return { value: percent ? value : unit.convert(value) };
  if (value === null || unit.suitsFormulas || /^-?[\d.]+(ms|s|t)$/.test(String(value))) return { value };
  return {
    refusal: `only a number can be in "${unit.written}"; take the unit out of the header, and write it in each cell`,
  };
}
