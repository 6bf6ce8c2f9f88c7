export interface StoreStatus {
  reachable: boolean;
  /** The database has never taken this node, and will not until someone mends the set-up. */
  misconfigured: boolean;
  /** Results that are not committed yet. */
  unsaved: number;
  spoolBytes: number;
  /** A result could not be spooled and is held in memory only. The node should take no new battle. */
  spoolFull: boolean;
}

/** The results of the whole store that the webhook has not taken. */
export interface Backlog {
  undelivered: number;
  /** When the oldest of them was stored. */
  oldest: number | null;
}

/** What the store's thread says without being asked. */
export type Notice =
  /** `fenced`: a write was refused, since the battle has passed to another node. */
  | { type: "saved" | "spooled" | "fenced"; battle: string; epoch: number | undefined }
  | { type: "status"; status: StoreStatus }
  | { type: "backlog"; backlog: Backlog }
  | { type: "posted"; taken: boolean }
  | { type: "log"; level: "info" | "warn" | "error"; message: string; battle?: string; error?: unknown };

export type Notify = (notice: Notice) => void;
