import { isDeepStrictEqual } from "node:util";
import { type LoadedPack, type LoadedPlugin, packFromData } from "../content/index.ts";
import { messageOf } from "../content/problems.ts";
import { SNAPSHOT_VERSION } from "../engine/index.ts";
import { Checkpoint } from "./checkpoints.ts";
import { ReplayError } from "./error.ts";
import type { Replay } from "./format.ts";
import { commandsIn, fingerprint, type JournalRecord, type TimedCommand } from "./journal.ts";
import { type Obstacle, obstacleTo, pluginsFor } from "./obstacle.ts";
import { Playback, type PlaybackOptions } from "./playback.ts";
import { salvagePack } from "./salvage.ts";
import type { Fork } from "./what-if.ts";

export interface PlayerOptions extends PlaybackOptions {
  /** The replay's own pack, if the caller has linked it already. */
  loaded?: LoadedPack;
}

/** Plays a replay tick by tick, checking it as it goes. Plug-ins come from the caller, never from the replay. */
export class ReplayPlayer extends Playback {
  /** Set if the rules or the plug-ins are not those that it was played with. */
  readonly obstacle: Obstacle | null;
  /** The paths of the parts of its pack that this Fray refuses, and plays without. */
  readonly leftOut: string[];
  /**
   * The first tick whose state differs from the recorded one. Playing can go on past it, except under an
   * obstacle: what followed would be a battle that never took place.
   */
  mismatch: number | null = null;
  readonly #linked: boolean;

  constructor(replay: Replay, plugins: readonly LoadedPlugin[], options: PlayerOptions = {}) {
    const { loaded, leftOut } = options.loaded
      ? { loaded: options.loaded, leftOut: [] }
      : salvagePack(replay, pluginsFor(replay, plugins));
    super(replay, loaded ?? packFromData({}), options);
    this.obstacle = obstacleTo(replay, plugins);
    this.leftOut = leftOut;
    this.#linked = loaded !== null;
    this.rewind();
  }

  /** Every command of a replay, in order. Nothing is played, so this works whatever the pack and the rules. */
  static commands(replay: Replay): Iterable<TimedCommand> {
    return commandsIn(replay.journal);
  }

  get first(): number {
    return 0;
  }

  get length(): number {
    return this.replay.ticks;
  }

  /** The present moment, for a `WhatIf` to play on from. Throws a `ReplayError` if nothing can follow it. */
  fork(): Fork {
    const { replay, battle, tick } = this;
    if (this.error !== null || battle.outcome)
      throw new ReplayError("The battle is over here. Go back to a moment at which it was running.");
    const moment = { replay, pack: battle.pack, tick };
    // A fresh battle takes more from the other pack than a restored one: its arena, its spawns and their buffs.
    if (tick === 0) return { ...moment, checkpoint: null, undeclared: [] };
    const snapshot = battle.snapshot();
    const { undeclared } = snapshot;
    const checkpoint =
      undeclared.length === 0
        ? new Checkpoint(battle, snapshot, this.records, this.options.observations)
        : (this.checkpoints?.before(tick) ?? null);
    return { ...moment, checkpoint, undeclared };
  }

  protected rewind(): void {
    // With nothing to play, there is still the rest of the replay to show.
    if (!this.start(this.#linked ? null : "its pack does not load in this Fray")) this.mismatch = 0;
  }

  protected play(withTick: boolean): boolean {
    const { result } = this.replay;
    try {
      if (withTick) this.playRecord();
      if (this.obstacle !== null && this.tick === this.mismatch) return true;
      this.playToNextTick();
      if (!this.journal.done) return false;
      // A tick that threw left no record. Run it, to see it throw again.
      if (result?.reason === "error" && !result.outgrown && result.ticks > this.tick) this.battle.step();
    } catch (error) {
      this.error = messageOf(error);
    }
    this.#expect(this.#endsAsRecorded());
    return true;
  }

  protected check(record: Exclude<JournalRecord, { kind: "command" }>): void {
    const { battle } = this;
    if (record.kind === "tick")
      this.#expect(fingerprint(battle) === record.fingerprint && battle.tick === this.tick);
    else this.#expect(this.#hashIs(record.hash));
  }

  /** Other rules hash other things, and roll other loot. The fingerprint is part of the format, and never changes. */
  get #hashesCompare(): boolean {
    return this.obstacle?.status !== "otherRules";
  }

  /** A hash that was taken under another format of snapshot says nothing. */
  #hashIs(hash: string | null): boolean {
    const compares = this.#hashesCompare && this.replay.header.snapshot === SNAPSHOT_VERSION;
    return !compares || this.battle.hash() === hash;
  }

  #endsAsRecorded(): boolean {
    const { result } = this.replay;
    const battle = this.battle;
    if (result?.reason === "error" && !result.outgrown) {
      return this.journal.done && battle.tick === result.ticks && result.rewards.length === 0;
    }
    if (this.error !== null) return false;
    if (!result || result.outgrown) return true;
    const { reason, winner } = battle.outcome ?? {};
    if (!isDeepStrictEqual([battle.tick, reason, winner], [result.ticks, result.reason, result.winner]))
      return false;
    return (
      !this.#hashesCompare ||
      (this.#hashIs(result.hash) && isDeepStrictEqual(battle.rewards(), result.rewards))
    );
  }

  #expect(same: boolean): void {
    if (!same) this.mismatch ??= this.tick;
  }
}
