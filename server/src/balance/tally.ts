import { createHash } from "node:crypto";
import type { UnitTotals } from "../replay/format.ts";
import type { Ending, Run } from "./run.ts";
import { type Estimate, proportion, type Spread, spread, sum } from "./statistics.ts";

/** Figures are for a template on a team: all of its units together, as a mean over the battles. */
interface OfUnits {
  team: number;
  unit: string;
}

export interface UnitRow extends OfUnits {
  damage: number;
  healing: number;
  taken: number;
  deaths: number;
}

export interface SkillRow extends OfUnits {
  skill: string;
  damage: number;
  healing: number;
  hits: number;
  crits: number;
}

export interface BuffRow extends OfUnits {
  buff: string;
  /** The part of those units' time alive for which they carried it. */
  uptime: number;
}

export interface Balance {
  runs: number;
  wins: number;
  /** Of all the battles together. */
  ticks: number;
  /** A digest of every final state, in order. */
  hash: string;
  endings: Record<Ending, number>;
  winRate: Estimate;
  seconds: Spread;
  /** The encounter's vars as the battles ended, secret ones too. */
  vars: Record<string, Spread>;
  /** The same for each team. */
  teamVars: Record<string, Record<string, Spread>>;
  units: UnitRow[];
  skills: SkillRow[];
  buffs: BuffRow[];
  problems: { problem: string; battles: number }[];
}

interface Group extends UnitRow {
  ticks: number;
  skills: Map<string, SkillRow>;
  buffs: Map<string, number>;
}

const UNIT_SUMS = ["damage", "healing", "taken", "deaths"] as const;
const SKILL_SUMS = ["damage", "healing", "hits", "crits"] as const;

/** Each var's last value in each battle. */
type Samples = Map<string, number[]>;

function addSamples(samples: Samples, vars: Record<string, number>): void {
  for (const [name, value] of Object.entries(vars)) {
    if (!samples.has(name)) samples.set(name, []);
    samples.get(name)!.push(value);
  }
}

function spreads(samples: Samples): Record<string, Spread> {
  return Object.fromEntries(Array.from(samples, ([name, values]) => [name, spread(values)]));
}

/** Adds up runs. Given in the same order they give the same figures, to the bit. */
export class Tally {
  /** For each run, in order. */
  readonly endings: Ending[] = [];
  readonly seconds: number[] = [];
  readonly #tickRate: number;
  readonly #digest = createHash("sha256");
  readonly #groups = new Map<string, Group>();
  readonly #problems = new Map<string, number>();
  readonly #ticks: number[] = [];
  readonly #vars: Samples = new Map();
  readonly #teamVars = new Map<string, Samples>();

  constructor(tickRate: number) {
    this.#tickRate = tickRate;
  }

  add(run: Run): void {
    this.endings.push(run.ending);
    this.seconds.push(run.ticks / this.#tickRate);
    this.#ticks.push(run.ticks);
    this.#digest.update(`${run.hash}\n`);
    for (const problem of run.problems) this.#problems.set(problem, (this.#problems.get(problem) ?? 0) + 1);
    for (const totals of run.totals) this.#addUnit(totals);
    addSamples(this.#vars, run.vars);
    for (const [team, vars] of Object.entries(run.teamVars)) {
      if (!this.#teamVars.has(team)) this.#teamVars.set(team, new Map());
      addSamples(this.#teamVars.get(team)!, vars);
    }
  }

  read(): Balance {
    const runs = this.endings.length;
    const endings = { win: 0, loss: 0, draw: 0, timeout: 0, unfinished: 0 };
    for (const ending of this.endings) endings[ending]++;
    const groups = [...this.#groups.values()].sort((a, b) => a.team - b.team || b.damage - a.damage);
    const perRun = <Key extends string>(
      row: Record<Key, number>,
      keys: readonly Key[],
    ): Record<Key, number> =>
      Object.fromEntries(keys.map((key) => [key, row[key] / runs])) as Record<Key, number>;
    return {
      runs,
      wins: endings.win,
      ticks: sum(this.#ticks),
      hash: this.#digest.copy().digest("hex"),
      endings,
      winRate: proportion(endings.win, runs),
      seconds: spread(this.seconds),
      vars: spreads(this.#vars),
      teamVars: Object.fromEntries(Array.from(this.#teamVars, ([team, vars]) => [team, spreads(vars)])),
      units: groups.map((group) => ({ team: group.team, unit: group.unit, ...perRun(group, UNIT_SUMS) })),
      skills: groups.flatMap((group) =>
        Array.from(group.skills.values(), (skill) => ({ ...skill, ...perRun(skill, SKILL_SUMS) })).sort(
          (a, b) => b.damage - a.damage || b.healing - a.healing,
        ),
      ),
      buffs: groups.flatMap(({ team, unit, buffs, ticks }) =>
        Array.from(buffs, ([buff, carried]) => ({ team, unit, buff, uptime: carried / (ticks || 1) })).sort(
          (a, b) => b.uptime - a.uptime,
        ),
      ),
      problems: Array.from(this.#problems, ([problem, battles]) => ({ problem, battles })),
    };
  }

  #addUnit(totals: UnitTotals): void {
    const { team, template: unit } = totals;
    const key = `${team} ${unit}`;
    const group: Group = this.#groups.get(key) ?? {
      team,
      unit,
      damage: 0,
      healing: 0,
      taken: 0,
      deaths: 0,
      ticks: 0,
      skills: new Map(),
      buffs: new Map(),
    };
    this.#groups.set(key, group);
    group.ticks += totals.ticks;
    for (const figure of UNIT_SUMS) group[figure] += totals[figure];
    for (const { id, ticks } of totals.buffs) group.buffs.set(id, (group.buffs.get(id) ?? 0) + ticks);
    for (const used of totals.skills) {
      const skill = group.skills.get(used.id) ?? {
        team,
        unit,
        skill: used.id,
        damage: 0,
        healing: 0,
        hits: 0,
        crits: 0,
      };
      group.skills.set(used.id, skill);
      for (const figure of SKILL_SUMS) skill[figure] += used[figure];
    }
  }
}
