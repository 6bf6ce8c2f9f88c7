import { tookPart } from "../engine/encounters/part.ts";
import type { Command, CommandResult, Seat } from "../engine/index.ts";
import type { Recorder } from "../replay/recorder.ts";
import type { BattleWrite, Standing } from "./battle-write.ts";
import { SILENCE_MS } from "./battles.ts";
import type { Holder, Tail } from "./custody.ts";
import type { Recording, RecordOptions, Settlement, Tenant } from "./keeper.ts";
import type { MatchRow } from "./matches.ts";
import { within } from "./patience.ts";

/**
 * A crash loses at most 2 s of play, so a battle that caused one does so again within that. One that has run for
 * longer since is cleared of its strikes, and after five minutes of its crashes too.
 */
const CLEARED_AFTER_BEATS = 4;
const FORGIVEN_AFTER_BEATS = 300;
/** With this many strikes a battle is resumed apart from other suspects, and with more it is ended. */
export const LAST_STRIKE = 3;
export const MOST_CRASHES = 15;

/** An owner that holds no lease, for a battle whose node has failed and still had time to say so. */
const FAILED_NODE = "";

/** With the store down, a battle still opens, this much later. */
const FIRST_WRITE_MS = 500;

const DONE = Promise.resolve(true);

/** One blow is all the work of a battle that is left at once, so those who walk out must have fought this long. */
const WALKOUT_SECONDS = 10;

/** Whether a person, not a load bot, had a real part in this seat. */
function wasFought(seat: Seat): boolean {
  if (seat.holders.at(-1)?.startsWith("bot-")) return false;
  if (seat.player !== null) return tookPart(seat);
  return seat.part.fought >= WALKOUT_SECONDS * seat.unit.battle.pack.settings.tickRate;
}

/** Where a recording sends its writes. */
export interface Writer {
  readonly holder: Holder;
  readonly flushMs: number;
  progress(write: BattleWrite): void;
  found(match: MatchRow, write: BattleWrite): Promise<boolean>;
  /** Whether the progress so far was committed within a short wait. */
  stored(): Promise<boolean>;
  result(write: BattleWrite): Settlement;
  /** The recording is over. With `forget`, no node should open its room again. */
  close(forget: { played: boolean } | null): void;
}

/** Keeps a battle's journal and totals in memory, and hands over only what has changed. */
export class LiveRecording implements Recording {
  readonly tenant: Tenant | undefined;
  readonly epoch: number | undefined;
  /** The store has the journal up to here. */
  tailFrom = 0;
  readonly #recorder: Recorder;
  readonly #writer: Writer;
  /** Each player's damage and healing as last handed over. */
  readonly #written = new Map<string, string>();
  #writtenAt = performance.now();
  #played: boolean;
  #changed = true;
  #strikes: number;
  #crashes: number;
  #beatsUnderWay = 0;
  #settlement: Settlement | undefined;
  #secured: Promise<unknown> | undefined;
  #closed = false;

  constructor(recorder: Recorder, { tenant, claim, unplayed = false }: RecordOptions, writer: Writer) {
    this.#recorder = recorder;
    this.#writer = writer;
    this.tenant = tenant;
    this.epoch = claim?.epoch ?? (tenant && 1);
    this.#played = claim?.played ?? !unplayed;
    this.#strikes = claim?.strikes ?? 0;
    this.#crashes = claim?.crashes ?? 0;
    if (claim?.result) this.#settlement = { rewards: claim.result.rewards, safe: DONE, saved: DONE };
  }

  get suspect(): boolean {
    return this.#strikes >= LAST_STRIKE && this.#running;
  }

  get finished(): boolean {
    return this.#settlement !== undefined;
  }

  get #running(): boolean {
    return !this.#settlement && !this.#closed;
  }

  apply(command: Command): CommandResult {
    return this.#running ? this.#recorder.apply(command) : { code: "ended" };
  }

  step(): void {
    if (this.#running) this.#recorder.step();
  }

  played(): void {
    this.#changed ||= !this.#played;
    this.#played = true;
  }

  changed(): void {
    this.#changed = true;
  }

  /** Call it every second. It writes if that is due, and otherwise gives the journal's new bytes, if they matter. */
  beat(): Tail | null {
    if (!this.#running) return null;
    if (this.tenant?.underWay && this.#crashes > 0) this.#forgive();
    const urgent = this.tenant && (this.#changed || this.#recorder.hasCheckpoint);
    if (urgent || performance.now() - this.#writtenAt >= this.#writer.flushMs) this.checkpoint();
    if (this.epoch === undefined) return null;
    const piece = this.#recorder.peekJournal(this.tailFrom);
    return piece.bytes.length > 0 ? { battle: this.#recorder.header.id, epoch: this.epoch, ...piece } : null;
  }

  checkpoint(): void {
    this.#write(this.#writer.holder.id);
  }

  secure(): Promise<unknown> {
    if (!this.tenant || this.epoch !== 1 || this.#secured) return this.#secured ?? DONE;
    this.checkpoint();
    return (this.#secured = within(FIRST_WRITE_MS, this.#writer.stored()));
  }

  flush(): Promise<boolean> {
    this.checkpoint();
    return this.#writer.stored();
  }

  async found(match: MatchRow): Promise<boolean> {
    this.played();
    const founded = await this.#writer.found(match, this.#progress(this.#writer.holder.id)!);
    if (!founded) this.drop();
    return founded;
  }

  save(): Promise<boolean> {
    if (!this.tenant || !this.#running) return Promise.resolve(false);
    this.#recorder.checkpoint();
    return this.flush();
  }

  release(crashed: boolean): Promise<boolean> {
    this.#changed = true;
    this.#write(crashed ? FAILED_NODE : null);
    this.drop();
    return this.#writer.stored();
  }

  /** Writes no more, whatever happens. */
  drop(): void {
    if (!this.#closed) this.#writer.close(null);
    this.#closed = true;
  }

  close(): void {
    if (!this.#closed) this.#writer.close(this.tenant ? { played: this.#played } : null);
    this.#closed = true;
  }

  finish(error?: unknown, standings?: Standing[], cause?: string): Settlement {
    if (this.#settlement) return this.#settlement;
    const result = this.#recorder.finish(error);
    if (this.#played && !this.#closed) {
      const idle = result.reason !== "error" && !this.#recorder.battle.seats.some(wasFought);
      return (this.#settlement = this.#writer.result({
        ...this.#takeWrite(),
        result,
        idle,
        standings,
        cause,
      }));
    }
    this.close();
    return (this.#settlement = { rewards: [], safe: DONE, saved: DONE });
  }

  #forgive(): void {
    const beats = ++this.#beatsUnderWay;
    if (beats === CLEARED_AFTER_BEATS) this.#strikes = 0;
    else if (beats === FORGIVEN_AFTER_BEATS) this.#crashes = 0;
    else return;
    this.#changed = true;
  }

  #write(owner: string | null): void {
    const write = this.#progress(owner);
    if (write) this.#writer.progress(write);
  }

  /** Null if there is nothing to store. */
  #progress(owner: string | null): BattleWrite | null {
    const { tenant } = this;
    const checkpoint = this.#recorder.takeCheckpoint();
    if (!this.#running || !(tenant || this.#played)) return null;
    const write = this.#takeWrite();
    write.players = write.players.filter(({ player, damage, healing }) => {
      const before = this.#written.get(player);
      this.#written.set(player, `${damage} ${healing}`);
      return before !== this.#written.get(player);
    });
    const silent = performance.now() - this.#writtenAt >= SILENCE_MS / 2;
    const news = this.#changed || silent || (tenant && checkpoint);
    if (!news && write.journal.length === 0 && write.players.length === 0) return null;
    this.#changed = false;
    this.#writtenAt = performance.now();
    if (tenant) {
      write.checkpoint = checkpoint;
      write.room = {
        room: tenant.roomId,
        realm: this.#writer.holder.realm,
        owner,
        played: Number(this.#played),
        strikes: this.#strikes,
        crashes: this.#crashes,
        record: tenant.describe(),
      };
    }
    return write;
  }

  #takeWrite(): BattleWrite {
    const recorder = this.#recorder;
    const piece = recorder.takeJournal();
    const turnouts = new Map(recorder.turnout.read().map((turnout) => [turnout.id, turnout]));
    return {
      header: recorder.header,
      epoch: this.epoch,
      at: Date.now(),
      ticks: recorder.battle.tick,
      journal: piece.bytes.length > 0 ? [piece] : [],
      players: (this.#played ? recorder.playerTotals() : []).map((totals) => ({
        ...totals,
        turnout: turnouts.get(totals.player),
      })),
    };
  }
}
