// What happens on the matchmaking request, before any room is made or any seat is reserved.
import { ErrorCode, matchMaker, RegisteredHandler, type AuthContext, type IRoomCache } from "@colyseus/core";
import { z } from "zod";
import {
  DEFAULT_ENCOUNTER,
  isForCrowds,
  PROTOCOL_VERSION,
  type JoinOptions,
  type RefusalReason,
} from "../../../../shared/wire/index.ts";
import { joinOptions } from "../../../../shared/wire/messages.ts";
import { unknownName, type EncounterConfig, type Pack } from "../../engine/index.ts";
import type { Kit } from "../../store/index.ts";
import type { MatchTerms } from "../battle/match.ts";
import type { Attendee } from "./attendance.ts";
import { isStaff, type Identity, type JoinContext, type RoomHost } from "../host.ts";
import { checkPartySize, noSuchParty } from "./line.ts";
import { claimIn, type Placement } from "./placement.ts";
import { moving, Refusal } from "../refusal.ts";

/** A player's request for a place in a room. */
export interface PlaceRequest
  extends Pick<JoinOptions, "class" | "team" | "spectate" | "resumes" | "loading">, Attendee {
  /** The class in the player's profile, if the encounter has it. */
  usualClass?: string;
  /** Matchmaking chose the room; the player did not name it. */
  matched?: boolean;
  /** They hold a ticket for this room. */
  pass?: "fresh" | "expired";
  /** Server code asked, and Colyseus chooses the room, so no place is held yet. */
  unclaimed?: boolean;
}

/** A player's request for a place in a queue. */
export type QueueRequest = PlaceRequest & Pick<JoinOptions, "party" | "partySize">;

/** A player of a match that a queue has formed. */
export interface Invitee extends Attendee {
  team?: number;
}

/** A room's options. Admission replaces the client's with these, so a room can trust them. */
export interface RoomTicket {
  encounter: string;
  /** The room in which matchmaking has a place held. */
  roomId?: string;
  request?: PlaceRequest;
  private?: boolean;
  /** It is private, and waits until its host starts it. */
  lobby?: boolean;
  /** The players of a match that a queue has formed. */
  invited?: Invitee[];
  /** Its result changes their ratings. */
  rated?: boolean;
  /** The key by which the players of an earlier battle find this lobby. */
  rematch?: string;
  /** A backend made it. */
  match?: MatchTerms;
  /** For a new `match`: a `Founding` as JSON, since Colyseus would copy it piece by piece. */
  founding?: string;
  /** The id of a battle that this node has taken up, and that the room is for. */
  arrival?: string;
}

/** What matchmaking knows of a battle. */
export interface BattleListing {
  encounter: string;
  battle: string;
  /** Its hash. */
  pack: string;
  private: boolean;
  /** A queue has formed it. */
  match: boolean;
  rematch?: string;
  /** Whether it takes strangers and has a free seat. */
  open: boolean;
  /** Who has a seat to come to, or to return to. */
  players: string[];
  /** It is being resumed. Colyseus lists a room before it hears calls, and one made in between is never answered. */
  arriving?: boolean;
}

/** Sends Colyseus's own search straight to the room that admission chose; for server code, to any open one. */
export class PlacedHandler extends RegisteredHandler {
  override getFilterOptions({ roomId, encounter = DEFAULT_ENCOUNTER }: Partial<RoomTicket>): object {
    return roomId === undefined ? { encounter, open: true } : { roomId };
  }
}

/** Checks a token for a room's static `onAuth`, and lets nothing but a refusal reach the client. */
export async function identify(
  host: Pick<RoomHost, "authenticate">,
  token: string | undefined,
  context: AuthContext,
): Promise<Identity> {
  try {
    // Only these: Colyseus gives meaning to other keys, such as `sessionId`.
    const { id, name, role, rating } = await host.authenticate(token, context);
    return rating === undefined ? { id, name, role } : { id, name, role, rating };
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal("unauthorized", "sign in, and send a valid token");
  }
}

export function encounterIn(pack: Pack, id: string): EncounterConfig {
  const encounter = pack.encounters.get(id);
  if (encounter) return encounter;
  const known = pack.encounters.list.map((other) => other.id);
  throw new Refusal("unknownEncounter", unknownName("encounter", id, known));
}

export function classIn(encounter: EncounterConfig, kit: Kit): string | undefined {
  return encounter.classes.find(({ id }) => id === kit.class)?.id;
}

export function checkChoices(encounter: EncounterConfig, request: PlaceRequest): void {
  if (request.spectate) return;
  const classes = encounter.classes.map((unit) => unit.id);
  if (request.class !== undefined && !classes.includes(request.class)) {
    throw new Refusal("unknownClass", unknownName("class", request.class, classes));
  }
  if (!encounter.seats.some((seat) => seat.team === (request.team ?? seat.team))) {
    throw new Refusal("badOptions", `${encounter.id} has no such seat`);
  }
}

/** Stands for the method when the server's own code has called Colyseus's `matchMaker`. */
const FROM_CODE = "from code";

interface Arrival extends Attendee, Pick<PlaceRequest, "pass"> {
  options: JoinOptions;
  method: string;
  /** The room's name; for `joinById`, its id. */
  room: string;
}

export class Admission {
  private readonly host: RoomHost;
  private readonly placement: Placement;
  /** What each client asked for, since a retry brings back its options with a ticket written over them. */
  private readonly asked = new WeakMap<object, JoinOptions>();

  constructor(host: RoomHost, placement: Placement) {
    this.host = host;
    this.placement = placement;
  }

  toBattle(token: string, raw: unknown, context: AuthContext): Promise<Identity> {
    return this.admit(token, raw, context, (arrival) => this.battleTicket(arrival));
  }

  toQueue(token: string, raw: unknown, context: AuthContext): Promise<Identity> {
    return this.admit(token, raw, context, (arrival) => this.queueTicket(arrival));
  }

  private async admit(
    token: string,
    raw: unknown,
    context: JoinContext,
    issue: (arrival: Arrival) => Promise<RoomTicket>,
  ): Promise<Identity> {
    try {
      const held = await this.host.ticketOf(token);
      const identity = held?.identity ?? (await identify(this.host, token, context));
      const route = routeOf(context);
      if (held && (route.method !== "joinById" || route.room !== held.roomId))
        throw new Refusal("forbidden", "a ticket opens only its own seat: join its room by id");
      const options = this.asked.get(raw as object) ?? parseOptions(raw);
      this.asked.set(raw as object, options);
      const ticket = await issue({ identity, address: context.address, options, pass: held?.pass, ...route });
      // Colyseus goes on to match, create and join with this very object, and brings it back if it retries.
      for (const key of Object.keys(raw as object)) Reflect.deleteProperty(raw as object, key);
      Object.assign(raw as object, options, ticket);
      return identity;
    } catch (error) {
      const known = Refusal.from(error);
      if (!known) this.host.logger.error({ err: error }, "matchmaking failed");
      const refusal = known ?? new Refusal("unavailable", "matchmaking failed; try again");
      this.host.metrics.refused(refusal.reason);
      throw refusal;
    }
  }

  private async battleTicket({
    identity,
    address,
    options,
    method,
    room,
    pass,
  }: Arrival): Promise<RoomTicket> {
    const { team, spectate, resumes, loading } = options;
    const request = { identity, address, class: options.class, team, spectate, resumes, loading, pass };
    const id = options.encounter ?? DEFAULT_ENCOUNTER;
    if (options.party !== undefined || options.partySize !== undefined)
      throw new Refusal("badOptions", "a party is for a queue; elsewhere friends meet in a lobby");
    if (options.rematch && (method !== "joinOrCreate" || spectate))
      throw new Refusal("badOptions", "a rematch is for players, and is entered with joinOrCreate");
    if (method === FROM_CODE) {
      const access = options.encounter && encounterIn(this.host.pack().pack, id).access;
      if (access === "backend" || (access === "staff" && !isStaff(identity)))
        throw new Refusal("forbidden", `${id} is for ${access === "staff" ? "staff" : "the backend"}`);
      return { encounter: id, request: { ...request, unclaimed: true } };
    }
    if (method === "joinById") {
      const refusal = await claimIn(room, request).catch((error: { code?: number }) => {
        // No answer: the room has left its node since it was looked up, or that node has died.
        throw error.code === ErrorCode.MATCHMAKE_UNHANDLED ? moving() : error;
      });
      if (refusal) throw refusal;
      return { encounter: id, request };
    }

    const loaded = this.host.pack();
    const encounter = encounterIn(loaded.pack, id);
    checkChoices(encounter, request);
    const watching = options.spectate === true && method !== "create" && !options.private;
    if (encounter.access === "backend")
      throw new Refusal("forbidden", `${id} is started only by the backend`);
    if (!isStaff(identity)) checkAccess(encounter, options, watching);
    // A node has space for few of these, and one player must not keep it from the hundreds who would share it.
    if (
      (method === "create" || options.rematch) &&
      !isStaff(identity) &&
      isForCrowds(encounter.access, encounter.seats.length)
    )
      throw new Refusal("forbidden", `${id} is too large for a room of one's own; join it instead`);
    if (method === "create")
      return { encounter: id, request, private: options.private, lobby: options.lobby };
    if (options.rematch)
      return this.rematchTicket(room, { encounter: id, request, rematch: options.rematch });
    if (options.private) throw new Refusal("badOptions", "a private room is made with create");

    // The room that is chosen must have a unit of their class, even if only their profile names it.
    const unnamed = options.class === undefined && !watching && encounter.classes.length > 1;
    const usualClass = unnamed
      ? classIn(encounter, await this.host.keeper.kit(identity.id, loaded))
      : undefined;
    const ticket = { encounter: id, request: { ...request, usualClass, matched: true } };
    const roomId = await this.placement.place({
      roomName: room,
      encounter: id,
      request: ticket.request,
      choose: (rooms) => chooseBattles(rooms, identity.id, watching),
      create: method === "join" || watching ? new Refusal("notFound", "no such battle is open") : ticket,
    });
    return { ...ticket, roomId };
  }

  /** The first to ask opens the lobby, so it needs nothing of the old room, which may have closed. */
  private async rematchTicket(
    roomName: string,
    asked: RoomTicket & { request: PlaceRequest },
  ): Promise<RoomTicket> {
    const ticket = { ...asked, private: true, lobby: true };
    const roomId = await this.placement.place({
      roomName,
      encounter: ticket.encounter,
      request: ticket.request,
      choose: (rooms: IRoomCache<BattleListing>[]) =>
        rooms.filter(({ metadata }) => metadata?.rematch === ticket.rematch),
      create: ticket,
      // A second lobby would split the group.
      final: ["full", "forbidden", "unavailable"],
    });
    return { ...ticket, roomId };
  }

  private async queueTicket({ identity, address, options, method, room }: Arrival): Promise<RoomTicket> {
    if (method !== "joinOrCreate") throw new Refusal("badOptions", "a queue is entered with joinOrCreate");
    const { party, partySize } = options;
    const request: QueueRequest = {
      identity,
      address,
      class: options.class,
      party,
      partySize,
      matched: true,
    };
    const final: RefusalReason[] = ["full", "badOptions", "unknownClass"];
    const search = { roomName: room, request, final, choose: (rooms: IRoomCache[]) => rooms };
    if (party !== undefined && partySize === undefined) {
      // A code is all that a friend has, so without an encounter every queue is asked.
      const roomId = await this.placement.place({
        ...search,
        encounter: options.encounter,
        create: noSuchParty(),
      });
      const [listed] = await matchMaker.query({ roomId });
      if (!listed) throw noSuchParty();
      return { encounter: listed.metadata.encounter, request, roomId };
    }
    const { pack } = this.host.pack();
    const fallback = pack.encounters.list.find((other) => other.access === "queue")?.id ?? DEFAULT_ENCOUNTER;
    const encounter = encounterIn(pack, options.encounter ?? fallback);
    if (encounter.access !== "queue")
      throw new Refusal("badOptions", `${encounter.id} has no queue; join it directly`);
    checkChoices(encounter, request);
    checkPartySize(encounter, partySize);
    const ticket = { encounter: encounter.id, request };
    return { ...ticket, roomId: await this.placement.place({ ...search, ...ticket, create: ticket }) };
  }
}

function parseOptions(raw: unknown): JoinOptions {
  // The version comes first, since another version's options may not parse.
  const protocol = (raw as JoinOptions | null)?.protocol;
  if (typeof protocol === "number" && protocol !== PROTOCOL_VERSION) {
    throw new Refusal("wrongProtocol", `this server speaks protocol ${PROTOCOL_VERSION}, not ${protocol}`);
  }
  const parsed = joinOptions.safeParse(raw);
  if (!parsed.success) throw new Refusal("badOptions", z.prettifyError(parsed.error));
  // A misspelt option would otherwise pass for a default, and put the player in the wrong battle.
  const known = Object.keys(joinOptions.shape);
  const stray = Object.keys(raw as object).find((name) => !known.includes(name));
  if (stray !== undefined) throw new Refusal("badOptions", unknownName("option", stray, known));
  return parsed.data.lobby || parsed.data.rematch ? { ...parsed.data, private: true } : parsed.data;
}

/** Colyseus does not tell `onAuth` which method was called, but the request's path does, if there is a request. */
function routeOf(context: AuthContext): Pick<Arrival, "method" | "room"> {
  if (!context.req) return { method: FROM_CODE, room: "" };
  const { pathname } = new URL((context.req as { url: string }).url, "http://node");
  const [method = "", room = ""] = pathname.split("/").filter(Boolean).slice(-2).map(decodeURIComponent);
  return { method, room };
}

function checkAccess({ id, access }: EncounterConfig, options: JoinOptions, watching: boolean): void {
  if (access === "staff") throw new Refusal("forbidden", `${id} is for game masters and admins`);
  if (watching) return;
  if (options.spectate) throw new Refusal("badOptions", "a spectator cannot start a battle");
  if (access === "queue" && !options.private) {
    throw new Refusal("badOptions", `${id} is played through the queue, or in a private room`);
  }
}

function chooseBattles(rooms: IRoomCache<BattleListing>[], player: string, watching: boolean): IRoomCache[] {
  const listed = rooms.filter(({ metadata }) => !metadata?.private && !metadata?.arriving);
  if (watching) return listed;
  const own = listed.filter((room) => room.metadata?.players.includes(player));
  return [...own, ...listed.filter((room) => room.metadata?.open)];
}
