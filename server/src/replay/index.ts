export type { Observations } from "./checkpoints.ts";
export { ReplayError } from "./error.ts";
export { decodeReplay, encodeReplay, MAX_REPLAY_BYTES } from "./file.ts";
export {
  type BattleResult,
  REPLAY_FORMAT,
  type Replay,
  type ReplayHeader,
  type RosterEntry,
  type UnitTotals,
} from "./format.ts";
export { CombatLog } from "./log.ts";
export { type PlayerOptions, ReplayPlayer } from "./player.ts";
export { Recorder } from "./recorder.ts";
export { Totals } from "./totals.ts";
export { type Verdict, verifyReplay } from "./verify.ts";
export { type Fork, WhatIf } from "./what-if.ts";
