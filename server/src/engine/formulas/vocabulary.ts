import type { Expression, ValueType } from "../../../../shared/formula/index.ts";
import type { Area } from "../areas/area.ts";
import type { Context, Point } from "../context.ts";
import type { Linker } from "../pack/linker.ts";
import type { Sections } from "../pack/pack.ts";
import type { WordKind } from "../pack/words.ts";
import type { Unit } from "../units/unit.ts";

interface Word {
  readonly name: string;
  readonly description: string;
  /**
   * Promises that its value changes only when a unit's hp, mana, stats, buffs or control do, or with the buff
   * being asked about. What depends on an untracked word is checked again every tick.
   */
  readonly tracked?: boolean;
  /** The kind of text that it gives, so that a comparison with any other gets a warning. */
  readonly gives?: WordKind;
}

/** A name on its own, such as `stacks`. */
export interface FormulaVariable extends Word {
  readonly type: ValueType;
  /** It exists only where a scope adds it, not everywhere. */
  readonly local?: boolean;
  read(ctx: Context): unknown;
  /** Compiles `NAME.member`, for a variable with members of its own. Throws a FormulaError for a wrong one. */
  member?(name: string, link: Linker): Expression<Context>;
}

/** Something of a unit's, such as `.hp`. On nobody it is false, empty or not a number. */
export interface FormulaProperty extends Word {
  readonly type: ValueType;
  read(unit: Unit, ctx: Context): unknown;
}

/** An argument, to be evaluated when needed. */
export interface Argument<T> {
  (ctx: Context): T;
  /** Set when it is known at load. */
  readonly constant?: T;
}

export interface ParameterTypes extends Sections {
  number: number;
  boolean: boolean;
  string: string;
  unit: Unit | null;
  event: Context["event"];
  /** A unit or an area is taken as its place. */
  place: Point | null;
  area: Area | null;
  any: unknown;
}

/** A value type, or a section such as `buffs` for a quoted id. With `?` after it, it may be left out. */
type Parameter = keyof ParameterTypes | `${keyof ParameterTypes}?`;

type ArgumentFor<P> = P extends `${infer Name extends keyof ParameterTypes}?`
  ? Argument<ParameterTypes[Name]> | undefined
  : P extends keyof ParameterTypes
    ? Argument<ParameterTypes[P]>
    : never;

export interface FormulaFunction<P extends readonly Parameter[] = readonly Parameter[]> extends Word {
  readonly parameters: P;
  readonly returns: ValueType;
  /** It draws a random number, so it may not stand in a formula that onlookers work out. */
  readonly rolls?: boolean;
  /** A local variable that exists in its arguments, and that it sets. */
  readonly binds?: string;
  /** May throw a FormulaError. */
  compile(args: { [I in keyof P]: ArgumentFor<P[I]> }, link: Linker): (ctx: Context) => unknown;
}

export function defineVariable(variable: FormulaVariable): FormulaVariable {
  return variable;
}

export function defineProperty(property: FormulaProperty): FormulaProperty {
  return property;
}

export function defineFunction<const P extends readonly Parameter[]>(
  definition: FormulaFunction<P>,
): FormulaFunction {
  return definition as FormulaFunction;
}
