import type { DataChange } from "@colyseus/schema";
import { AreaState, BuffState, SeatState, UnitState } from "../../shared/wire/index.ts";

/** The objects of one kind that a patch touched, and whether each is in the state. Null: as it was before. */
export type Touched<State> = Map<State, boolean | null>;

/** What one patch touched, so that reading it costs no more in a large battle than in a small one. */
export interface Changes {
  readonly units: Touched<UnitState>;
  readonly buffs: Touched<BuffState>;
  readonly areas: Touched<AreaState>;
  readonly seats: boolean;
}

export function changesIn(changes: readonly DataChange[]): Changes {
  const found: { -readonly [Kind in keyof Changes]: Changes[Kind] } = {
    units: new Map(),
    buffs: new Map(),
    areas: new Map(),
    seats: false,
  };
  const kindOf = (object: unknown): Touched<unknown> | undefined => {
    if (object instanceof UnitState) return found.units;
    if (object instanceof BuffState) return found.buffs;
    return object instanceof AreaState ? found.areas : undefined;
  };
  let last: unknown;
  for (const { ref, field, value, previousValue } of changes) {
    if (ref === last) continue;
    const kind = kindOf(ref);
    if (kind) {
      if (!kind.has(ref)) kind.set(ref, null);
      // An object's changes come together, and the first says enough.
      last = ref;
    } else if (ref instanceof SeatState) found.seats ||= field !== "ack" && field !== "ackTick";
    else {
      kindOf(previousValue)?.set(previousValue, false);
      kindOf(value)?.set(value, true);
    }
  }
  return found;
}
