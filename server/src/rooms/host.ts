import type { AuthContext, Client } from "@colyseus/core";
import type { Logger } from "pino";
import type { RefusalReason, Role } from "../../../shared/wire/index.ts";
import type { LoadedPack } from "../content/index.ts";
import type { BattleProblem } from "../engine/index.ts";
import type { BattleHooks } from "./battle/studio.ts";
import { may } from "../ops/roles.ts";
import type { Keeper } from "../store/index.ts";
import type { TalkOptions } from "./battle/talk.ts";

export interface Identity {
  id: string;
  name: string;
  role: Role;
  /** What the queue matches them by, in place of the rating in their profile. */
  rating?: number;
}

/** A matchmaking request. Only a route that knows which proxies to believe gives `address`. */
export type JoinContext = AuthContext & { address?: string };

/** Whom a backend's ticket seats, and where. */
export interface HeldTicket {
  identity: Identity;
  roomId: string;
  pass: "fresh" | "expired";
}

export interface RoomLimits {
  /** Battles and queues that one player may be in at once on a node, or have a seat kept in. Admins are exempt. */
  roomsPerPlayer: number;
  /** Battles that the players of one address may be in at once on a node. */
  roomsPerAddress: number;
  spectatorsPerRoom: number;
  messagesPerSecond: number;
  /** Bytes that may wait for a client that has stopped reading, before it is dropped. */
  queuedBytes: number;
  /** How long a seat is held for a player who has asked for it and not yet connected. */
  reserveSeconds: number;
  /** How long a client that has connected may take to acknowledge its join. */
  joinSeconds: number;
  /** How long a room waits for a player who dropped. */
  reconnectSeconds: number;
  /** How often a player may come back by a reconnection token, which passes none of matchmaking's limits. */
  reconnectsPerMinute: number;
  /** How long a private match waits for its players before trees take their seats. */
  gatherSeconds: number;
  /** How long a battle that would begin waits for players who are still loading. */
  loadSeconds: number;
  /** How long a room stays open once its battle is over. */
  lingerSeconds: number;
  /** How far in rating the queue looks for a player's match at first, and how much further with each second. */
  ratingWindow: number;
  ratingWidening: number;
}

export const ROOM_LIMITS: RoomLimits = {
  roomsPerPlayer: 4,
  roomsPerAddress: 50,
  spectatorsPerRoom: 32,
  messagesPerSecond: 120,
  queuedBytes: 512 * 1024,
  reserveSeconds: 10,
  joinSeconds: 5,
  reconnectSeconds: 30,
  reconnectsPerMinute: 30,
  gatherSeconds: 300,
  loadSeconds: 30,
  lingerSeconds: 15,
  ratingWindow: 100,
  ratingWidening: 50,
};

export type DropReason = "badMessage" | "flooding" | "notReading" | "joinTimeout";

/** Calls for metrics. The first two come once per tick of every room, so keep them cheap. */
export interface RoomMetrics {
  ticked(tookMs: number, lateMs: number, tickMs: number, weight: number): void;
  sent(bytes: number): void;
  refused(reason: RefusalReason): void;
  dropped(reason: DropReason): void;
  problem(kind: BattleProblem["kind"]): void;
  resumed(after: "handover" | "crash"): void;
  ended(reason: "victory" | "timeout" | "ended" | "runaway" | "error"): void;
}

/** All that rooms need from the server around them. */
export interface RoomHost {
  /** The pack for new battles. A running battle keeps its own. */
  pack(): LoadedPack;
  /** Who holds this token. A throw refuses the join: as it is if it is a `Refusal`, else as `unauthorized`. */
  authenticate(token: string | undefined, context: AuthContext): Promise<Identity>;
  /** Null for a token that is no ticket. Throws a `Refusal` for one that is not valid. */
  ticketOf(token: string | undefined): Promise<HeldTicket | null>;
  keeper: Keeper;
  hooks?: BattleHooks;
  logger: Logger;
  /** Asked on the node that is about to open a battle. Throw a `Refusal` to turn it down, or a `NodeFull`. */
  admitBattle(weight: number): void;
  /** While true, matchmaking sends nobody new to this node's battles. Their own players can still return. */
  draining(): boolean;
  /** Whether battles are stored as they run, to be resumed. */
  durable: boolean;
  /** How many battles of other nodes this one would take up now. */
  space(): number;
  /** Whether it is in touch with the other nodes' matchmaking. */
  reachable(): boolean;
  metrics: RoomMetrics;
  limits?: Partial<RoomLimits>;
  talk: TalkOptions;
}

export function limitsOf(host: Pick<RoomHost, "limits">): RoomLimits {
  return { ...ROOM_LIMITS, ...host.limits };
}

/** The id of the player behind a connection. */
export function playerOf(client: Client): string {
  return (client.auth as Identity).id;
}

export function isStaff(identity: Identity): boolean {
  return may(identity.role, "direct");
}
