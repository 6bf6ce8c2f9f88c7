import { setImmediate as turn } from "node:timers/promises";
import { CLOSE_CODES, type CommandReply } from "../../../../shared/wire/index.ts";
import { BackendError, type Mistake } from "../../backend/api.ts";
import { checked, mistakes } from "../../backend/check.ts";
import { playerSchema, type PlayerRequest, type SignalRequest } from "../../backend/schemas.ts";
import { signalNames } from "../../engine/effects/signal-names.ts";
import { seatHeldBy } from "../../engine/encounters/seats.ts";
import { type Command, type Setup, unknownName } from "../../engine/index.ts";
import type { MatchRow } from "../../store/index.ts";
import { isStaff } from "../host.ts";
import type { PlaceRequest } from "../matchmaking/admission.ts";
import { Refusal } from "../refusal.ts";
import type { Roster } from "../seats/roster.ts";
import type { Course } from "./course.ts";
import type { LiveBattle } from "./live-battle.ts";

/** What a backend has asked of its match's room. */
export interface MatchTerms {
  id: string;
  /** Seconds. */
  startTimeout: number;
  onTimeout: "play" | "cancel";
  spectators: boolean;
}

/** What only a new match's room needs. */
export interface Founding extends Pick<MatchRow, "digest" | "metadata"> {
  seed?: number;
  setup: Setup;
}

export type MatchOrder =
  | { type: "look" | "end" }
  | { type: "add"; player: PlayerRequest }
  | { type: "remove"; player: string }
  | { type: "signal"; signal: SignalRequest };

export interface MatchState {
  /** The seconds for which it still waits for its players; 0 once it has begun. */
  startsIn: number;
  /** For `add`. */
  seat?: { name: string; fresh: boolean };
}

/** Plain JSON, since it may have to cross nodes. */
export type MatchAnswer = MatchState | { status: number; error: string; problems: Mistake[] };

/** Throws unless a request may have a place in a match: a seat goes only to its ticket. */
export function checkEntry(terms: MatchTerms, live: LiveBattle, request: PlaceRequest): void {
  const { identity, pass, spectate } = request;
  const seat = seatHeldBy(live.battle, identity.id);
  if (pass) {
    if (spectate) throw new Refusal("forbidden", "a ticket is for a seat, not for watching");
    if (seat?.player !== identity.id) throw new Refusal("forbidden", "you have been removed from this match");
    if (pass === "expired" && !live.turnout.hasArrived(identity.id))
      throw new Refusal("unauthorized", "the ticket has expired; ask for a new one");
  } else if (!spectate || seat) throw new Refusal("forbidden", "a seat in this match needs its ticket");
  else if (!terms.spectators && !isStaff(identity))
    throw new Refusal("forbidden", "this match takes no spectators");
}

interface MatchRoom {
  readonly roomId: string;
  readonly live: LiveBattle;
  autoDispose: boolean;
  command(by: "staff", run: () => CommandReply): CommandReply;
  remove(player: string): Promise<boolean>;
  kickClient(sessionId: string, code: number): void;
  end(cause: string): Promise<void>;
}

/** The backend's side of a room that it has made. */
export class Match {
  /** Until the store has a new match and Colyseus has its room, neither can be let go of. */
  founding: Promise<unknown> | undefined;
  private readonly room: MatchRoom;
  private readonly terms: MatchTerms;
  private readonly roster: Roster;
  private readonly course: Course;

  constructor(room: MatchRoom, terms: MatchTerms, roster: Roster, course: Course) {
    this.room = room;
    this.terms = terms;
    this.roster = roster;
    this.course = course;
    // Its result is waited for, whether or not anyone is there.
    room.autoDispose = false;
  }

  /** Stores a new match, which stands still meanwhile. If another has its id, this one goes without a trace. */
  async found({ digest, metadata }: Founding): Promise<void> {
    const { roomId: room, live } = this.room;
    for (const seat of live.battle.seats) if (seat.player !== null) this.roster.keep(seat);
    const stored = live.recording.found({ id: this.terms.id, battle: live.id, room, digest, metadata });
    const decided = this.course.leave(async () => !(await stored.catch(() => false)));
    this.founding = decided.then(() => turn()).then(() => (this.founding = undefined));
    await decided;
    const isOurs = await stored.catch(() => {
      live.recording.close();
      throw new Refusal("unavailable", "the store did not take the match; try again");
    });
    if (!isOurs) throw new Refusal("replaced", "a match with this id has just been made");
  }

  /** Every order is safe to repeat, and is answered only once it is stored. */
  async obey(order: MatchOrder): Promise<MatchAnswer> {
    const { room, course } = this;
    try {
      if (order.type === "end") await room.end("the backend ended it");
      if (order.type === "end" || order.type === "look") return { startsIn: course.startsIn! };
      if (course.over) throw new BackendError(409, "the match is over");
      const seat = order.type === "add" ? this.add(order.player) : undefined;
      if (order.type === "remove") await this.remove(order.player);
      if (order.type === "signal") this.signal(order.signal);
      if (!(await room.live.recording.flush())) {
        if (!room.live.recording.finished)
          throw new BackendError(503, "the store did not answer; repeat the call");
        // The battle has ended meanwhile, so the order is stored with its result.
        await room.end("");
      }
      return { startsIn: course.startsIn!, seat };
    } catch (error) {
      if (!(error instanceof BackendError)) throw error;
      return { status: error.status, error: error.message, problems: error.problems };
    }
  }

  private apply(command: Command): CommandReply["code"] {
    const { code } = this.room.command("staff", () => this.room.live.apply(command));
    if (code === "ended") throw new BackendError(409, "the match is over");
    return code;
  }

  private add(player: PlayerRequest): MatchState["seat"] {
    const { battle, recording } = this.room.live;
    checked(battle.extended, playerSchema, player, battle.encounter!.id);
    const held = battle.seatOf(player.id);
    if (held) return { name: held.name, fresh: false };
    if (this.roster.hasRemoved(player.id) || seatHeldBy(battle, player.id))
      throw new BackendError(409, "that player has been removed for good");
    if (this.apply({ type: "enrol", entrant: player }) !== "ok")
      throw new BackendError(
        409,
        `no seat${player.team ? ` of team ${player.team}` : ""} is free and has a living unit`,
      );
    const seat = battle.seatOf(player.id)!;
    const watching = this.roster.get(player.id)?.client;
    this.roster.keep(seat);
    if (watching) this.room.kickClient(watching.sessionId, CLOSE_CODES.replaced);
    recording.changed();
    return { name: seat.name, fresh: true };
  }

  private async remove(player: string): Promise<void> {
    const { room, roster } = this;
    if (!seatHeldBy(room.live.battle, player) && !roster.get(player) && !roster.hasRemoved(player))
      throw new BackendError(404, "that player is not in this match");
    await room.remove(player);
  }

  private signal({ id, name, numbers, player }: SignalRequest): void {
    const { extended, seats } = this.room.live.battle;
    const names = signalNames(extended);
    if (names && !names.includes(name)) {
      const none = "no trigger in the pack listens for the event `signal`";
      throw mistakes([
        { path: ["name"], message: names.length > 0 ? unknownName("signal", name, names) : none },
      ]);
    }
    if (this.apply({ type: "signal", id, name, numbers, player }) === "ok") return;
    const players = seats.flatMap((seat) => seat.player ?? []);
    throw mistakes([{ path: ["player"], message: unknownName("player", player!, players) }]);
  }
}
