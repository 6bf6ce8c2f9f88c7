import { FormulaError } from "./error.ts";

/** `number`, `boolean`, `string`, or a type of the language's own, such as `unit`. */
export type ValueType = string;

/** A checked part of a formula, as a closure over the context `C`. */
export interface Expression<C> {
  readonly type: ValueType;
  readonly run: (ctx: C) => unknown;
  /** Set when the value is known at load. */
  readonly constant?: number | boolean | string;
  /** Set on a plain variable. */
  readonly variable?: string;
  /** Told of each constant that it is compared with, to catch one that it can never be. */
  readonly comparedWith?: (value: unknown) => void;
}

/** The names that formulas may use. Each method throws a FormulaError for a name it does not have. */
export interface Language<C> {
  readonly tickRate: number;
  variable(name: string): Expression<C>;
  member(object: Expression<C>, name: string): Expression<C>;
  call(name: string, args: Expression<C>[]): Expression<C>;
  /** Compiles a call's arguments, for a language in which a function gives them names of its own. */
  inside?(name: string, compile: () => Expression<C>[]): Expression<C>[];
  /** The same value as another type, if it can stand for one. */
  convert?(value: Expression<C>, type: ValueType): Expression<C> | undefined;
}

export function constant<C>(value: number | boolean | string): Expression<C> {
  return { type: typeof value, run: () => value, constant: value };
}

export function describeType(type: ValueType): string {
  if (type === "boolean") return "a condition";
  if (type === "string") return "text";
  return /^[aeio]/.test(type) ? `an ${type}` : `a ${type}`;
}

/** A condition counts as 1 or 0. */
export function asNumber<C>({ type, run }: Expression<C>): (ctx: C) => number {
  if (type === "number") return run as (ctx: C) => number;
  if (type === "boolean") return (ctx) => (run(ctx) ? 1 : 0);
  throw new FormulaError(`expected a number, got ${describeType(type)}`);
}

/** A number holds unless it is 0, a unit, a place or an area unless there is none, and text that is read unless it is empty. */
export function asCondition<C>({ type, run, constant: known }: Expression<C>): (ctx: C) => boolean {
  if (type === "boolean") return run as (ctx: C) => boolean;
  if (["number", "unit", "place", "area"].includes(type) || (type === "string" && known === undefined))
    return (ctx) => Boolean(run(ctx));
  throw new FormulaError(`expected a condition, got ${describeType(type)}`);
}
