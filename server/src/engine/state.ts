import type { Battle } from "./battle.ts";
import { Change } from "./observer.ts";
import { digestOf } from "./snapshot/save.ts";
import type { Unit } from "./units/unit.ts";

/**
 * Gives a mechanic state of its own in each battle, made by `init` on first use. It is saved and hashed, so it must be
 * data: JSON, maps and sets, in which units, buffs, areas, contexts and the pack's configs and steps may stand.
 */
export function defineState<T extends object>(
  name: string,
  init: (battle: Battle) => T,
): (battle: Battle) => T {
  return (battle) => {
    let state = battle.states.get(name);
    if (!state) {
      const value = init(battle);
      battle.states.set(name, (state = { value, fresh: digestOf(battle, value) }));
    }
    return state.value as T;
  };
}

export interface Slot<T> {
  get(unit: Unit): T;
  /** Formulas that read the unit look again, so a property that reads the slot may be `tracked`. */
  set(unit: Unit, value: T): void;
}

/** Gives a mechanic a value of its own on each unit: data, as for `defineState`. A reset returns it to `first`. */
export function defineSlot<T>(name: string, first: T): Slot<T> {
  return {
    get: ({ slots }) => (slots?.has(name) ? (slots.get(name) as T) : first),
    set(unit, value) {
      (unit.slots ??= new Map()).set(name, value);
      unit.changed(Change.stats);
    },
  };
}
