import type { Context } from "../context.ts";
import type { Fields, Linked } from "../pack/custom-field.ts";
import type { Linker } from "../pack/linker.ts";
import type { Unit } from "../units/unit.ts";

/** A compiled list of steps. */
export type Steps = (ctx: Context) => void;

interface StepBase<F extends Fields> {
  readonly type: string;
  readonly description: string;
  /** Its own fields. `to`, `as`, `if` and `chance` are added. */
  readonly fields: F;
  /** A skill that does nothing else is refused as `badTarget` when its `to` finds nobody. */
  readonly needsSomeone?: boolean;
  /** It makes sense on an encounter's script too, which has no body. */
  readonly bodiless?: boolean;
  /** A field of its own that may hold a search, beside which `target` is ambiguous as it is beside `to`. */
  readonly searchesIn?: string;
  /** Reports mistakes that the fields alone do not show. `config.to` is set only where `to` was written. */
  check?(config: Linked<F> & { to?: unknown }, link: Linker): void;
}

/** A step that runs once for each unit in `to`, and not at all for nobody. */
interface TargetedStep<F extends Fields> extends StepBase<F> {
  readonly untargeted?: false;
  run(config: Linked<F>, ctx: Context, to: Unit): void;
}

/** A step that can do without a unit, so it does not make its skill need a target. */
interface UntargetedStep<F extends Fields> extends StepBase<F> {
  /** A function decides for each use. */
  readonly untargeted: true | ((config: Linked<F>) => boolean);
  /** With no `to` written it runs once, and `to` is the default one, if there is any. */
  run(config: Linked<F>, ctx: Context, to: Unit | null): void;
}

/** Something that happens once. */
export type StepType<F extends Fields = Fields> = TargetedStep<F> | UntargetedStep<F>;

export function defineStep<F extends Fields>(step: TargetedStep<F>): StepType;
export function defineStep<F extends Fields>(step: UntargetedStep<F>): StepType;
export function defineStep<F extends Fields>(step: StepType<F>): StepType {
  return step as StepType;
}
