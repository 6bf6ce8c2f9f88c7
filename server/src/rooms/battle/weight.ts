import type { EncounterConfig } from "../../engine/index.ts";

/** A battle that weighs more than this is a large one. */
export const MOST_ORDINARY = 16;

/** Measured on the raid and the siege: each of these costs about as much as a whole ordinary battle. */
const SEATS = 8;
const SPAWNS = 50;

/** How many ordinary battles one of this encounter counts as, on a node and on its thread. */
export function weightOf({ weight, seats, spawns }: EncounterConfig): number {
  return weight ?? Math.max(1, Math.floor(seats.length / SEATS + spawns.length / SPAWNS));
}
