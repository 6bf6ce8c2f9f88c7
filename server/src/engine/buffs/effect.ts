import type { z } from "zod";
import { condition, constant, type Formula } from "../formulas/fields.ts";
import type { Fields, Linked } from "../pack/custom-field.ts";
import type { Linker } from "../pack/linker.ts";
import { schemasWith, typedList } from "../pack/typed.ts";
import type { Ordered, OrderedList } from "../support/ordered-list.ts";
import type { Buff } from "./buff.ts";
import { watch } from "./watch.ts";

/** One effect on one buff instance. What it keeps in its closure lasts as long as the instance. */
export interface Effect {
  /** It starts to hold. This may happen again after `detach`, as `while` and `exclusive` decide. Runs no steps. */
  attach(): void;
  /** Undoes all of `attach`. */
  detach(): void;
  /** The buff was applied again. Called even while detached. */
  refresh?(): void;
  /** Its stacks, level, source, vars or time changed. Called only while attached. */
  update?(): void;
}

/** Something that lives on a buff. */
export interface EffectType<F extends Fields = Fields> {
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
  create(config: Linked<F> & { readonly order: number }, buff: Buff): Effect;
}

export function defineEffect<F extends Fields>(effect: EffectType<F>): EffectType {
  return effect as EffectType;
}

/** An effect that is nothing but an entry in a list while it holds. */
export function listed<T extends Ordered>(list: OrderedList<T>, entry: T): Effect {
  return { attach: () => list.add(entry), detach: () => list.remove(entry) };
}

export interface EffectConfig {
  readonly type: EffectType;
  create(buff: Buff): Effect;
}

/** The fields that every effect has. */
export const effectFields = {
  while: condition().optional().describe("The effect holds only while this does."),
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
  const config = { ...parsed, order };
  if (!holds || "while" in type.fields) return { type, create: (buff) => type.create(config, buff) };
  return { type, create: (buff) => onlyWhile(holds, type.create(config, buff), buff) };
}

function onlyWhile(holds: Formula<boolean>, effect: Effect, buff: Buff): Effect {
  let attached = false;
  const set = (wanted: boolean): void => {
    if (wanted === attached) return;
    attached = wanted;
    if (wanted) effect.attach();
    else effect.detach();
  };
  const watcher = watch(buff, [holds], () => set(holds(buff.context)));
  return {
    attach: watcher.attach,
    detach() {
      watcher.detach();
      set(false);
    },
    refresh: () => effect.refresh?.(),
    update() {
      watcher.update();
      if (attached) effect.update?.();
    },
  };
}
