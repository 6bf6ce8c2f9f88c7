import { z } from "zod";
import {
  asCondition,
  asNumber,
  compileNode,
  constant as constantExpression,
  describeType,
  FormulaError,
  parseFormula,
  roundHalfUp,
  type Expression,
} from "../../../../shared/formula/index.ts";
import type { Area } from "../areas/area.ts";
import type { Context, Point } from "../context.ts";
import { deferred, scoped } from "../pack/custom-field.ts";
import { describeValue } from "../pack/issues.ts";
import type { Linker } from "../pack/linker.ts";
import type { Unit } from "../units/unit.ts";
import { PackLanguage, UndefinedName } from "./language.ts";
import { asPlace } from "./places.ts";

/** A compiled formula. One that gives a number gives NaN, and reports its place, for anything not finite. */
export interface Formula<T = number> {
  (ctx: Context): T;
  readonly text: string;
  /** The name of its random stream, if it is a chance. */
  readonly stream: string;
  /** Set when the value is known at load. */
  readonly constant: T | undefined;
  readonly readsUnit: boolean;
  /** It draws a random number. */
  readonly rolls: boolean;
  /** It reads something whose changes nobody announces, such as a position or the time. */
  readonly untracked: boolean;
  /** The variables that it reads. */
  readonly variables: readonly string[];
  /** The stats and properties of units that it reads. */
  readonly properties: readonly string[];
}

type Written = string | number | boolean;

/** Longer than any battle, and short enough for a tick to fit 32 bits. */
const MAX_TICKS = 1e9;

function written(expected: string): z.ZodType<Written, Written> {
  return z.union([z.number(), z.string(), z.boolean()], {
    error: ({ input }) =>
      input === undefined ? undefined : `expected ${expected}, got ${describeValue(input)}`,
  });
}

// Made out here, a closure holds on to nothing else of its compilation.
function always<T>(value: T): () => T {
  return () => value;
}

function copyOf<T>(run: (ctx: Context) => T): (ctx: Context) => T {
  return (ctx) => run(ctx);
}

function compile<T>(
  value: Written,
  link: Linker,
  convert: (expression: Expression<Context>) => (ctx: Context) => T,
): Formula<T> {
  const language = new PackLanguage(link);
  const text = String(value);
  let run: (ctx: Context) => T;
  let known: T | undefined;
  try {
    const root = typeof value === "string" ? parseFormula(value) : undefined;
    const expression = root ? compileNode(root, language) : constantExpression<Context>(value);
    const converted = convert(expression);
    if (expression.constant !== undefined && !isEndless(expression)) {
      run = always((known = converted(undefined as never)));
    } else if (converted !== expression.run || root?.type === "BinaryExpression") run = converted;
    // A lone name's closure may be shared, and each formula needs one of its own to carry its facts.
    else run = copyOf(converted);
  } catch (error) {
    if (!(error instanceof FormulaError)) throw error;
    link.error(
      `in "${text.length > 80 ? `${text.slice(0, 80)}…` : text}": ${error.message}`,
      error instanceof UndefinedName ? "undefinedName" : undefined,
    );
    run = always(NaN as T);
  }
  const { readsUnit, rolls, untracked, variables, properties } = language;
  return Object.assign(run, {
    text,
    stream: `${link.definition} ${text}`,
    constant: known,
    readsUnit,
    rolls,
    untracked,
    variables,
    properties,
  });
}

function isEndless({ constant: known }: Expression<Context>): boolean {
  return typeof known === "number" && !Number.isFinite(known);
}

function finite(expression: Expression<Context>, link: Linker): (ctx: Context) => number {
  const run = asNumber(expression);
  if (isEndless(expression)) link.warn("this is never a finite number, so it changes nothing");
  else if (expression.constant !== undefined) return run;
  const { place } = link;
  return (ctx) => {
    const value = run(ctx);
    if (Number.isFinite(value)) return value;
    ctx.battle.report("formula", place, `the formula gave ${value}, so it changed nothing`);
    return NaN;
  };
}

export function linkNumber(value: Written, link: Linker): Formula {
  return compile(value, link, (expression) => finite(expression, link));
}

function linkCondition(value: Written, link: Linker): Formula<boolean> {
  return compile(value, link, asCondition);
}

export function linkUnit(value: Written, link: Linker): Formula<Unit | null> {
  return linkTyped(value, link, "unit");
}

function linkPlace(value: Written, link: Linker): Formula<Point | null> {
  return linkTyped(value, link, "place");
}

/** A formula that must give one type, such as `area` or `string`. */
export function linkTyped<T>(value: Written, link: Linker, wanted: string): Formula<T> {
  return compile(value, link, (expression) => {
    const { type, run } = (wanted === "place" && asPlace(expression)) || expression;
    if (type !== wanted)
      throw new FormulaError(`expected ${describeType(wanted)}, got ${describeType(type)}`);
    return run as (ctx: Context) => T;
  });
}

/** To the nearest tick, and at least one unless it is 0. */
export function wholeTicks(ticks: number): number {
  if (ticks === 0) return 0;
  return Math.sign(ticks) * Math.min(MAX_TICKS, Math.max(1, roundHalfUp(Math.abs(ticks))));
}

/** Gives ticks. A negative result counts as 0 unless `signed`. */
function linkDuration(value: Written, link: Linker, signed = false): Formula {
  const { tickRate } = link.pack.settings;
  return compile(value, link, (expression) => {
    if (typeof value === "boolean") throw new FormulaError("expected a duration such as 2s, 500ms or 12t");
    const bare = Number(value);
    if (!Number.isNaN(bare) && bare !== 0) {
      throw new FormulaError(`a duration needs a unit: write ${bare}s, ${bare}ms or ${bare}t`);
    }
    if (!signed && Number(expression.constant) < 0)
      throw new FormulaError("a duration cannot be negative here");
    const seconds = finite(expression, link);
    return (ctx) => wholeTicks((signed ? seconds(ctx) : Math.max(0, seconds(ctx))) * tickRate);
  });
}

function fixed(link: Linker, compileAt: (link: Linker) => Formula): number {
  const errors = link.errors;
  const formula = compileAt(link.alone());
  if (formula.constant === undefined && link.errors === errors)
    link.error("this must be a finite number that is known when the pack loads");
  return formula.constant ?? NaN;
}

type Field<T> = z.ZodType<T, Written>;

/** A number or a formula. */
export function number(): Field<Formula> {
  return deferred(written("a number or a formula"), linkNumber).meta({ kind: "number" });
}

/** A number that is known at load, such as `2` or `30%`. */
export function constant(): Field<number> {
  return deferred(written("a number"), (value, link) =>
    fixed(link, (alone) => linkNumber(value, alone)),
  ).meta({
    kind: "constant",
  });
}

export function condition(): Field<Formula<boolean>> {
  return deferred(written("a condition"), linkCondition).meta({ kind: "condition" });
}

/** A number from 0 to 1. */
export function chance(): Field<Formula> {
  return deferred(written("a chance such as 30%"), (value, link) => {
    const formula = linkNumber(value, link);
    const { constant: known = 0 } = formula;
    if (known > 1) link.error(`${known} is more than 100%; did you mean ${known}%?`);
    if (known < 0) link.error("this cannot be negative");
    return formula;
  }).meta({ kind: "chance" });
}

/** A duration or a formula in seconds, which gives ticks. */
export function duration({ signed = false } = {}): Field<Formula> {
  return deferred(written("a duration such as 2s"), (value, link) => linkDuration(value, link, signed)).meta({
    kind: "duration",
  });
}

/** A duration that is known at load, in ticks. */
export function ticks(): Field<number> {
  return deferred(written("a duration such as 2s"), (value, link) =>
    fixed(link, (alone) => linkDuration(value, alone)),
  ).meta({
    kind: "ticks",
  });
}

/** One unit, such as `source` or `event.target`. */
export function unit(): Field<Formula<Unit | null>> {
  return deferred(written("a unit such as `source`"), linkUnit).meta({ kind: "unit" });
}

/** A unit, an area, `point`, a place such as `spot("gate")`, or `[x, y]`. It gives the thing itself, not a copy. */
export function place(): z.ZodType<Formula<Point | null>, string | [number, number]> {
  const input = z.union([z.string(), z.tuple([z.number(), z.number()])]);
  return deferred(input, (value, link) =>
    linkPlace(typeof value === "string" ? value : `place(${value.join(", ")})`, link),
  ).meta({ kind: "place" });
}

/** One area, such as `area`. */
export function area(): Field<Formula<Area | null>> {
  return deferred(written("an area"), (value, link) => linkTyped<Area | null>(value, link, "area")).meta({
    kind: "area",
  });
}

/** The same field for a formula that onlookers work out too, and that may therefore roll no dice. */
export function steady<S extends z.ZodType>(field: S): z.ZodType<z.output<S>, z.input<S>> {
  return scoped({ steady: true }, field);
}
