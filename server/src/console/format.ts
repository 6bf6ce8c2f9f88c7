import type { Battle, QueryValue } from "../engine/index.ts";

/** Exact enough to paste into an `expect`, which allows an error of 1e-6. */
export function formatNumber(value: number, digits = 7): string {
  return String(Number(value.toFixed(digits)));
}

export function formatValue(value: QueryValue): string {
  if (typeof value === "number") return formatNumber(value);
  if (value === null) return "nobody";
  if (typeof value !== "object") return JSON.stringify(value);
  return "name" in value ? value.name : `place(${formatNumber(value.x)}, ${formatNumber(value.y)})`;
}

export function formatTicks(ticks: number, { pack }: Battle): string {
  return `${formatNumber(ticks / pack.settings.tickRate, 2)}s`;
}

/** Rows of cells as text, with the columns lined up. */
export function lineUp(rows: readonly (readonly string[])[], indent = ""): string {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, at) => (widths[at] = Math.max(widths[at] ?? 0, cell.length)));
  return rows
    .map(
      (row) =>
        indent +
        row
          .map((cell, at) => cell.padEnd(widths[at] ?? 0))
          .join("  ")
          .trimEnd(),
    )
    .join("\n");
}
