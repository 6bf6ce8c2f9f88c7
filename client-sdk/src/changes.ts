import { MapSchema, type DataChange } from "@colyseus/schema";
import { BuffState, SeatState, UnitState, type BattleState } from "../../shared/wire/index.ts";

/** What one patch touched, so that a large battle's views need not all be read afresh. */
export interface Changes {
  /** The units whose fields have changed. Null if some have come or gone. */
  readonly units: readonly UnitState[] | null;
  readonly buffs: boolean;
  readonly seats: boolean;
}

export const EVERYTHING: Changes = { units: null, buffs: true, seats: true };

export function changesIn(state: BattleState, changes: readonly DataChange[]): Changes {
  const units: UnitState[] = [];
  let [buffs, seats] = [false, false];
  for (const { ref, field } of changes) {
    if (ref instanceof UnitState) {
      if (ref !== units.at(-1)) units.push(ref);
    } else if (ref instanceof BuffState || ref === state.buffs) buffs = true;
    else if (ref instanceof SeatState) seats ||= field !== "ack" && field !== "ackTick";
    else if (ref instanceof MapSchema && ref !== state.areas) return EVERYTHING;
  }
  return { units, buffs, seats };
}
