import { printable, textTable } from "../report/index.ts";
import type { Simulation } from "./simulate.ts";
import { breakdowns, headlines, introduction, varListings, warnings } from "./view.ts";

/** The tables come first, so that the headline is what stays on the screen. */
export function balanceText(simulation: Simulation): string {
  const figures = headlines(simulation)
    .flat()
    .map(({ label, value, note }) => `${label.padEnd(14)}${String(value).padEnd(14)}${note}`.trimEnd());
  return [
    ...[...breakdowns(simulation), ...varListings(simulation)].map(
      ({ title, headers, rows }) => `${title}\n${textTable(headers, rows)}`,
    ),
    warnings(simulation)
      .map((warning) => `warning: ${printable(warning)}`)
      .join("\n"),
    [simulation.plan.encounter, ...introduction(simulation), ...figures].map(printable).join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}
