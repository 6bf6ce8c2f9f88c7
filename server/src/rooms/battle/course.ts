import type { Logger } from "pino";
import { tookPart } from "../../engine/encounters/part.ts";
import type { Settlement } from "../../store/index.ts";
import type { RoomHost, RoomLimits } from "../host.ts";
import type { RoomTicket } from "../matchmaking/admission.ts";
import type { Idleness } from "../matchmaking/idleness.ts";
import type { RoomRecord } from "../moving/record.ts";
import { Refusal } from "../refusal.ts";
import type { Roster } from "../seats/roster.ts";
import type { Seating } from "../seats/seating.ts";
import type { LiveBattle } from "./live-battle.ts";
import type { MatchTerms } from "./match.ts";
import { Muster } from "./muster.ts";

/** How long a resumed battle waits for the rest of its players, once one is back. */
const RETURN_SECONDS = 3;

type Phase =
  /** It waits for its first players. */
  | "gathering"
  | "running"
  /** It has been resumed, and waits for those who were playing. */
  | "returning"
  /** It stands still while it is stored for another node. */
  | "leaving"
  /** It has an outcome, which nobody is shown until no crash could undo it. */
  | "settling"
  | "ended"
  /** It threw, or it is another node's. No engine code runs again. */
  | "gone";

interface CourseOptions {
  live: LiveBattle;
  roster: Roster;
  seating: Seating;
  ticket: RoomTicket;
  limits: RoomLimits;
  metrics: RoomHost["metrics"];
  /** For a battle that was resumed. */
  record: RoomRecord | undefined;
  /** The battle has just ended. Null if there is nothing to tell. */
  concluded(settlement: Settlement | null): void;
  /** The battle has thrown, and its room must close. */
  failed(): void;
}

/** A battle's way from its first player to its result. All engine code runs through it. */
export class Course {
  phase: Phase = "gathering";
  begun = false;
  private readonly options: CourseOptions;
  private readonly live: LiveBattle;
  private readonly log: Logger;
  private readonly gathering = new Muster();
  private readonly returning = new Muster();
  private readonly loading = new Muster();
  /** When it opened, began or last got a new player, as `performance.now()`. */
  private wantedAt = performance.now();
  /** Ticks in a row in which no player was there. */
  private deserted = 0;

  constructor(options: CourseOptions) {
    const { live, record } = options;
    const { state } = live.projection;
    this.options = options;
    this.live = live;
    this.log = live.log;
    this.begun = record?.startsIn === 0;
    if (!live.battle.outcome && !this.begun) state.phase = "waiting";
    if (options.ticket.match) this.gathering.limitTo(options.ticket.match.startTimeout);
    if (!record) return;
    this.phase = "returning";
    state.paused = true;
    if (record.startsIn !== null) this.gathering.limitTo(record.startsIn);
    if (!live.battle.seats.some((seat) => seat.present)) this.returning.limitTo(0);
  }

  get over(): boolean {
    return this.phase === "settling" || this.phase === "ended" || this.phase === "gone";
  }

  /** For a `RoomRecord`. A match whose time is up, and that has not begun, has a moment left. */
  get startsIn(): number | null {
    const left = this.gathering.secondsLeft;
    return this.begun ? 0 : left === null ? null : Math.max(left, 0.001);
  }

  get idleness(): Omit<Idleness, "rooms"> {
    const { playedAt, battle } = this.live;
    const { endless, access } = battle.encounter!;
    const { invited, lobby, match } = this.options.ticket;
    // A backend is waiting for its match's result.
    if (match) return { seconds: 0, played: true, owes: true, lobby: false };
    const played = playedAt !== null;
    return {
      seconds: played
        ? (battle.tick - playedAt) / battle.pack.settings.tickRate
        : (performance.now() - this.wantedAt) / 1000,
      played,
      owes: !endless && battle.seats.some((seat) => seat.player !== null && tookPart(seat)),
      lobby:
        !invited &&
        !this.begun &&
        (lobby ? this.options.roster.present.length > 0 : this.gathering.begun && access === "queue"),
    };
  }

  /** The first to arrive starts the battle, or the wait for the rest of a match. */
  arrived(who: "newcomer" | "player" | "spectator"): void {
    const { ticket, limits } = this.options;
    const queued = this.live.battle.encounter!.access === "queue";
    if (who === "newcomer") this.wantedAt = performance.now();
    if (who !== "spectator") this.returning.limitTo(RETURN_SECONDS);
    if (ticket.lobby || ticket.match) return;
    this.gathering.limitTo(ticket.invited ? limits.reserveSeconds : queued ? limits.gatherSeconds : 0);
  }

  /** A match begins without those who are missing, and a resumed battle goes on without them. */
  stopWaiting(phase: "gathering" | "returning"): void {
    this[phase].limitTo(0);
  }

  /** One tick. */
  advance(): void {
    const { live } = this;
    if (this.phase === "returning") this.goOnWhenReady();
    if (this.phase === "gathering") this.beginWhenReady();
    if (this.phase === "running") live.step();
    if (this.phase === "running" && this.options.ticket.match) this.endIfDeserted();
    if (live.battle.outcome) this.conclude();
  }

  /** Holds the battle still while `work` is done. Unless that succeeds, it goes on as it was. */
  async leave(work: () => Promise<boolean>): Promise<boolean> {
    const { phase } = this;
    if (this.over || phase === "leaving") return false;
    this.phase = "leaving";
    const done = await work();
    if (this.phase !== "leaving") return false;
    this.phase = done ? "gone" : phase;
    return done;
  }

  /** Ends the battle, if it has not ended, and closes its journal. */
  conclude(error?: unknown): void {
    if (this.over) return;
    const { battle, projection } = this.live;
    const { state } = projection;
    this.phase = error === undefined ? "settling" : "gone";
    // One that had its result before it came here has been counted.
    const counted = this.live.recording.finished;
    const { ticket, roster } = this.options;
    const settlement = this.live.finish(
      error,
      ticket.rated ? roster.standings(this.live.turnout) : undefined,
    );
    if (state.paused) state.paused = false;
    if (battle.outcome?.cause) state.cause = battle.outcome.cause;
    this.options.concluded(settlement);
    if (!settlement || counted) return;
    const { outcome, tick } = battle;
    const reason = error === undefined && outcome ? outcome.reason : "error";
    this.options.metrics.ended(reason);
    this.log[reason === "runaway" ? "warn" : "info"](
      { reason, cause: state.cause || undefined, winner: outcome?.winner ?? null, tick },
      "battle ended",
    );
  }

  /** Runs engine code. If it throws, its state cannot be trusted: this battle ends, and no other. */
  protect<Result>(run: () => Result): Result | undefined {
    if (this.phase === "gone") return undefined;
    try {
      return run();
    } catch (error) {
      if (error instanceof Refusal) throw error;
      this.log.error({ err: error, tick: this.live.battle.tick }, "battle failed");
      try {
        this.conclude(error ?? new Error("nothing was thrown"));
      } catch (second) {
        this.log.error({ err: second }, "the failed battle could not be recorded");
      }
      this.phase = "gone";
      this.options.failed();
      return undefined;
    }
  }

  private goOnWhenReady(): void {
    const { seating } = this.options;
    const { battle, projection } = this.live;
    const missing = seating.away.some(({ identity }) => battle.seatOf(identity.id)?.present);
    if (battle.outcome || !this.returning.isOver(!missing)) return;
    seating.goOnWithout(false);
    projection.state.paused = false;
    this.phase = this.begun ? "running" : "gathering";
  }

  /** Those who are loading hold up a match, for a while. An open battle begins with the first who is ready. */
  private waitsForLoading(): boolean {
    const { roster, ticket, limits } = this.options;
    const { present } = roster;
    const loading = present.filter((member) => member.loading).length;
    const open = !ticket.invited && !ticket.private;
    if (loading === 0 || (open && loading < present.length)) return false;
    this.loading.limitTo(limits.loadSeconds);
    return !this.loading.isOver(false);
  }

  /** A backend's match waits until all its players are there and ready. If they never are, it may be cancelled. */
  private waitsForMatch({ onTimeout }: MatchTerms): boolean {
    const { players, present } = this.options.roster;
    const ready = players.length > 0 && present.filter((member) => !member.loading).length === players.length;
    if (!this.gathering.isOver(ready)) return true;
    if (ready || onTimeout === "play") return false;
    this.cutShort("not everyone was there and ready in time");
    return true;
  }

  /** Trees play a match to its end, so one that has no end must be given one. */
  private endIfDeserted(): void {
    const { encounter, seats, pack } = this.live.battle;
    if (!encounter!.endless) return;
    this.deserted = seats.some((seat) => seat.present) ? 0 : this.deserted + 1;
    if (this.deserted > this.options.limits.reconnectSeconds * pack.settings.tickRate)
      this.cutShort("everyone had gone");
  }

  private cutShort(cause: string): void {
    this.live.projection.state.cause = cause;
    this.conclude();
  }

  private beginWhenReady(): void {
    const { match } = this.options.ticket;
    const all = this.live.battle.seats.every((seat) => seat.present);
    if (match ? this.waitsForMatch(match) : !this.gathering.isOver(all) || this.waitsForLoading()) return;
    this.phase = "running";
    this.begun = true;
    this.wantedAt = performance.now();
    if (!this.live.battle.outcome) this.live.projection.state.phase = "running";
    this.live.recording.changed();
  }
}
