import type { ResultCode } from "../codes.ts";
import type { Loot } from "../profile.ts";
import type { Catalog } from "./catalog.ts";

/** Raised whenever a client written for the last one would misread the state or a message. */
export const PROTOCOL_VERSION = 1;

export const BATTLE_ROOM = "battle";
export const QUEUE_ROOM = "queue";
export const DEFAULT_ENCOUNTER = "dragon-lair";

/** Whether an encounter is an open one so large that players may only join it, and not make rooms of their own. */
export function isForCrowds(access: string, seats: number): boolean {
  return access === "open" && seats > 64;
}

export type Role = "player" | "gm" | "admin";

/** Why a join was refused, with the HTTP status that goes with it. */
export const REFUSALS = {
  badOptions: 400,
  unauthorized: 401,
  forbidden: 403,
  unknownEncounter: 404,
  unknownClass: 404,
  notFound: 404,
  full: 409,
  replaced: 409,
  ended: 410,
  wrongProtocol: 426,
  tooManyRooms: 429,
  rateLimited: 429,
  draining: 503,
  overloaded: 503,
  unavailable: 503,
} as const;
export type RefusalReason = keyof typeof REFUSALS;

/** A refusal's message starts with its reason, because only the text survives every hop. */
export function refusalReason(message: string): RefusalReason | null {
  const [reason = ""] = message.split(":", 1);
  return Object.hasOwn(REFUSALS, reason) ? (reason as RefusalReason) : null;
}

/** Why the server closed a socket, beside Colyseus's own codes. Only after `moved` is there a battle to return to. */
export const CLOSE_CODES = {
  ended: 4100,
  replaced: 4101,
  badMessage: 4102,
  failed: 4103,
  matched: 4104,
  moved: 4105,
  removed: 4106,
} as const;

/** What a client may send to a battle. A message's payload, if it has one, is `NAMEMessage` in messages.ts. */
export const CLIENT_MESSAGES = {
  input: "input",
  cast: "cast",
  command: "command",
  console: "console",
  catalog: "catalog",
  checksum: "checksum",
  follow: "follow",
  totals: "totals",
  ready: "ready",
  start: "start",
  remove: "remove",
  chat: "chat",
  ping: "ping",
  talk: "talk",
  rematch: "rematch",
  echo: "echo",
} as const;

export interface CommandReply {
  code: ResultCode;
  output?: string;
}

/** The answer to `follow`. */
export type FollowCode = "ok" | "seated" | "absent" | "tooFast";

export interface FollowReply {
  code: FollowCode;
}

/** The answer to `ready`, `start` or `remove`. */
export type LobbyCode = "ok" | "begun" | "noSeat" | "notHost" | "notReady" | "absent" | "paused";

export interface LobbyReply {
  code: LobbyCode;
}

/** A waiting room, by the indexes of its seats. */
export interface LobbyMessage {
  /** Null unless the room is a lobby, and one of its players is there. */
  host: number | null;
  ready: number[];
}

/** What a battle answers to each message that may be sent as a request. */
export interface BattleReplies {
  cast: CommandReply;
  command: CommandReply;
  console: CommandReply;
  catalog: Catalog;
  ready: LobbyReply;
  start: LobbyReply;
  remove: LobbyReply;
  follow: FollowReply;
  totals: TotalsMessage;
  chat: TalkReply;
  ping: TalkReply;
  talk: TalkSwitches;
}

/** The most characters in a line of chat. */
export const MOST_CHAT = 200;

/** The answer to `chat` or `ping`. */
export type TalkCode = "ok" | "off" | "noSeat" | "tooFast" | "empty" | "tooLong" | "filtered";

export interface TalkReply {
  code: TalkCode;
}

/** The answer to `talk`: what the server has switched on. */
export interface TalkSwitches {
  chat: boolean;
  pings: boolean;
}

/** Who said something. The name is there because the seat may be another's by the time that it is read. */
export interface Speaker {
  seat: number;
  name: string;
}

/** What whoever has a seat has done in this battle, with their summons. Damage includes what shields took. */
export interface SeatTotals {
  seat: number;
  damage: number;
  healing: number;
}

/** Until the end, it leaves out the other teams' seats whose units you do not see. */
export interface TotalsMessage {
  seats: SeatTotals[];
}

export interface ChecksumMessage {
  tick: number;
  checksum: number;
}

export interface RewardMessage {
  /** `pending` loot is not in the inventory yet; `committed` follows once it is. */
  status: "pending" | "committed";
  won: boolean;
  loot: Loot[];
  /** The join option by which this battle's players meet again. */
  rematch: string;
}

/** What a battle sends beside its patches. */
export interface BattleMessages {
  checksum: ChecksumMessage;
  reward: RewardMessage;
  /** The last, for a connection that has asked for any. */
  totals: TotalsMessage;
  lobby: LobbyMessage;
  chat: Speaker & { to: "team" | "all"; text: string };
  /** In metres. */
  ping: Speaker & { x: number; y: number };
  /** That player has asked for a rematch. */
  rematch: Speaker;
  /** A number to send straight back as `echo`, by which the server times the round trip. */
  echo: number;
}

/** What a queue sends. */
export interface QueueMessages {
  waiting: { players: number; needed: number };
  /** To a party's members, whenever one comes or goes. It is in the queue once it has `size` players. */
  party: { code: string; encounter: string; size: number; players: string[] };
  /** Join this room by its id; a seat is held there. */
  match: { roomId: string };
}

/** The most characters of JSON in a player's command, each of which is journalled. */
export const MOST_COMMAND = 256;
