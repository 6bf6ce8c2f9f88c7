export { barChart, columnChart, type Line, lineChart, type Series } from "./charts.ts";
export { type Content, type Html, html } from "./html.ts";
export { type Figure, figures, page, section, table } from "./page.ts";
export { type Cell, formatNumber, formatPercent, printable, textTable } from "./text.ts";
