/** What the gate answers, in the order in which it checks. */
export const GATE_CODES = [
  "ok",
  "dead",
  "cannotAct",
  "taunted",
  "cooldown",
  "noMana",
  "noResource",
  "unmet",
  "badTarget",
  "outOfRange",
] as const;

/** Every answer that a battle gives to a command. */
export const RESULT_CODES = [
  ...GATE_CODES,
  "immune",
  "atMax",
  "weaker",
  "absent",
  "limit",
  "unknown",
  "tooFast",
  "noSeat",
  "full",
  "ended",
] as const;
export type ResultCode = (typeof RESULT_CODES)[number];

export const REMOVAL_REASONS = [
  "expired",
  "dispelled",
  "removed",
  "depleted",
  "death",
  "sourceGone",
  "outOfRange",
  "despawned",
  "battleEnd",
] as const;
export type RemovalReason = (typeof REMOVAL_REASONS)[number];

export type BuffChange = "added" | "refreshed" | "restacked" | "removed";

/** The kinds of act that control effects block and that skills and clips need. */
export const ACTS = ["move", "attack", "cast"] as const;
export type Act = (typeof ACTS)[number];

export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };
