/** Bounds that keep one pack or one battle from hurting the process. All are far above real use. */
export const LIMITS = {
  /** Units in one battle, corpses included. */
  units: 500,
  buffsPerUnit: 256,
  stacks: 1_000_000,
  /** Of a buff whose stacks each have a timer. */
  independentStacks: 1000,
  /** Triggers, `onAdd`, `onRemove` and casts inside one another. */
  cascadeDepth: 32,
  /** The same, counted over everything that one cause sets off. */
  cascadeFirings: 10_000,
  /** Steps run by one cause, which bounds searches inside searches. */
  cascadeSteps: 200_000,
  /** Delayed steps waiting in one battle. */
  delays: 2000,
  /** Keys and list positions from a pack's root to its deepest value. */
  nesting: 64,
  seats: 64,
} as const;

/** Goes up whenever the same pack, seed and commands may give a different battle. Replays record it. */
export const RULES_VERSION = 1;
