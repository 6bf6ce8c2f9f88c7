import type { Client } from "@colyseus/core";
import { seatHeldBy } from "../../engine/encounters/seats.ts";
import type { Battle, Seat } from "../../engine/index.ts";
import type { Turnout } from "../../replay/turnout.ts";
import type { Standing } from "../../store/index.ts";
import { checkChoices, type Invitee, type PlaceRequest } from "../matchmaking/admission.ts";
import type { Attendance, Attendee } from "../matchmaking/attendance.ts";
import { isStaff, type RoomLimits } from "../host.ts";
import { Refusal } from "../refusal.ts";
import { choosePlace, type Place } from "./seat-choice.ts";

/** Someone with a place in a room, whether or not they are connected. */
export interface Member extends Attendee {
  /** Null for a spectator. */
  place: Place | null;
  /** Their latest connection, which outlasts a drop for as long as they may reconnect. */
  client: Client | null;
  /** The session that `client` began as, before any return by id. */
  firstSession?: string;
  /** They have taken their seat in the battle, and keep it while they are away. */
  seated: boolean;
  /** They have joined as still loading, or have since said that they are not ready. */
  loading?: boolean;
  /** A connection of theirs has acknowledged its join, so the seat is worth keeping for them. */
  joined?: boolean;
  /** When they came back by a reconnection token lately, as `performance.now()`. */
  reconnects?: number[];
  expiry?: NodeJS.Timeout;
}

/** Who has a seat, or is expected in one, as plain JSON. Spectators and held places are not kept. */
export interface SavedRoster {
  /** In the order in which they came. */
  seated: (Attendee & { seat: number; loading?: boolean })[];
  expected: string[];
  removed: string[];
}

interface RosterOptions {
  roomId: string;
  battle: Battle;
  /** If given, only these players get seats. */
  invited: readonly Invitee[] | undefined;
  attendance: Attendance;
  limits: RoomLimits;
  /** Throws a refusal for a request that may have no place here. */
  check?(request: PlaceRequest): void;
  /** Called when who holds the seats has changed. */
  changed(): void;
}

/** Who holds a room's seats and spectators' places: one for each player id, however often they ask. */
export class Roster {
  private readonly members = new Map<string, Member>();
  private readonly options: RosterOptions;
  /** The players of a queue's match who have not walked out of it. */
  private readonly expected = new Set<string>();
  private readonly removed = new Set<string>();
  /** Whom the room counts against. */
  private readonly charged = new Map<string, Attendee>();

  constructor(options: RosterOptions) {
    this.options = options;
    for (const attendee of options.invited ?? []) {
      this.expected.add(attendee.identity.id);
      this.charge(attendee);
    }
  }

  get players(): Member[] {
    return [...this.members.values()].filter((member) => member.place !== null);
  }

  /** The players who are connected now, in the order in which they came. */
  get present(): Member[] {
    return this.players.filter(({ identity }) => this.options.battle.seatOf(identity.id)?.present);
  }

  /** Who has a seat to come to, or to come back to. */
  get holders(): string[] {
    return [...new Set([...this.expected, ...this.players.map((member) => member.identity.id)])];
  }

  get freeSeats(): number {
    return this.options.battle.seats.length - this.players.length;
  }

  /** The fewest rooms that anyone here is in, with their address: 1 if this is all that someone has. */
  get leastRooms(): number {
    return Math.min(...Array.from(this.charged.values(), (one) => this.options.attendance.roomsOf(one)));
  }

  /** Whether a place is held for someone who has not connected yet. */
  get expectsSomeone(): boolean {
    return [...this.members.values()].some((member) => member.expiry !== undefined);
  }

  /** What became of each player of a queue's match. */
  standings(turnout: Turnout): Standing[] {
    return (this.options.invited ?? []).map(({ identity: { id: player }, team = 0 }) => {
      const came = seatHeldBy(this.options.battle, player) !== undefined;
      const part = !came ? "absent" : turnout.cameLate(player) ? "late" : "played";
      return { player, team, part: this.expected.has(player) ? part : "quit" };
    });
  }

  save(): SavedRoster {
    const seated = this.players.filter((member) => member.seated);
    return {
      seated: seated.map(({ identity, address, place, loading }) => ({
        identity,
        address,
        seat: place!.seat,
        loading,
      })),
      expected: [...this.expected],
      removed: [...this.removed],
    };
  }

  /** Everyone is away, with their seat kept. They were admitted once, so no limit refuses them now. */
  restore({ seated, expected, removed }: SavedRoster): void {
    const { seats, outcome } = this.options.battle;
    for (const player of this.expected) if (!expected.includes(player)) this.expected.delete(player);
    for (const player of removed) this.removed.add(player);
    // The journal may be a moment newer than what was saved, and it decides. At the end idlers lose their seats.
    const holders = seats.flatMap(({ player: id, name, index: seat }): SavedRoster["seated"] => {
      const saved = seated.find((one) =>
        id === null ? outcome && one.seat === seat : one.identity.id === id,
      );
      if (saved) return [{ ...saved, seat }];
      return id === null
        ? []
        : [{ identity: { id, name, role: "player" as const }, address: undefined, seat }];
    });
    const turn = (seat: number): number => seated.findIndex((one) => one.seat === seat) + 1 || Infinity;
    for (const { identity, address, seat, loading } of holders.sort((a, b) => turn(a.seat) - turn(b.seat))) {
      if (this.removed.has(identity.id)) continue;
      const member = {
        identity,
        address,
        loading,
        place: { seat },
        client: null,
        seated: true,
        joined: true,
      };
      this.members.set(identity.id, member);
      this.charge(member);
    }
    this.release();
  }

  /** Keeps a seat for the player whom a backend has given it to, however long they take. */
  keep({ player, name, index }: Seat): void {
    const identity = { id: player!, name, role: "player" as const };
    const member = { identity, place: { seat: index }, client: null, seated: true, joined: true };
    clearTimeout(this.members.get(identity.id)?.expiry);
    this.members.set(identity.id, member);
    this.charge(member);
    this.options.changed();
  }

  hasRemoved(player: string): boolean {
    return this.removed.has(player);
  }

  get(player: string): Member | undefined {
    return this.members.get(player);
  }

  /** Holds a place until `arrive`, or for a few seconds. Throws a refusal if there is none. */
  claim(request: PlaceRequest): Member {
    const { attendance, roomId, limits, changed } = this.options;
    const { identity, address } = request;
    const known = this.members.get(identity.id);
    if (this.removed.has(identity.id)) throw new Refusal("forbidden", "you have been removed from this room");
    this.options.check?.(request);
    if (request.resumes !== undefined && known?.client && known.firstSession !== request.resumes) {
      throw new Refusal("replaced", "this player has joined from somewhere else since");
    }
    const keeps = known !== undefined && (known.place !== null || request.spectate === true);
    const member = keeps ? known : { identity, address, place: null, client: null, seated: false };
    // The unit that was held for them may have died since.
    if (!keeps || (!member.seated && !request.spectate)) member.place = this.placeFor(request);
    attendance.check(this.counted(request), roomId);
    this.charge(member);
    if (!keeps) {
      clearTimeout(known?.expiry);
      member.client = known?.client ?? null;
      this.members.set(identity.id, member);
      this.release();
      if (member.place !== null) changed();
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
    member.expiry = undefined;
    member.client = client;
  }

  /** They are no longer in the room. A seat that they have played stays theirs until it is given up. */
  depart(member: Member): void {
    clearTimeout(member.expiry);
    member.expiry = undefined;
    member.client = null;
    if (!member.seated) this.members.delete(member.identity.id);
    this.release();
    if (!member.seated && member.place !== null) this.options.changed();
  }

  /** One who walks out of a queue's match stays out, and is free to queue again. */
  forfeit(player: string): void {
    this.expected.delete(player);
  }

  /** They get no place here again, not even to watch. */
  remove(player: string): void {
    clearTimeout(this.members.get(player)?.expiry);
    this.members.delete(player);
    this.removed.add(player);
    this.forfeit(player);
    this.release();
    this.options.changed();
  }

  /**
   * Stops counting the room against those who have no more to do with it. While its battle runs, it counts
   * against whoever has a seat waiting, and against the last to have been here.
   */
  release(): void {
    const running = !this.options.battle.outcome;
    if (running && this.members.size === 0 && this.expected.size === 0) return;
    for (const player of this.charged.keys()) {
      const member = this.members.get(player);
      if (!running) this.options.attendance.leaveAddressOut(player, this.options.roomId);
      if (running ? member || this.expected.has(player) : member?.client) continue;
      this.charged.delete(player);
      this.options.attendance.exit(player, this.options.roomId);
    }
  }

  close(): void {
    for (const member of this.members.values()) clearTimeout(member.expiry);
    for (const player of this.charged.keys()) this.options.attendance.exit(player, this.options.roomId);
  }

  private charge(attendee: Attendee): void {
    this.charged.set(attendee.identity.id, attendee);
    this.options.attendance.enter(this.counted(attendee), this.options.roomId);
  }

  private counted(attendee: Attendee): Attendee {
    return this.options.battle.outcome ? { identity: attendee.identity } : attendee;
  }

  private placeFor(request: PlaceRequest): Place | null {
    const { battle, invited, limits } = this.options;
    const { id } = request.identity;
    const { players } = this;
    if (request.spectate) {
      if (this.members.size - players.length < limits.spectatorsPerRoom || isStaff(request.identity))
        return null;
      throw new Refusal("full", "this battle has all the spectators that it can take");
    }
    if (invited && !this.expected.has(id)) {
      const left = invited.some(({ identity }) => identity.id === id);
      const why = left ? "you have left this match" : "this match is between other players";
      throw new Refusal("forbidden", `${why}; you can spectate`);
    }
    checkChoices(battle.encounter!, request);
    const others = players.filter((member) => member.identity.id !== id);
    const taken = new Set(others.map((member) => member.place!.seat));
    const invitee = invited?.find(({ identity }) => identity.id === id);
    return choosePlace(battle, invitee ? { ...request, team: invitee.team } : request, taken);
  }
}
