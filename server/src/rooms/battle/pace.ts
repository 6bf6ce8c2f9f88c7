import type { Battle } from "../../engine/index.ts";
import type { RoomNode } from "../node.ts";
import { scheduler } from "../scheduler.ts";
import { Stopwatch } from "./stopwatch.ts";
import { ThreadShare } from "./thread-share.ts";
import { MOST_ORDINARY, weightOf } from "./weight.ts";

/** A room's tick, in its parts. None of these may throw. */
interface Ticking {
  /** Takes in what clients have sent. */
  read(): void;
  advance(): void;
  /** Makes the patch. */
  prepare(): void;
  publish(): void;
  /** Ends the battle as a runaway. */
  stop(cause: string): void;
}

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/**
 * Ticks a battle until the returned function is called. One that takes more than its share of the thread misses
 * ticks, and if that goes on it is stopped. None ticks while the node may have lost it to another.
 */
export function pace(battle: Battle, { dear, host }: RoomNode, room: Ticking): () => void {
  const { tickRate } = battle.pack.settings;
  const tickMs = 1000 / tickRate;
  const weight = weightOf(battle.encounter!);
  const share = new ThreadShare(dear, tickMs, weight);
  let stopwatch: Stopwatch | undefined;
  let ran = false;
  let tookMs = 0;
  let lateMs = 0;
  /** A large battle's ticks are long enough to span other processes' turns, which are not its doing. */
  const large = weight > MOST_ORDINARY;
  /** The CPU that this tick has used, if that is `counted`. Other rooms run between its parts. */
  let usedMs = 0;
  let counted = false;
  const timed =
    (run: () => void, watched = true) =>
    (_late: number, now: number): void => {
      if (!ran) return;
      if (counted) usedMs -= cpuMs();
      if (stopwatch && watched) stopwatch.time(run);
      else run();
      if (counted) usedMs += cpuMs();
      tookMs += performance.now() - now;
    };
  const [read, advance, publish] = [timed(room.read), timed(room.advance), timed(room.publish, false)];
  const unschedule = scheduler.add(
    tickRate,
    (late, now) => {
      if (battle.outcome) share.close();
      ran = host.keeper.lease.sure && share.admit();
      if (!ran) return;
      counted = large || share.slowed;
      if (share.spent)
        room.stop(`${stopwatch?.slowest ?? "the battle"} took more than its share of the server's time`);
      stopwatch = share.slowed ? (stopwatch ?? new Stopwatch(battle)) : undefined;
      tookMs = usedMs = 0;
      read(late, now);
    },
    // A whole lane reads in a moment. It is the step that waits for the other rooms.
    (late, now) => advance((lateMs = late), now),
    timed(room.prepare),
    (late, now) => {
      if (!ran) return;
      publish(late, now);
      const ownMs = counted ? Math.min(tookMs, usedMs) : tookMs;
      share.charge(large ? ownMs : tookMs, ownMs);
      host.metrics.ticked(tookMs, lateMs, tickMs, weight);
    },
  );
  return () => {
    unschedule();
    share.close();
  };
}
