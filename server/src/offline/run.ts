import { sha256 } from "@noble/hashes/sha2.js";
import { deflateSync } from "fflate";
import { ZodError } from "zod";
import type { OfflineGuest } from "../../../shared/offline.ts";
import {
  type BattleReplies,
  CLIENT_MESSAGES,
  stateChecksum,
  type TotalsMessage,
} from "../../../shared/wire/index.ts";
import { sealReplay } from "../replay/envelope.ts";
import { MAX_CATCH_UP } from "../rooms/scheduler.ts";
import type { SoloBattle } from "./solo-battle.ts";

/** The answers to all that is about other people. */
const ALONE: Omit<BattleReplies, "cast" | "command" | "console" | "catalog" | "totals"> = {
  ready: { code: "begun" },
  start: { code: "begun" },
  remove: { code: "begun" },
  follow: { code: "seated" },
  chat: { code: "off" },
  ping: { code: "off" },
  talk: { chat: false, pings: false },
};

/** Ticks a battle in real time, tells its player of it, and at its end gives them its replay. */
export class Run {
  readonly #solo: SoloBattle;
  readonly #guest: OfflineGuest;
  readonly #tickMs: number;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #due = 0;
  #pausing = false;
  #wantsChecksum = false;
  #over = false;

  constructor(solo: SoloBattle, guest: OfflineGuest) {
    this.#solo = solo;
    this.#guest = guest;
    this.#tickMs = 1000 / solo.battle.pack.settings.tickRate;
    this.#schedule(performance.now());
  }

  receive(type: string, payload: unknown): { reply?: unknown; refused?: string } {
    if (Object.hasOwn(ALONE, type)) return { reply: ALONE[type as keyof typeof ALONE] };
    if (type === CLIENT_MESSAGES.totals) return { reply: this.#totals };
    if (this.#over) return { reply: { code: "ended" } };
    if (type === CLIENT_MESSAGES.checksum) {
      this.#wantsChecksum = true;
      return {};
    }
    try {
      const reply = this.#solo.receive(type, payload);
      return reply ? { reply } : { refused: "badMessage" };
    } catch (error) {
      if (error instanceof ZodError) return { refused: "badMessage" };
      this.finish(error);
      return { reply: { code: "ended" } };
    }
  }

  /** It stops with a patch that was due anyway, so that an audit, which knows of no pause, makes the same ones. */
  pause(paused: boolean): void {
    const { state } = this.#solo.projection;
    this.#pausing = paused;
    if (paused || !state.paused || this.#over) return;
    state.paused = false;
    this.#schedule(performance.now());
  }

  finish(error?: unknown): void {
    if (this.#over) return;
    this.#over = true;
    clearTimeout(this.#timer);
    const { recorder } = this.#solo;
    const result = recorder.finish(error);
    const parts = {
      header: recorder.header,
      result,
      pack: recorder.loaded.data,
      journal: recorder.takeJournal().bytes,
    };
    this.#guest.over(new Uint8Array(sealReplay(parts, deflateSync, sha256)), result.error ?? null);
  }

  get #totals(): TotalsMessage {
    const { projection, viewer, recorder } = this.#solo;
    return projection.totalsFor(viewer, recorder.totals.ofSeats());
  }

  #schedule(after: number): void {
    const now = performance.now();
    // After a long stall, such as a laptop's sleep, the lost time is let go.
    this.#due = Math.max(after + this.#tickMs, now - MAX_CATCH_UP * this.#tickMs);
    this.#timer = setTimeout(() => this.#tick(), Math.max(0, Math.ceil(this.#due - now)));
  }

  #tick(): void {
    const { battle, projection } = this.#solo;
    try {
      if (this.#solo.step()) this.#publish();
    } catch (error) {
      return this.finish(error);
    }
    if (battle.outcome) this.finish();
    else if (!projection.state.paused) this.#schedule(this.#due);
  }

  #publish(): void {
    const { battle, projection, viewer } = this.#solo;
    const { state } = projection;
    if (battle.outcome) state.cause = battle.outcome.cause ?? "";
    else if (this.#pausing) state.paused = true;
    projection.flush();
    if (battle.outcome) this.#guest.message("totals", this.#totals);
    if (viewer.frame) this.#guest.patch(new Uint8Array(viewer.frame.payload));
    if (!this.#wantsChecksum) return;
    this.#wantsChecksum = false;
    this.#guest.message("checksum", {
      tick: state.tick,
      checksum: stateChecksum(projection.stateOf(viewer)),
    });
  }
}
