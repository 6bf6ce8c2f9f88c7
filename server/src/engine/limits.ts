/** Bounds that keep one pack or one battle from hurting the process. All are far above real use. */
export const LIMITS = {
  /** Units in one battle, corpses included. */
  units: 5000,
  buffsPerUnit: 256,
  stacks: 1_000_000,
  /** Of a buff whose stacks each have a timer. */
  independentStacks: 1000,
  /** Triggers, `onAdd`, `onRemove` and casts inside one another. */
  cascadeDepth: 32,

  /** The work of one tick, as `COST` weighs it. */
  tickWork: 3_000_000,
  /** Hits, casts and changes to buffs and areas in one tick. */
  tickEvents: 10_000,
  /** The two above are for an encounter that starts with up to this many units, and grow in step with more. */
  tickUnits: 1000,
  /** Waypoints that one tick's searches for a way may settle. Past it, a search goes on in the next. */
  tickRouteSteps: 2000,
  /** Those that a battle keeps. A search that has settled half as many counts as finding no way. */
  routeSteps: 600_000,
  /** Ticks that may run out of either, each within 10 s of the last, before the battle is ended. */
  overruns: 5,
  /** Delayed steps waiting in one battle. */
  delays: 2000,
  /** Keys and list positions from a pack's root to its deepest value. */
  nesting: 64,
  seats: 256,
} as const;

/** Goes up whenever the same pack, seed and commands may give a different battle. Replays record it. */
export const RULES_VERSION = 2;
