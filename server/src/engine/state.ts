import type { Battle } from "./battle.ts";

/**
 * Gives a plug-in state of its own in each battle, made by `init` on first use. It counts towards the battle's
 * hash, so it must be plain JSON, in which units may stand.
 */
export function defineState<T extends object>(
  name: string,
  init: (battle: Battle) => T,
): (battle: Battle) => T {
  return (battle) => {
    let state = battle.states.get(name);
    if (!state) battle.states.set(name, (state = init(battle)));
    return state as T;
  };
}
