import { type Cell, type Figure, formatNumber, formatPercent } from "../report/index.ts";
import type { Side, Simulation } from "./simulate.ts";
import type { Estimate, Spread } from "./statistics.ts";
import type { Balance } from "./tally.ts";

/** What the terminal and the HTML report both show. */
export interface Listing {
  title: string;
  headers: string[];
  rows: Cell[][];
}

export interface Breakdown extends Listing {
  /** The main figure of each row, for each pack. */
  bars: { label: string; values: number[] }[];
  unit: string;
}

interface Measure<Row> {
  title: string;
  rowsOf(balance: Balance): Row[];
  /** The columns that say whose figure it is, after the team and the unit. */
  names?: Record<string, (row: Row) => string>;
  /** The first is the one that is charted and compared. */
  columns: Record<string, (row: Row) => number>;
  unit?: string;
  /** Keeps the rows whose first figure is 0. */
  all?: boolean;
}

export function sidesOf({ first, compared }: Simulation): Side[] {
  return compared ? [first, compared] : [first];
}

export const SIDE_NAMES = ["A", "B"] as const;

const signed = (value: number): string => (value > 0 ? "+" : "") + formatNumber(value);

function breakdown<Row extends { team: number; unit: string }>(
  sides: Side[],
  measure: Measure<Row>,
): Breakdown {
  const { title, names = {}, columns, unit = "" } = measure;
  const [mainName, main] = Object.entries(columns)[0]!;
  const joined = new Map<string, { whose: Cell[]; label: string; row: Row; values: number[] }>();
  sides.forEach(({ balance }, side) => {
    for (const row of measure.rowsOf(balance).filter((one) => measure.all || main(one) > 0)) {
      const words = [row.unit, ...Object.values(names).map((read) => read(row))];
      const whose = [row.team, ...words];
      const key = JSON.stringify(whose);
      if (!joined.has(key))
        joined.set(key, {
          whose,
          label: `${words.join(": ")} (${row.team})`,
          row,
          values: sides.map(() => 0),
        });
      joined.get(key)!.values[side] = main(row);
    }
  });
  const compares = sides.length > 1;
  const figures = compares
    ? [...SIDE_NAMES.map((name) => `${mainName} ${name}`), "Change"]
    : Object.keys(columns);
  const rows = Array.from(joined.values(), ({ whose, row, values: [a = 0, b = 0] }) => [
    ...whose,
    ...(compares ? [a, b, signed(b - a)] : Object.values(columns).map((read) => read(row))),
  ]);
  return {
    title,
    headers: ["Team", "Unit", ...Object.keys(names), ...figures],
    rows,
    bars: [...joined.values()],
    unit,
  };
}

export function breakdowns(simulation: Simulation): Breakdown[] {
  const sides = sidesOf(simulation);
  return [
    breakdown(sides, {
      title: "Damage by unit, per battle",
      rowsOf: (balance) => balance.units,
      columns: {
        Damage: (row) => row.damage,
        Healing: (row) => row.healing,
        Taken: (row) => row.taken,
        Deaths: (row) => row.deaths,
      },
      all: true,
    }),
    breakdown(sides, {
      title: "Damage by skill, per battle",
      rowsOf: (balance) => balance.skills,
      names: { Skill: (row) => row.skill },
      columns: { Damage: (row) => row.damage, Hits: (row) => row.hits, Crits: (row) => row.crits },
    }),
    breakdown(sides, {
      title: "Healing by skill, per battle",
      rowsOf: (balance) => balance.skills,
      names: { Skill: (row) => row.skill },
      columns: { Healing: (row) => row.healing, Hits: (row) => row.hits },
    }),
    breakdown(sides, {
      title: "Buff uptime",
      rowsOf: (balance) => balance.buffs,
      names: { Buff: (row) => row.buff },
      columns: { "Uptime %": (row) => 100 * row.uptime },
      unit: "%",
    }),
  ].filter(({ rows }) => rows.length > 0);
}

/** The vars of the encounter and of its teams: one table, or none if it has no vars. */
export function varListings(simulation: Simulation): Listing[] {
  const { compared } = simulation;
  const joined = new Map<string, { whose: Cell[]; spreads: (Spread | undefined)[] }>();
  sidesOf(simulation).forEach(({ balance }, side) => {
    for (const [team, vars] of [["", balance.vars] as const, ...Object.entries(balance.teamVars)]) {
      for (const [name, spread] of Object.entries(vars)) {
        const key = `${team} ${name}`;
        if (!joined.has(key)) joined.set(key, { whose: [name, team], spreads: [] });
        joined.get(key)!.spreads[side] = spread;
      }
    }
  });
  const figures = compared
    ? [...SIDE_NAMES.map((name) => `Mean ${name}`), "Change"]
    : ["Mean", "Least", "10%", "Median", "90%", "Most"];
  // A var that only one of two packs has is blank in the other, since 0 would be a value.
  const rows = Array.from(joined.values(), ({ whose, spreads: [a, b] }) =>
    whose.concat(
      compared
        ? [a?.mean ?? "", b?.mean ?? "", a && b ? signed(b.mean - a.mean) : ""]
        : [a!.mean, a!.min, a!.p10, a!.median, a!.p90, a!.max],
    ),
  );
  return rows.length > 0 ? [{ title: "Vars at the end", headers: ["Var", "Team", ...figures], rows }] : [];
}

function changeFigure(label: string, { value, low, high }: Estimate, scale: number, unit: string): Figure {
  const verdict = low > 0 || high < 0 ? "more than chance" : "could be chance";
  const note = `95%: ${signed(low * scale)} to ${signed(high * scale)}, ${verdict}`;
  return { label, value: `${signed(value * scale)} ${unit}`, note };
}

/** A row of figures for each of the win rate, the fight's length and, without a comparison, the endings. */
export function headlines(simulation: Simulation): Figure[][] {
  const { first, compared } = simulation;
  const sides = sidesOf(simulation);
  const named = (label: string, side: number): string => (compared ? `${label} ${SIDE_NAMES[side]}` : label);
  const rates = sides.map(({ balance: { winRate, wins, runs } }, side) => ({
    label: named("Win rate", side),
    value: formatPercent(winRate.value),
    note: `95%: ${formatPercent(winRate.low)} to ${formatPercent(winRate.high)}; ${wins} of ${runs}`,
  }));
  const lengths = sides.map(({ balance: { seconds } }, side) => ({
    label: named("Mean length", side),
    value: `${formatNumber(seconds.mean)} s`,
    note: `median ${formatNumber(seconds.median)} s; 80% within ${formatNumber(seconds.p10)} to ${formatNumber(seconds.p90)} s`,
  }));
  if (compared) {
    return [
      [...rates, changeFigure("Change", compared.change.winRate, 100, "points")],
      [...lengths, changeFigure("Change", compared.change.seconds, 1, "s")],
    ];
  }
  const { runs, wins, endings } = first.balance;
  const note = Object.entries(endings)
    .filter(([ending, count]) => ending !== "win" && count > 0)
    .map(([ending, count]) => `${ending} ${count}`)
    .join(", ");
  return [[...rates, ...lengths, { label: "Not won", value: runs - wins, note }]];
}

/** What was run, a line at a time. */
export function introduction(simulation: Simulation): string[] {
  const { plan, first, compared } = simulation;
  const gear = plan.gear.map(({ item, quality }) => `${item} (${quality})`).join(", ");
  return [
    `${plan.runs} battles from seed ${plan.seed}. Wins are those of team ${first.team}${gear && `, wearing ${gear}`}.`,
    ...sidesOf(simulation).map(
      ({ pack, balance }, side) =>
        `Pack${compared ? ` ${SIDE_NAMES[side]}` : ""}: ${pack}, result hash ${balance.hash.slice(0, 16)}`,
    ),
  ];
}

export function warnings(simulation: Simulation): string[] {
  return sidesOf(simulation).flatMap(({ pack, balance: { problems, endings } }) => [
    ...problems.map(({ problem, battles }) => `${pack}, in ${battles} battles: ${problem}`),
    ...(endings.unfinished > 0
      ? [`${pack}: ${endings.unfinished} battles were stopped after ${simulation.plan.maxSeconds} s`]
      : []),
  ]);
}
