import { RULES_VERSION, SNAPSHOT_VERSION } from "../../engine/index.ts";
import type { RoomTicket } from "../matchmaking/admission.ts";
import type { SavedRoster } from "../seats/roster.ts";

/** Goes up when a Fray that reads the last one would misread a `RoomRecord`, or a checkpoint's totals. */
export const RECORD_FORMAT = 1;

/** A battle is handed only between nodes that agree on this. */
export const HANDOVER_FORMAT = `${RULES_VERSION}.${SNAPSHOT_VERSION}.${RECORD_FORMAT}`;

/** What a room knows beside its battle, as plain JSON. */
export interface RoomRecord {
  format: number;
  ticket: Pick<RoomTicket, "encounter" | "private" | "lobby" | "invited" | "rated" | "rematch" | "match">;
  sequel: string;
  roster: SavedRoster;
  /** A studio's own state, as JSON. */
  custom?: string;
  /** The seconds for which a match still waits for its players: null until the first has come, and 0 once begun. */
  startsIn: number | null;
  playedAt: number | null;
}
