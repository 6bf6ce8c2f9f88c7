import { isDeepStrictEqual } from "node:util";
import { runLine } from "../console/index.ts";
import { type LoadedPack, type LoadedPlugin, packFromData } from "../content/index.ts";
import { messageOf } from "../content/problems.ts";
import { Battle, type Command, type CommandResult } from "../engine/index.ts";
import type { Replay } from "./format.ts";
import { commandsIn, fingerprint, JournalReader, type TimedCommand } from "./journal.ts";
import { type Obstacle, obstacleTo, pluginsFor } from "./obstacle.ts";
import { salvagePack } from "./salvage.ts";

export interface PlayerOptions {
  explain?: boolean;
  /** The replay's own pack, if the caller has linked it already. */
  loaded?: LoadedPack;
  /** Called for each fresh battle, before its first command: attach observers here. */
  onBattle?(battle: Battle): void;
  /** Called just before each command is applied, and with its result just after. */
  onCommand?(command: Command, result?: CommandResult): void;
}

/** Plays a replay tick by tick, checking it as it goes. Plug-ins come from the caller, never from the replay. */
export class ReplayPlayer {
  readonly loaded: LoadedPack;
  /** Set if the rules or the plug-ins are not those that it was played with. */
  readonly obstacle: Obstacle | null;
  /** The paths of the parts of its pack that this Fray refuses, and plays without. */
  readonly leftOut: string[];
  /**
   * The first tick whose state differs from the recorded one. Playing can go on past it, except under an
   * obstacle: what followed would be a battle that never took place.
   */
  mismatch: number | null = null;
  /** What the battle threw, which ends the playing. */
  error: string | null = null;
  readonly #replay: Replay;
  readonly #options: PlayerOptions;
  readonly #linked: boolean;
  #battle!: Battle;
  #journal!: JournalReader;
  #tick = 0;
  #done = false;

  constructor(replay: Replay, plugins: readonly LoadedPlugin[], options: PlayerOptions = {}) {
    const { loaded, leftOut } = options.loaded
      ? { loaded: options.loaded, leftOut: [] }
      : salvagePack(replay, pluginsFor(replay, plugins));
    this.obstacle = obstacleTo(replay, plugins);
    this.leftOut = leftOut;
    this.loaded = loaded ?? packFromData({});
    this.#linked = loaded !== null;
    this.#replay = replay;
    this.#options = options;
    this.#restart();
  }

  /** Every command of a replay, in order. Nothing is played, so this works whatever the pack and the rules. */
  static commands(replay: Replay): Iterable<TimedCommand> {
    return commandsIn(replay.journal);
  }

  /** As it was after `tick`, and after the commands that followed that tick. */
  get battle(): Battle {
    return this.#battle;
  }

  get tick(): number {
    return this.#tick;
  }

  get length(): number {
    return this.#replay.ticks;
  }

  get done(): boolean {
    return this.#done;
  }

  step(): void {
    if (!this.#done) this.#play(true);
  }

  /** Moves towards a tick by at most `maxSteps`, and says whether it is there. Going back starts a fresh battle. */
  seek(tick: number, maxSteps = Infinity): boolean {
    const goal = Math.max(0, Math.floor(tick));
    if (goal < this.#tick) this.#restart();
    for (let steps = 0; steps < maxSteps && this.#tick < goal && !this.#done; steps++) this.step();
    return this.#tick === goal || this.#done;
  }

  #restart(): void {
    const { seed, encounter } = this.#replay.header;
    const { explain, onBattle } = this.#options;
    this.#journal = new JournalReader(this.#replay.journal);
    this.#tick = 0;
    this.error = null;
    try {
      if (!this.#linked) throw new Error("its pack does not load in this Fray");
      this.#battle = new Battle(this.loaded.pack, {
        seed,
        encounter: encounter ?? undefined,
        explain,
        console: runLine,
      });
    } catch (error) {
      // With nothing to play, there is still the rest of the replay to show.
      this.#battle = new Battle(this.loaded.pack, { seed });
      this.error = messageOf(error);
      this.mismatch = 0;
    }
    this.#done = this.error !== null;
    onBattle?.(this.#battle);
    if (!this.#done) this.#play(false);
  }

  #play(withTick: boolean): void {
    const journal = this.#journal;
    const { result } = this.#replay;
    try {
      if (withTick) this.#playRecord();
      this.#done = this.obstacle !== null && this.#tick === this.mismatch;
      if (this.#done) return;
      while (!journal.done && !journal.atTick) this.#playRecord();
      if (!journal.done) return;
      // A tick that threw left no record. Run it, to see it throw again.
      if (result?.reason === "error" && !result.outgrown && result.ticks > this.#tick) this.#battle.step();
    } catch (error) {
      this.error = messageOf(error);
    }
    this.#done = true;
    this.#expect(this.#endsAsRecorded());
  }

  #playRecord(): void {
    const battle = this.#battle;
    const record = this.#journal.next();
    if (record.kind === "command") {
      this.#options.onCommand?.(record.command);
      const result = battle.apply(record.command);
      this.#options.onCommand?.(record.command, result);
    } else if (record.kind === "tick") {
      this.#tick++;
      battle.step();
      this.#expect(fingerprint(battle) === record.fingerprint && battle.tick === this.#tick);
    } else this.#expect(!this.#hashesCompare || battle.hash() === record.hash);
  }

  /** Other rules hash other things, and roll other loot. The fingerprint is part of the format, and never changes. */
  get #hashesCompare(): boolean {
    return this.obstacle?.status !== "otherRules";
  }

  #endsAsRecorded(): boolean {
    const { result } = this.#replay;
    const battle = this.#battle;
    if (result?.reason === "error" && !result.outgrown) {
      return this.#journal.done && battle.tick === result.ticks && result.rewards.length === 0;
    }
    if (this.error !== null) return false;
    if (!result || result.outgrown) return true;
    const { reason, winner } = battle.outcome ?? {};
    if (!isDeepStrictEqual([battle.tick, reason, winner], [result.ticks, result.reason, result.winner]))
      return false;
    return (
      !this.#hashesCompare ||
      (battle.hash() === result.hash && isDeepStrictEqual(battle.rewards(), result.rewards))
    );
  }

  #expect(same: boolean): void {
    if (!same) this.mismatch ??= this.#tick;
  }
}
