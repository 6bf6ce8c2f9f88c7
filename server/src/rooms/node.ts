import type { Attendance } from "./matchmaking/attendance.ts";
import type { RoomHost } from "./host.ts";
import type { Idleness } from "./matchmaking/idleness.ts";
import type { DearBattles } from "./battle/thread-share.ts";

/** A battle room, as the node sees it. */
export interface HostedBattle {
  readonly roomId: string;
  readonly clients: { length: number };
  readonly over: boolean;
  readonly idleness: Idleness;
  /** `cause` is for its players and the log. */
  end(cause?: string): Promise<void>;
}

/** What the rooms of one `createRooms` share. */
export interface RoomNode {
  host: RoomHost;
  attendance: Attendance;
  battles: Set<HostedBattle>;
  dear: DearBattles;
  /** Throws a refusal unless the node takes another battle. When it is full, an idle one gives way. */
  makeSpace(forLobby: boolean): void;
  /** The name under which the server has defined the battle room. */
  battleRoomName(): string;
}
