import type { Attendance } from "./matchmaking/attendance.ts";
import type { LiveBattle } from "./battle/live-battle.ts";
import type { Talk } from "./battle/talk.ts";
import type { RoomHost } from "./host.ts";
import type { Idleness } from "./matchmaking/idleness.ts";
import type { Arrival } from "./moving/adoption.ts";
import type { DearBattles } from "./battle/thread-share.ts";

/** A battle room, as the node sees it. */
export interface HostedBattle {
  readonly roomId: string;
  readonly clients: { length: number };
  readonly live: LiveBattle;
  /** Its battle has ended, or is no longer this node's. */
  readonly over: boolean;
  /** It began on another node, or in an earlier process. */
  readonly resumed: boolean;
  /** Someone has been given a place, and is still connecting. */
  readonly expectsSomeone: boolean;
  readonly idleness: Idleness;
  /** Its pack's catalog as JSON, for a node that lacks the pack. */
  catalogText(): Promise<string>;
  /** `cause` is for its players and the log. */
  end(cause?: string): Promise<void>;
  /** Tells matchmaking how it stands. */
  relist(): void;
  /** Removes a player for good. Gives whether they had a place. */
  remove(player: string): Promise<boolean>;
  /** Stores the battle for another node, and closes. False if the store did not take it, and it goes on here. */
  move(crashed: boolean): Promise<boolean>;
}

/** What the rooms of one `createRooms` share. */
export interface RoomNode {
  host: RoomHost;
  attendance: Attendance;
  talk: Talk;
  battles: Set<HostedBattle>;
  /** By battle: those for which a room is being made. */
  arrivals: Map<string, Arrival>;
  dear: DearBattles;
  /** Throws a refusal unless the node takes another battle. When it is full, an idle one gives way. */
  makeSpace(forLobby: boolean, weight: number): void;
  /** The name under which the server has defined the battle room. */
  battleRoomName(): string;
}
