import { type Content, type Html, html } from "./html.ts";
import { type Cell, figureColumns, formatCell } from "./text.ts";

// prettier-ignore
const STYLE = html`<style>
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --ink: #1c2330; --faint: #5d6879; --line: #dfe3ea; --good: #16794a; --bad: #c0342b }
@media (prefers-color-scheme: dark) { :root { --page: #11151c; --card: #1a202b; --ink: #e6eaf1; --faint: #9aa5b6; --line: #2d3646; --good: #56d193; --bad: #ff8177 } }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif }
main { max-width: 920px; margin: 0 auto; padding: 24px 16px 48px }
h1 { font-size: 26px; margin: 0 0 8px } h2 { font-size: 17px; margin: 0 0 10px }
p, dt, small, th { color: var(--faint) }
section, .figures div { background: var(--card); border: 1px solid var(--line); border-radius: 8px; padding: 14px 18px }
section { margin-top: 14px; overflow-x: auto }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(190px, 1fr)); gap: 14px; margin: 14px 0 0 }
dd { margin: 0; font-size: 26px; font-weight: 600 } dd small { display: block; font-size: 13px; font-weight: 400 }
.good { color: var(--good) } .bad { color: var(--bad) }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; margin-top: 8px }
th, td { padding: 4px 10px; text-align: left; border-bottom: 1px solid var(--line) } .figure { text-align: right }
summary { cursor: pointer; color: var(--faint) }
svg { display: block; width: 100%; font-size: 12px } svg text { fill: var(--faint) } svg line { stroke: var(--line) }
.legend { margin: 0 0 6px; font-size: 13px } .legend span { margin-right: 16px }
.legend i { display: inline-block; width: 10px; height: 10px; margin-right: 6px; border-radius: 2px }
</style>`;

/** A whole report in one file: no script, and nothing fetched. */
export function page(title: string, ...parts: Content[]): string {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>${title}</title>
        ${STYLE}
      </head>
      <body>
        <main>
          <h1>${title}</h1>
          ${parts}
        </main>
      </body>
    </html>`.markup;
}

export function section(title: string, ...parts: Content[]): Html {
  return html`<section>
    <h2>${title}</h2>
    ${parts}
  </section>`;
}

export interface Figure {
  label: string;
  value: Cell;
  note?: string;
  tone?: "good" | "bad";
}

/** A row of headline numbers. */
export function figures(list: readonly Figure[]): Html {
  const cards = list.map(
    ({ label, value, note, tone }) =>
      html`<div>
        <dt>${label}</dt>
        <dd class="${tone}">${formatCell(value)}<small>${note}</small></dd>
      </div>`,
  );
  return html`<dl class="figures">${cards}</dl>`;
}

export function table(headers: readonly string[], rows: readonly (readonly Cell[])[]): Html {
  const classes = figureColumns(headers, rows).map((right) => right && "figure");
  const head = headers.map((header, column) => html`<th class="${classes[column]}">${header}</th>`);
  const body = rows.map(
    (row) =>
      html`<tr>
        ${row.map((cell, column) => html`<td class="${classes[column]}">${formatCell(cell)}</td>`)}
      </tr>`,
  );
  return html`<table>
    <thead>
      <tr>
        ${head}
      </tr>
    </thead>
    <tbody>
      ${body}
    </tbody>
  </table>`;
}
