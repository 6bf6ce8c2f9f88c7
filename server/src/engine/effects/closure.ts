// Effects made by `create`. It is the shortest way to write one, but a snapshot cannot see into its closure.
import type { Ordered, OrderedList } from "../support/ordered-list.ts";
import type { Hooks } from "./hooks.ts";

/** One effect on one buff instance, as `create` gives it. */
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

/** An effect that is nothing but an entry in a list while it holds. */
export function listed<T extends Ordered>(list: OrderedList<T>, entry: T): Effect {
  return { attach: () => list.add(entry), detach: () => list.remove(entry) };
}

export const CLOSURE_HOOKS: Hooks = {
  attach: ({ closure }) => closure!.attach(),
  detach: ({ closure }) => closure!.detach(),
  refresh: ({ closure }) => closure!.refresh?.(),
  update: ({ closure }) => closure!.update?.(),
};
