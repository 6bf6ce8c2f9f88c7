import type { Command, CommandResult } from "../engine/index.ts";
import { Recorder } from "../replay/recorder.ts";
import type { BattleWrite } from "./battle-write.ts";
import type { BattleStart, Recording, Settlement } from "./keeper.ts";

/** Where a recording sends its writes. */
export interface Writer {
  progress(write: BattleWrite): void;
  result(write: BattleWrite): Settlement;
}

/** Keeps a battle's journal and totals in memory, and hands over only what has changed. */
export class LiveRecording implements Recording {
  readonly #recorder: Recorder;
  readonly #writer: Writer;
  /** Each player's damage and healing as last handed over. */
  readonly #written = new Map<string, string>();
  #settlement: Settlement | undefined;

  constructor(start: BattleStart, writer: Writer) {
    this.#recorder = start.recorder ?? new Recorder(start);
    this.#writer = writer;
  }

  apply(command: Command): CommandResult {
    return this.#settlement ? { code: "ended" } : this.#recorder.apply(command);
  }

  step(): void {
    if (!this.#settlement) this.#recorder.step();
  }

  checkpoint(): void {
    if (this.#settlement) return;
    const write = this.#takeWrite();
    write.players = write.players.filter(({ player, damage, healing }) => {
      const before = this.#written.get(player);
      this.#written.set(player, `${damage} ${healing}`);
      return before !== this.#written.get(player);
    });
    if (write.journal.length > 0 || write.players.length > 0) this.#writer.progress(write);
  }

  finish(error?: unknown): Settlement {
    if (!this.#settlement) {
      const result = this.#recorder.finish(error);
      this.#settlement = this.#writer.result({ ...this.#takeWrite(), result });
    }
    return this.#settlement;
  }

  #takeWrite(): BattleWrite {
    const recorder = this.#recorder;
    const piece = recorder.takeJournal();
    return {
      header: recorder.header,
      at: Date.now(),
      ticks: recorder.battle.tick,
      journal: piece.bytes.length > 0 ? [piece] : [],
      players: recorder.playerTotals(),
    };
  }
}
