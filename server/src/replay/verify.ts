import { isDeepStrictEqual } from "node:util";
import type { LoadedPlugin } from "../content/index.ts";
import type { Replay, UnitTotals } from "./format.ts";
import { type Obstacle, releaseFor } from "./obstacle.ts";
import { type PlayerOptions, ReplayPlayer } from "./player.ts";
import { Totals } from "./totals.ts";

export interface Verdict {
  /** Only `match` is verified. `partial`: all that was recorded matches, but the recording stops before the battle's end. */
  status: "match" | "partial" | "mismatch" | Obstacle["status"];
  message: string;
  /** The first tick that differs. */
  tick: number | null;
  /** The hash of the last state played. */
  hash: string | null;
  /** Those worked out again, or the stored ones when the replay cannot be played in full. */
  totals: UnitTotals[];
  /** The version of Fray that plays it all, if it is known. */
  fray: string | null;
  /** The parts of its pack that this Fray refuses, and played without. */
  leftOut: string[];
}

/** How far a replay of other rules or plug-ins has matched so far, and what would play all of it. */
export function progressUnder(
  { message }: Obstacle,
  { mismatch, done, error, length }: ReplayPlayer,
): string {
  const thrown = error === null ? "" : ` (${error})`;
  if (mismatch === 0) return `None of it plays here${thrown}. ${message}`;
  if (mismatch !== null) return `It stops matching at tick ${mismatch} of ${length}${thrown}. ${message}`;
  return done ? `The fingerprints of all ${length} ticks match. ${message}` : message;
}

/** Plays a replay to its end, or to the first tick that differs. */
export function verifyReplay(
  replay: Replay,
  plugins: readonly LoadedPlugin[],
  options: PlayerOptions = {},
): Verdict {
  const { result } = replay;
  let counting!: Totals;
  const player = new ReplayPlayer(replay, plugins, {
    ...options,
    onBattle(battle) {
      counting = new Totals(battle);
      options.onBattle?.(battle);
    },
  });
  while (!player.done && player.mismatch === null) player.step();

  const totals = counting.read();
  const { tick, error, obstacle, leftOut } = player;
  const hash = error === null ? player.battle.hash() : null;
  const played = { tick: null, hash, totals, fray: releaseFor(replay.header), leftOut };
  if (obstacle) {
    const message = progressUnder(obstacle, player);
    return { ...played, ...obstacle, message, tick: player.mismatch, totals: result?.totals ?? totals };
  }
  const differs = (message: string): Verdict => ({
    ...played,
    status: "mismatch",
    tick,
    message,
    totals: result?.totals ?? totals,
  });
  if (player.mismatch !== null) {
    return differs(`tick ${tick} is the first that differs${error === null ? "" : `; it threw: ${error}`}`);
  }
  if (!result || result.outgrown) {
    const why = result
      ? "the journal reached its limit there"
      : "the battle is still running, or its node stopped";
    return {
      ...played,
      status: "partial",
      message: `it matches up to tick ${tick}; ${why}`,
      totals: result?.totals ?? totals,
    };
  }
  if (result.reason === "error") {
    const again = error === result.error ? "is thrown again" : "does not come again";
    return {
      ...played,
      status: "match",
      message: `all ${tick} ticks match, and the error that ended the battle ${again}`,
    };
  }
  if (!isDeepStrictEqual(totals, result.totals))
    return differs("the stored totals are not those of this battle");
  return { ...played, status: "match", message: `all ${tick} ticks match` };
}
