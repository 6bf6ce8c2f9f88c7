export type Cell = string | number;

const SMALL = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });
const LARGE = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

/** Three significant digits, or the whole number when that has more. */
export function formatNumber(value: number): string {
  return (Math.abs(value) < 100 ? SMALL : LARGE).format(value + 0);
}

export function formatPercent(fraction: number): string {
  return `${(fraction * 100).toFixed(1)}%`;
}

export function formatCell(cell: Cell): string {
  return typeof cell === "number" ? formatNumber(cell) : cell;
}

/** Text that cannot move a terminal's cursor or begin a line of its own. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, "\ufffd");
}

/** Which columns hold only figures, and so line up on the right. */
export function figureColumns(headers: readonly string[], rows: readonly (readonly Cell[])[]): boolean[] {
  return headers.map((_, column) => rows.every((row) => /^[+-]?(\d|$)/.test(String(row[column] ?? ""))));
}

/** The cells that a terminal gives to text: East Asian characters take two. */
function widthOf(text: string): number {
  return text.length + (text.match(/[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uff00-\uff60]/g)?.length ?? 0);
}

export function textTable(headers: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const lines = [headers, ...rows].map((row) => row.map((cell) => printable(formatCell(cell))));
  const right = figureColumns(headers, rows);
  const widths = headers.map((_, column) =>
    lines.reduce((widest, line) => Math.max(widest, widthOf(line[column] ?? "")), 0),
  );
  const pad = (cell: string, column: number): string => {
    const padding = " ".repeat(Math.max(0, (widths[column] ?? 0) - widthOf(cell)));
    return right[column] ? padding + cell : cell + padding;
  };
  return lines.map((line) => line.map(pad).join("  ").trimEnd()).join("\n");
}
