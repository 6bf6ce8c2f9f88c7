import type { Attendance } from "./attendance.ts";
import type { RoomHost } from "./host.ts";

/** A battle room, as the node sees it. */
export interface HostedBattle {
  readonly roomId: string;
  readonly clients: { length: number };
  readonly over: boolean;
  end(): Promise<void>;
}

/** What the rooms of one `createRooms` share. */
export interface RoomNode {
  host: RoomHost;
  attendance: Attendance;
  battles: Set<HostedBattle>;
  /** The name under which the server has defined the battle room. */
  battleRoomName(): string;
}
