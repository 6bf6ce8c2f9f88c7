import { messageOf } from "../../../shared/message-of.ts";
import type { LoadedPack } from "../content/index.ts";
import {
  type Battle,
  type Command,
  type CommandResult,
  hashOf,
  RULES_VERSION,
  type Setup,
  type Snapshot,
  SNAPSHOT_VERSION,
  varsOf,
} from "../engine/index.ts";
import { type BattleResult, MAX_JOURNAL_BYTES, type ReplayHeader } from "./format.ts";
import { type JournalMark, type JournalPiece, JournalWriter } from "./journal.ts";
import { type PlayerTotals, type SavedTotals, Totals } from "./totals.ts";
import { FRAY_VERSION } from "./version.ts";
import { type SavedTurnout, Turnout } from "./turnout.ts";

/** Seconds of play between checkpoints. Each costs as much as some fifty ticks, and a resume plays those since. */
const CHECKPOINT_EVERY = 30;
/** Once the journal is full, checkpoints are all that a battle can resume from. */
const CHECKPOINT_EVERY_OUTGROWN = 1;

export interface BattleStart {
  /** Unique across nodes and restarts, such as a UUID. */
  id: string;
  loaded: LoadedPack;
  seed: number;
  setup?: Setup;
  /** Fresh, with no command applied and no tick run. */
  battle: Battle;
}

/** A battle and its recording at one moment, as plain JSON. */
export interface ResumePoint {
  snapshot: Snapshot;
  hash: string;
  totals: SavedTotals;
  turnout: SavedTurnout;
  journal: JournalMark;
}

/** A battle that has been brought to the end of its journal. */
export interface BattleSoFar {
  header: ReplayHeader;
  loaded: LoadedPack;
  battle: Battle;
  totals: Totals;
  turnout: Turnout;
  journal: JournalMark;
}

function headerOf({ id, loaded, seed, setup, battle }: BattleStart): ReplayHeader {
  return {
    id,
    encounter: battle.encounter?.id ?? null,
    seed,
    ...(setup && { setup }),
    startedAt: Date.now(),
    tickRate: loaded.pack.settings.tickRate,
    rules: RULES_VERSION,
    fray: FRAY_VERSION,
    snapshot: SNAPSHOT_VERSION,
    packHash: loaded.hash,
    plugins: loaded.plugins.map(({ name, hash }) => ({ name, hash })),
  };
}

/** Drives a battle and notes everything that a replay of it needs, or a resume. */
export class Recorder {
  readonly header: ReplayHeader;
  readonly loaded: LoadedPack;
  readonly battle: Battle;
  readonly turnout: Turnout;
  readonly #journal: JournalWriter;
  readonly totals: Totals;
  #outgrown: boolean;
  #checkpoint: ResumePoint | undefined;

  constructor(start: BattleStart | BattleSoFar) {
    const soFar = "header" in start ? start : undefined;
    this.header = soFar?.header ?? headerOf(start as BattleStart);
    this.loaded = start.loaded;
    this.battle = start.battle;
    this.totals = soFar?.totals ?? new Totals(start.battle);
    this.turnout = soFar?.turnout ?? new Turnout(start.battle);
    this.#journal = new JournalWriter(soFar?.journal);
    this.#outgrown = this.#journal.size > MAX_JOURNAL_BYTES;
  }

  /** A command is written before it is applied, so one that throws is in the replay. */
  apply(command: Command): CommandResult {
    return this.turnout.apply(this.#outgrown ? command : this.#journal.command(command));
  }

  step(): void {
    if (this.battle.outcome) return;
    this.turnout.step();
    if (!this.#outgrown) {
      this.#journal.tick(this.battle);
      this.#outgrown = this.#journal.size > MAX_JOURNAL_BYTES;
    }
    const seconds = this.#outgrown ? CHECKPOINT_EVERY_OUTGROWN : CHECKPOINT_EVERY;
    if (this.battle.tick % (seconds * this.header.tickRate) === 0) this.checkpoint();
  }

  /** Notes the battle's hash in the journal, and keeps the snapshot behind it for `takeCheckpoint`. */
  checkpoint(): void {
    const snapshot = this.battle.snapshot();
    const hash = hashOf(snapshot);
    if (!this.#outgrown) this.#journal.hash(hash);
    if (snapshot.undeclared.length > 0) return;
    this.#checkpoint = {
      snapshot,
      hash,
      totals: this.totals.save(),
      turnout: this.turnout.save(),
      journal: this.#journal.mark,
    };
  }

  get hasCheckpoint(): boolean {
    return this.#checkpoint !== undefined;
  }

  /** The latest that is safe to restore, unless it has been taken. */
  takeCheckpoint(): ResumePoint | undefined {
    const checkpoint = this.#checkpoint;
    this.#checkpoint = undefined;
    return checkpoint;
  }

  /** The part of the journal from `start` on that has not been taken yet. It stays there. */
  peekJournal(start: number): JournalPiece {
    return this.#journal.peek(start);
  }

  /** The part of the journal that has not been taken yet. */
  takeJournal(): JournalPiece {
    return this.#journal.take();
  }

  playerTotals(): PlayerTotals[] {
    return this.totals.ofPlayers();
  }

  /** Ends the battle if it has not ended. Pass what it threw, if it did. Never throws. */
  finish(error?: unknown): BattleResult {
    const { battle } = this;
    const result = (ending: Omit<BattleResult, "ticks" | "totals">): BattleResult => ({
      ...ending,
      ticks: battle.tick,
      totals: this.totals.read(),
      ...(this.#outgrown && { outgrown: true }),
      ...(battle.encounter &&
        battle.encounter.vars.size + battle.encounter.teamVars.size > 0 &&
        varsOf(battle, { secret: true })),
    });
    try {
      if (error !== undefined) throw error;
      if (!battle.outcome) this.apply({ type: "end" });
      const { reason, winner } = battle.outcome!;
      return result({ reason, winner, hash: battle.hash(), rewards: battle.rewards() });
    } catch (thrown) {
      return result({ reason: "error", winner: null, hash: null, error: messageOf(thrown), rewards: [] });
    }
  }
}
