import type { z } from "zod";
import type { Battle } from "../battle.ts";
import type { Buff } from "../buffs/buff.ts";
import { condition, constant, steady } from "../formulas/fields.ts";
import type { Fields, Linked } from "../pack/custom-field.ts";
import type { Linker } from "../pack/linker.ts";
import { schemasWith, typedList } from "../pack/typed.ts";
import { type Answerer, type Question, QUESTIONS } from "./answering.ts";
import { CLOSURE_HOOKS, type Effect } from "./closure.ts";
import type { Hooks } from "./hooks.ts";
import { type Interest, interestIn } from "./watch.ts";
import { noteSignalListener } from "./signal-names.ts";

type Ordered<F extends Fields> = Linked<F> & { readonly order: number };

interface EffectBase<F extends Fields> {
  readonly type: string;
  readonly description: string;
  /** Its own fields. `while` and `order` are added. */
  readonly fields: F;
  /** Where its handler or listener runs, unless the pack says otherwise. */
  readonly order?: number;
  /** Tags that any buff with this effect has. */
  readonly tags?: readonly string[];
  /** Reports mistakes that the fields alone do not show. */
  check?(config: Linked<F>, link: Linker): void;
  /** Runs in the last phase of every tick, with all the effects of this type that hold, oldest first. */
  afterTick?(battle: Battle, effects: readonly Answerer[]): void;
}

interface HookedEffect<F extends Fields, S> extends EffectBase<F> {
  /** What an instance starts with. It is saved, so it must be data. */
  state?(config: Ordered<F>, buff: Buff): S;
  /** Called once for each place in the pack where the effect stands. */
  hooks(config: Ordered<F>): Hooks<NoInfer<S>>;
}

interface ClosureEffect<F extends Fields> extends EffectBase<F> {
  /** Called for each instance, and again when it is restored. What its closure keeps is not saved. */
  create(config: Ordered<F>, buff: Buff): Effect;
}

/** Something that lives on a buff. */
export type EffectType<F extends Fields = Fields, S = unknown> = HookedEffect<F, S> | ClosureEffect<F>;

export function defineEffect<F extends Fields, S = undefined>(effect: EffectType<F, S>): EffectType {
  return effect as EffectType;
}

/** One effect as a pack has it. */
export interface EffectConfig {
  readonly type: EffectType;
  /** Its fields, linked. */
  readonly fields: object;
  readonly order: number;
  readonly hooks: Hooks;
  readonly questions: readonly Question[];
  readonly interest: Interest | null;
  /** Its `while`. */
  readonly guard: Interest | null;
  readonly state: ((buff: Buff) => unknown) | undefined;
  readonly create: ((buff: Buff) => Effect) | undefined;
}

/** The fields that every effect has. */
export const effectFields = {
  while: steady(condition()).optional().describe("The effect holds only while this does."),
  order: constant().optional().describe("Its place among handlers or listeners; lower runs first."),
};

export const effectSchema: (effect: { type: string; fields: Fields }) => z.ZodObject = schemasWith(
  () => effectFields,
);

export function effects(): z.ZodType<readonly EffectConfig[], unknown[]> {
  return typedList("effects", linkEffect, (linked) => linked);
}

function linkEffect(raw: unknown, link: Linker): EffectConfig | undefined {
  const type = link.typeOf("effect", link.pack.registry.effects, raw);
  const parsed = type && link.parse(effectSchema(type), raw);
  if (!type || !parsed) return undefined;
  type.check?.(parsed, link);
  const { while: holds, order = link.pack.settings.order.get(type.type)! } = parsed as Linked<
    typeof effectFields
  >;
  const fields = { ...parsed, order };
  const hooks = "hooks" in type ? type.hooks(fields) : CLOSURE_HOOKS;
  if (link.scope.script && "hooks" in type && !(hooks.listens ?? hooks.wake ?? type.afterTick))
    link.error(`an encounter has no body for a ${type.type} effect; put it on a buff in \`everySeat.buffs\``);
  link.pack.features.add(type.type);
  if (hooks.listens) link.pack.features.add(hooks.listens.event.name);
  if (hooks.listens?.event.name === "signal" && link.errors === 0)
    noteSignalListener(link.pack, type.type === "trigger" && link.raw("if"));
  const guarded = holds && !("while" in type.fields);
  return link.pack.parts.add(`${link.place}:${type.type}`, {
    type,
    fields,
    order,
    hooks,
    questions: (Object.keys(QUESTIONS) as Question[]).filter((question) => hooks[question]),
    interest: hooks.watches ? interestIn(hooks.watches.formulas, hooks.watches.check) : null,
    guard: guarded ? interestIn([holds], (effect) => effect.hold(holds(effect.buff.context))) : null,
    state: "hooks" in type && type.state ? (buff) => type.state!(fields, buff) : undefined,
    create: "hooks" in type ? undefined : (buff) => type.create(fields, buff),
  } satisfies EffectConfig);
}
