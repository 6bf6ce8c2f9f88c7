import type { LoadedPack } from "../content/index.ts";
import { messageOf } from "../content/problems.ts";
import { type Battle, type Command, type CommandResult, RULES_VERSION } from "../engine/index.ts";
import { type BattleResult, MAX_JOURNAL_BYTES, type ReplayHeader } from "./format.ts";
import { JournalWriter } from "./journal.ts";
import { FRAY_VERSION } from "./obstacle.ts";
import { type PlayerTotals, Totals } from "./totals.ts";

export interface BattleStart {
  /** Unique across nodes and restarts, such as a UUID. */
  id: string;
  loaded: LoadedPack;
  seed: number;
  /** Fresh, with no command applied and no tick run, unless `recorder` has driven it since it was. */
  battle: Battle;
  recorder?: Recorder;
}

/** Drives a battle and notes everything that a replay of it needs. */
export class Recorder {
  readonly header: ReplayHeader;
  readonly battle: Battle;
  readonly #journal = new JournalWriter();
  readonly #totals: Totals;
  #outgrown = false;

  constructor({ id, loaded, seed, battle }: BattleStart) {
    this.battle = battle;
    this.#totals = new Totals(battle);
    this.header = {
      id,
      encounter: battle.encounter?.id ?? null,
      seed,
      startedAt: Date.now(),
      tickRate: loaded.pack.settings.tickRate,
      rules: RULES_VERSION,
      fray: FRAY_VERSION,
      packHash: loaded.hash,
      plugins: loaded.plugins.map(({ name, hash }) => ({ name, hash })),
    };
  }

  /** A command is written before it is applied, so one that throws is in the replay. */
  apply(command: Command): CommandResult {
    return this.battle.apply(this.#outgrown ? command : this.#journal.command(command));
  }

  step(): void {
    if (this.battle.outcome) return;
    this.battle.step();
    if (this.#outgrown) return;
    this.#journal.tick(this.battle);
    this.#outgrown = this.#journal.size > MAX_JOURNAL_BYTES;
  }

  /** The part of the journal that has not been taken yet, and where in the whole it begins. */
  takeJournal(): { position: number; bytes: Uint8Array } {
    return this.#journal.take();
  }

  playerTotals(): PlayerTotals[] {
    return this.#totals.ofPlayers();
  }

  /** Ends the battle if it has not ended. Pass what it threw, if it did. Never throws. */
  finish(error?: unknown): BattleResult {
    const { battle } = this;
    const result = (ending: Omit<BattleResult, "ticks" | "totals">): BattleResult => ({
      ...ending,
      ticks: battle.tick,
      totals: this.#totals.read(),
      ...(this.#outgrown && { outgrown: true }),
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
