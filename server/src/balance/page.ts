import { barChart, columnChart, figures, type Html, html, page, section, table } from "../report/index.ts";
import type { Side, Simulation } from "./simulate.ts";
import {
  type Breakdown,
  breakdowns,
  headlines,
  introduction,
  SIDE_NAMES,
  sidesOf,
  varListings,
  warnings,
} from "./view.ts";

const COLUMNS = 24;
const BARS = 20;
const COLUMN_SECONDS = [0.25, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800];

function lengthChart(sides: Side[]): Html {
  const shortest = Math.min(...sides.map(({ balance }) => balance.seconds.min));
  const longest = Math.max(...sides.map(({ balance }) => balance.seconds.max));
  const width = COLUMN_SECONDS.find((seconds) => seconds * COLUMNS > longest - shortest) ?? 3600;
  const first = Math.floor(shortest / width);
  const labels = Array.from(
    { length: Math.floor(longest / width) - first + 1 },
    (_, column) => `${(first + column) * width}`,
  );
  const series = sides.map(({ lengths }, side) => {
    const values = labels.map(() => 0);
    for (const seconds of lengths) values[Math.floor(seconds / width) - first]!++;
    return { name: `Pack ${SIDE_NAMES[side]}`, values };
  });
  return columnChart({ xLabel: `Seconds, in steps of ${width}`, yLabel: "Battles", labels, series });
}

function breakdownSection({ title, headers, rows, bars, unit }: Breakdown, sides: Side[]): Html {
  // Buffs that are always on would fill the chart and say nothing.
  const telling = bars.filter(({ values }) => unit !== "%" || values.some((value) => value < 99.5));
  const weight = ([a = 0, b = 0]: number[]): number => Math.abs(a - b);
  const largest = telling.toSorted((a, b) => weight(b.values) - weight(a.values)).slice(0, BARS);
  const which = sides.length > 1 ? "that changed most" : "largest";
  const note = `The chart shows the ${largest.length} ${which}${telling.length < bars.length ? ", of those not always on" : ""}.`;
  const series = sides.map((_, side) => ({
    name: `Pack ${SIDE_NAMES[side]}`,
    values: largest.map(({ values }) => values[side]!),
  }));
  return section(
    title,
    barChart({ labels: largest.map(({ label }) => label), series, unit }),
    html`<details>
      <summary>${largest.length < rows.length && note} Show all ${rows.length} rows</summary>
      ${table(headers, rows)}
    </details>`,
  );
}

export function balancePage(simulation: Simulation): string {
  const sides = sidesOf(simulation);
  return page(
    `Balance of ${simulation.plan.encounter}`,
    html`<p>
      ${introduction(simulation).map((line) => html`${line}<br />`)}A number in brackets is a team.
    </p>`,
    warnings(simulation).map((warning) => html`<p class="bad">${warning}</p>`),
    headlines(simulation).map(figures),
    varListings(simulation).map(({ title, headers, rows }) => section(title, table(headers, rows))),
    section("Fight length", lengthChart(sides)),
    breakdowns(simulation).map((breakdown) => breakdownSection(breakdown, sides)),
  );
}
