import type { Client } from "@colyseus/core";
import type { EncounterConfig } from "../engine/index.ts";
import { checkChoices, type PlaceRequest } from "./admission.ts";
import type { Attendance } from "./attendance.ts";
import { isStaff, type Identity, type RoomLimits } from "./host.ts";
import { Refusal } from "./refusal.ts";

/** Someone with a place in a room, whether or not they are connected. */
export interface Member {
  readonly identity: Identity;
  /** Null for a spectator. */
  readonly team: number | null;
  /** Their latest connection, which outlasts a drop for as long as they may reconnect. */
  client: Client | null;
  /** The session that `client` began as, before any return by id. */
  firstSession?: string;
  /** They have taken their seat in the battle, and keep it while they are away. */
  seated: boolean;
  /** A connection of theirs has acknowledged its join, so the seat is worth keeping for them. */
  played?: boolean;
  /** When they came back by a reconnection token lately, as `performance.now()`. */
  reconnects?: number[];
  expiry?: NodeJS.Timeout;
}

interface RosterOptions {
  roomId: string;
  encounter: EncounterConfig;
  /** If given, only these players get seats. */
  invited: readonly string[] | undefined;
  attendance: Attendance;
  limits: RoomLimits;
  /** Called when who holds the seats has changed. */
  changed(): void;
}

/** Who holds a room's seats and spectators' places: one for each player id, however often they ask. */
export class Roster {
  private readonly members = new Map<string, Member>();
  private readonly options: RosterOptions;
  private readonly forfeited = new Set<string>();

  constructor(options: RosterOptions) {
    this.options = options;
  }

  get players(): Member[] {
    return [...this.members.values()].filter((member) => member.team !== null);
  }

  get freeSeats(): number {
    return this.options.encounter.seats.length - this.players.length;
  }

  get(player: string): Member | undefined {
    return this.members.get(player);
  }

  /** Holds a place until `arrive`, or for a few seconds. Throws a refusal if there is none. */
  claim(request: PlaceRequest): Member {
    const { attendance, roomId, limits, changed } = this.options;
    const { identity } = request;
    const known = this.members.get(identity.id);
    if (request.resumes !== undefined && known?.client && known.firstSession !== request.resumes) {
      throw new Refusal("replaced", "this player has joined from somewhere else since");
    }
    const keeps = known !== undefined && (known.team !== null || request.spectate === true);
    const member = keeps ? known : { identity, team: this.choosePlace(request), client: null, seated: false };
    attendance.enter(identity, roomId);
    if (!keeps) {
      clearTimeout(known?.expiry);
      member.client = known?.client ?? null;
      this.members.set(identity.id, member);
      if (member.team !== null) changed();
    }
    if (member.client === null) {
      clearTimeout(member.expiry);
      member.expiry = setTimeout(() => this.depart(member), limits.reserveSeconds * 1000).unref();
    } else if (!keeps) {
      // A spectator who asks for a seat and does not come for it goes on watching.
      member.expiry = setTimeout(() => {
        this.members.set(identity.id, known!);
        changed();
      }, limits.reserveSeconds * 1000).unref();
    }
    return member;
  }

  arrive(member: Member, client: Client): void {
    clearTimeout(member.expiry);
    member.client = client;
  }

  /** They are no longer in the room. A seat that they have played stays theirs until it is given up. */
  depart(member: Member): void {
    const { attendance, roomId, changed } = this.options;
    clearTimeout(member.expiry);
    member.client = null;
    attendance.exit(member.identity.id, roomId);
    if (member.seated) return;
    this.members.delete(member.identity.id);
    if (member.team !== null) changed();
  }

  /** One who walks out of a queue's match stays out. A new seat would mean another team, or a fresh unit. */
  forfeit(player: string): void {
    if (this.options.invited?.includes(player)) this.forfeited.add(player);
  }

  close(): void {
    for (const member of this.members.values()) {
      clearTimeout(member.expiry);
      this.options.attendance.exit(member.identity.id, this.options.roomId);
    }
  }

  /** The team with the most free seats among those asked for; null for a spectator. */
  private choosePlace(request: PlaceRequest): number | null {
    const { encounter, invited, limits } = this.options;
    const { players } = this;
    if (request.spectate) {
      if (this.members.size - players.length < limits.spectatorsPerRoom || isStaff(request.identity))
        return null;
      throw new Refusal("full", "this battle has all the spectators that it can take");
    }
    if (invited && !invited.includes(request.identity.id)) {
      throw new Refusal("forbidden", "this match is between other players; you can spectate");
    }
    if (this.forfeited.has(request.identity.id)) {
      throw new Refusal("forbidden", "you have left this match; you can spectate");
    }
    checkChoices(encounter, request);
    const wanted = invited ? undefined : request.team;
    const free = new Map<number, number>();
    for (const { team } of encounter.seats) free.set(team, (free.get(team) ?? 0) + 1);
    for (const { team } of players) free.set(team!, free.get(team!)! - 1);
    const [best] = [...free].filter(([team]) => team === (wanted ?? team)).sort((a, b) => b[1] - a[1]);
    if (!best?.[1]) throw new Refusal("full", "every seat is taken");
    return best[0];
  }
}
