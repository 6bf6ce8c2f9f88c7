// How to read the state: the same few lines for the SDK, the bots and the server's own checks.
import type { AreaState, BattleState, BuffState, Secrets, UnitState } from "./state.ts";

export const STEPS_PER_METRE = 100;

export const UNIT_FLAGS = { alive: 1, move: 2, attack: 4, cast: 8, compelled: 16, hidden: 32 } as const;

export type Phase = "waiting" | "running" | "ended";

/** Where a unit is at the state's tick, in metres. */
export function positionOf(unit: UnitState, tick: number): { x: number; y: number } {
  const ticks = tick - unit.movedAt;
  return { x: (unit.x + unit.dx * ticks) / STEPS_PER_METRE, y: (unit.y + unit.dy * ticks) / STEPS_PER_METRE };
}

/** A client's own secrets, if it has ever had any. */
export function secretsOf(state: BattleState): Secrets | null {
  // A client that decodes by reflection has no such map until the server first sends it.
  return (state.secrets as BattleState["secrets"] | undefined)?.values().next().value ?? null;
}

export function visibleUnits(state: BattleState, secrets = secretsOf(state)): UnitState[] {
  return [...state.units.values(), ...(secrets?.units.values() ?? [])];
}

export function visibleBuffs(state: BattleState, secrets = secretsOf(state)): BuffState[] {
  return [...state.buffs.values(), ...(secrets?.buffs.values() ?? [])];
}

export function visibleAreas(state: BattleState, secrets = secretsOf(state)): AreaState[] {
  return [...state.areas.values(), ...(secrets?.areas.values() ?? [])];
}

/** The packed events of the patch that has just been applied. */
export function visibleEvents(state: BattleState): string {
  return secretsOf(state)?.events || state.events;
}
