import { asCondition, asNumber, describeType, type Expression } from "./expression.ts";
import { FormulaError } from "./error.ts";
import { power } from "./power.ts";

/** Numbers this close are equal, so that `0.1 + 0.2 == 30%`. */
const TOLERANCE = 1e-6;

type Run<C, T> = (ctx: C) => T;
type Operator = <C>(left: Expression<C>, right: Expression<C>) => Expression<C>;

type Known = number | undefined;

/** `make` also gets the value of each side that is known at load, which spares it a call. */
function numeric(
  type: string,
  make: <C>(a: Run<C, number>, b: Run<C, number>, x: Known, y: Known) => Run<C, unknown>,
): Operator {
  const known = <C>({ constant }: Expression<C>): Known =>
    typeof constant === "number" ? constant : undefined;
  return (left, right) => ({ type, run: make(asNumber(left), asNumber(right), known(left), known(right)) });
}

function logical(make: <C>(a: Run<C, boolean>, b: Run<C, boolean>) => Run<C, boolean>): Operator {
  return (left, right) => ({ type: "boolean", run: make(asCondition(left), asCondition(right)) });
}

function equality<C>(left: Expression<C>, right: Expression<C>): Run<C, boolean> {
  if (left.type === "number" || right.type === "number") {
    const a = asNumber(left);
    const b = asNumber(right);
    return (ctx) => {
      const x = a(ctx);
      const y = b(ctx);
      return x === y || Math.abs(x - y) <= TOLERANCE;
    };
  }
  if (left.type !== right.type) {
    throw new FormulaError(`cannot compare ${describeType(left.type)} with ${describeType(right.type)}`);
  }
  left.comparedWith?.(right.constant);
  right.comparedWith?.(left.constant);
  const a = left.run;
  const b = right.run;
  return (ctx) => a(ctx) === b(ctx);
}

export const BINARY_OPERATORS: ReadonlyMap<string, Operator> = new Map<string, Operator>([
  ["+", numeric("number", (a, b, x, y) => (ctx) => (x ?? a(ctx)) + (y ?? b(ctx)))],
  ["-", numeric("number", (a, b, x, y) => (ctx) => (x ?? a(ctx)) - (y ?? b(ctx)))],
  ["*", numeric("number", (a, b, x, y) => (ctx) => (x ?? a(ctx)) * (y ?? b(ctx)))],
  ["/", numeric("number", (a, b, x, y) => (ctx) => (x ?? a(ctx)) / (y ?? b(ctx)))],
  ["%", numeric("number", (a, b, x, y) => (ctx) => (x ?? a(ctx)) % (y ?? b(ctx)))],
  ["<", numeric("boolean", (a, b, x, y) => (ctx) => (x ?? a(ctx)) < (y ?? b(ctx)) - TOLERANCE)],
  ["<=", numeric("boolean", (a, b, x, y) => (ctx) => (x ?? a(ctx)) <= (y ?? b(ctx)) + TOLERANCE)],
  [">", numeric("boolean", (a, b, x, y) => (ctx) => (x ?? a(ctx)) > (y ?? b(ctx)) + TOLERANCE)],
  [">=", numeric("boolean", (a, b, x, y) => (ctx) => (x ?? a(ctx)) >= (y ?? b(ctx)) - TOLERANCE)],
  ["&&", logical((a, b) => (ctx) => a(ctx) && b(ctx))],
  ["||", logical((a, b) => (ctx) => a(ctx) || b(ctx))],
  ["==", (left, right) => ({ type: "boolean", run: equality(left, right) })],
  [
    "!=",
    (left, right) => {
      const equal = equality(left, right);
      return { type: "boolean", run: (ctx) => !equal(ctx) };
    },
  ],
]);

/** To the nearest whole number, halves up, even when arithmetic left the half a hair short. */
export function roundHalfUp(value: number): number {
  return Math.floor(value + 0.5 + 1e-9);
}

/** The whole part, even when arithmetic left a whole number a hair short. */
export function roundDown(value: number): number {
  return Math.floor(value + 1e-9);
}

const ONE_ARGUMENT = new Map<string, (value: number) => number>([
  ["floor", roundDown],
  ["ceil", (value) => Math.ceil(value - 1e-9) + 0],
  ["round", roundHalfUp],
  ["abs", Math.abs],
  ["sqrt", Math.sqrt],
]);
const MANY_ARGUMENTS = new Map<string, (a: number, b: number) => number>([
  ["min", Math.min],
  ["max", Math.max],
]);

export const MATH_FUNCTIONS: readonly string[] = [
  ...ONE_ARGUMENT.keys(),
  ...MANY_ARGUMENTS.keys(),
  "pow",
  "clamp",
  "rank",
];

/** A call to one of MATH_FUNCTIONS, or undefined for any other name. */
export function mathCall<C>(name: string, args: Expression<C>[]): Expression<C> | undefined {
  const single = ONE_ARGUMENT.get(name);
  if (single) {
    if (args.length !== 1) throw new FormulaError(`${name} takes one number`);
    const argument = asNumber(args[0]!);
    return { type: "number", run: (ctx) => single(argument(ctx)) };
  }
  if (name === "pow" || name === "clamp") return fixedCall(name, args.map(asNumber));
  if (name === "rank") return rank(args);
  const pair = MANY_ARGUMENTS.get(name);
  if (!pair) return undefined;
  if (args.length < 2) throw new FormulaError(`${name} takes two or more numbers`);
  return { type: "number", run: args.map(asNumber).reduce((a, b) => (ctx) => pair(a(ctx), b(ctx))) };
}

function fixedCall<C>(name: "pow" | "clamp", [a, b, c, extra]: Run<C, number>[]): Expression<C> {
  if (name === "pow" && a && b && !c) return { type: "number", run: (ctx) => power(a(ctx), b(ctx)) };
  if (name === "clamp" && a && b && c && !extra)
    return { type: "number", run: (ctx) => Math.max(b(ctx), Math.min(c(ctx), a(ctx))) };
  throw new FormulaError(name === "pow" ? "pow takes (base, exponent)" : "clamp takes (value, least, most)");
}

/** The nth of some values, from 1. Below that it is the first, and past them the last. */
function rank<C>([which, ...values]: Expression<C>[]): Expression<C> {
  const type = values[0]?.type;
  if (!which || !type || values.some((value) => value.type !== type))
    throw new FormulaError("rank takes a number, and then values of one kind");
  const nth = asNumber(which);
  return {
    type,
    run: (ctx) => values[Math.max(1, Math.min(values.length, roundDown(nth(ctx)) || 1)) - 1]!.run(ctx),
  };
}
