import { runLine } from "../console/index.ts";
import type { LoadedPack } from "../content/index.ts";
import { messageOf } from "../content/problems.ts";
import { Battle, type Command, type CommandResult } from "../engine/index.ts";
import { type Checkpoint, Checkpoints, type Observations } from "./checkpoints.ts";
import type { Replay } from "./format.ts";
import { JournalReader, type JournalRecord } from "./journal.ts";

export interface PlaybackOptions {
  explain?: boolean;
  /** Called for each battle that is played from its start, before its first command: attach observers here. */
  onBattle?(battle: Battle): void;
  /** Called just before each command is applied, and with its result just after. */
  onCommand?(command: Command, result?: CommandResult): void;
  /** Without it, `onBattle` and `onCommand` must hear all of a battle, so no seek starts from a snapshot. */
  observations?: Observations;
}

/** Its place is the number of the journal's records that had been played. */
export type JournalCheckpoint = Checkpoint<number>;

/** Drives a battle from a replay's journal, and seeks in it from the snapshots that it takes on the way. */
export abstract class Playback {
  readonly loaded: LoadedPack;
  /** What the battle threw, which ends the playing. */
  error: string | null = null;
  protected readonly replay: Replay;
  protected readonly options: PlaybackOptions;
  protected readonly checkpoints: Checkpoints<number> | null;
  protected journal: JournalReader;
  protected records = 0;
  #battle!: Battle;
  #tick = 0;
  #done = false;

  constructor(replay: Replay, loaded: LoadedPack, options: PlaybackOptions) {
    const { onBattle, onCommand, observations } = options;
    this.replay = replay;
    this.loaded = loaded;
    this.options = options;
    this.journal = new JournalReader(replay.journal);
    this.checkpoints = observations || !(onBattle || onCommand) ? new Checkpoints(observations) : null;
  }

  /** As it was after `tick`, and after the commands that followed that tick. */
  get battle(): Battle {
    return this.#battle;
  }

  get tick(): number {
    return this.#tick;
  }

  get done(): boolean {
    return this.#done;
  }

  step(): void {
    if (this.#done) return;
    this.#done = this.play(true);
    if (!this.#done) this.checkpoints?.offer(this.#battle, this.records);
  }

  /** Moves towards a tick by at most `maxSteps`, and says whether it is there. `battle` may be another afterwards. */
  seek(tick: number, maxSteps = Infinity): boolean {
    const goal = Math.max(this.first, Math.floor(tick));
    const checkpoint = this.checkpoints?.before(goal);
    if (checkpoint && (goal < this.#tick || checkpoint.tick > this.#tick)) this.resume(checkpoint);
    else if (goal < this.#tick) this.rewind();
    for (let steps = 0; steps < maxSteps && this.#tick < goal && !this.#done; steps++) this.step();
    return this.#tick === goal || this.#done;
  }

  /** The earliest tick that it can show. */
  abstract get first(): number;

  /** Goes back to `first`. */
  protected abstract rewind(): void;

  /** Plays a tick, unless it is at the start, and the commands after it. True if no more can follow. */
  protected abstract play(withTick: boolean): boolean;

  /** Hears of each tick and hash in the journal, once the battle has come to it. */
  protected abstract check(record: Exclude<JournalRecord, { kind: "command" }>): void;

  /** Plays from tick 0. If that battle cannot be made, or `refusal` says why not, it stands at an empty one and gives false. */
  protected start(refusal: string | null = null): boolean {
    const { pack } = this.loaded;
    const { seed, encounter, setup } = this.replay.header;
    const { explain, onBattle } = this.options;
    let battle: Battle | undefined;
    try {
      if (refusal === null)
        battle = new Battle(pack, {
          seed,
          encounter: encounter ?? undefined,
          setup,
          explain,
          console: runLine,
        });
    } catch (error) {
      refusal = messageOf(error);
    }
    this.#put(battle ?? new Battle(pack, { seed }), 0);
    this.error = refusal;
    this.#done = refusal !== null;
    onBattle?.(this.#battle);
    this.#done ||= this.play(false);
    return refusal === null;
  }

  protected resume(checkpoint: JournalCheckpoint, changedPack = false): void {
    this.#put(
      checkpoint.restore(this.loaded.pack, { explain: this.options.explain, changedPack }),
      checkpoint.place,
    );
  }

  protected runTick(): void {
    this.#tick++;
    this.#battle.step();
  }

  protected playRecord(): void {
    const record = this.journal.next();
    this.records++;
    if (record.kind === "command") {
      this.options.onCommand?.(record.command);
      const result = this.#battle.apply(record.command);
      this.options.onCommand?.(record.command, result);
      return;
    }
    if (record.kind === "tick") this.runTick();
    this.check(record);
  }

  protected playToNextTick(): void {
    while (!this.journal.done && !this.journal.atTick) this.playRecord();
  }

  #put(battle: Battle, records: number): void {
    if (records < this.records) [this.journal, this.records] = [new JournalReader(this.replay.journal), 0];
    for (; this.records < records; this.records++) this.journal.next();
    this.#battle = battle;
    this.#tick = battle.tick;
    this.#done = false;
    this.error = null;
  }
}
