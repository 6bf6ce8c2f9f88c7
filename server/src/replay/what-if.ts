import type { LoadedPack } from "../content/index.ts";
import { messageOf } from "../content/problems.ts";
import { type Pack, SnapshotError } from "../engine/index.ts";
import { ReplayError } from "./error.ts";
import type { Replay } from "./format.ts";
import { fingerprint, type JournalRecord } from "./journal.ts";
import { type JournalCheckpoint, Playback, type PlaybackOptions } from "./playback.ts";

/** How long a what-if may outlast the record. */
const OVERTIME_MINUTES = 30;

/** A moment of a replay, from which it can be played on with other packs. */
export interface Fork {
  readonly replay: Replay;
  /** The pack that it was played on up to here. */
  readonly pack: Pack;
  readonly tick: number;
  /** Where another pack takes over; null for the battle's start. It is earlier than `tick` if anything is `undeclared`. */
  readonly checkpoint: JournalCheckpoint | null;
  /** What a snapshot at `tick` could not have seen into. */
  readonly undeclared: readonly string[];
}

/** Why recorded commands would mean something else on `pack`, if they would. */
function misreading({ settings: then }: Pack, { settings: now }: Pack): string | null {
  if (then.tickRate !== now.tickRate)
    return `settings.tickRate is ${now.tickRate}, and the replay's is ${then.tickRate}`;
  if (then.buttons.some((button, bit) => now.buttons[bit] !== button))
    return `settings.buttons must begin with the replay's: ${then.buttons.join(", ")}`;
  return null;
}

/**
 * A replay played on from a fork with another pack. Its players give the commands that they gave, whatever now
 * comes of them; where the record ends, trees take their seats.
 */
export class WhatIf extends Playback {
  readonly fork: Fork;
  /** The first tick whose fingerprint is not the record's. */
  differsAt: number | null = null;
  #furthest = 0;
  #ended = false;

  /** Stands at `first`. Throws a `ReplayError`, which names the place, if the pack does not fit the fork. */
  constructor(fork: Fork, loaded: LoadedPack, options: PlaybackOptions = {}) {
    super(fork.replay, loaded, options);
    this.fork = fork;
    const refusal = misreading(fork.pack, loaded.pack);
    if (refusal) throw new ReplayError(refusal);
    try {
      this.rewind();
    } catch (cause) {
      throw cause instanceof SnapshotError ? new ReplayError(cause.message, { cause }) : cause;
    }
    if (this.error !== null) throw new ReplayError(this.error);
  }

  get first(): number {
    return this.fork.checkpoint?.tick ?? 0;
  }

  /** Its last tick, once it has been played to the end; until then, the record's or the furthest that it has reached. */
  get length(): number {
    return this.#ended ? this.#furthest : Math.max(this.#furthest, this.replay.ticks);
  }

  protected rewind(): void {
    if (this.fork.checkpoint) this.resume(this.fork.checkpoint, true);
    else this.start();
  }

  protected play(withTick: boolean): boolean {
    const { battle, journal, replay } = this;
    try {
      if (withTick && !journal.done) this.playRecord();
      else if (withTick) {
        for (const { player, present } of battle.seats) {
          if (present) battle.apply({ type: "leaveSeat", player: player! });
        }
        this.runTick();
      }
      this.playToNextTick();
    } catch (error) {
      this.error = messageOf(error);
    }
    const last = replay.ticks + OVERTIME_MINUTES * 60 * replay.header.tickRate;
    const done = this.error !== null || battle.outcome !== null || this.tick >= last;
    this.#furthest = Math.max(this.#furthest, this.tick);
    this.#ended ||= done;
    return done;
  }

  protected check(record: JournalRecord): void {
    if (record.kind === "tick" && record.fingerprint !== fingerprint(this.battle))
      this.differsAt ??= this.tick;
  }
}
