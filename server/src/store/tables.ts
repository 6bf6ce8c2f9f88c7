import type { Generated, Kysely } from "kysely";
import type { EndReason } from "../../../shared/profile.ts";

/** Times are milliseconds since 1970. */
export interface Tables {
  fray_version: { version: number };
  players: { id: string; class: string | null };
  /** `worn` is 0, or the item's place in the order in which the player put things on. */
  items: { id: string; player: string; template: string; quality: number; worn: number; gained_at: number };
  /** `reason` is null until the result and the rewards are committed, which happens once. */
  battles: {
    id: string;
    encounter: string;
    started_at: number;
    updated_at: number;
    seconds: number;
    reason: EndReason | null;
    winner: number | null;
    /** Rises each time that a node takes the battle up. Only a write that names it is stored. */
    epoch: number;
  };
  participants: {
    battle: string;
    player: string;
    started_at: number;
    damage: number;
    healing: number;
    won: number;
    /** JSON. */
    loot: string;
    /** JSON, as of the last write of their totals. Version 0.1.0 stored none. */
    turnout: string | null;
  };
  /** `mu` and `sigma` are OpenSkill's. */
  ratings: { player: string; encounter: string; mu: number; sigma: number; matches: number };
  packs: { hash: string; deflated: Uint8Array };
  /** `header` and `result` are JSON. `idle` is 1 if no person had a real part in the battle. */
  replays: {
    battle: string;
    started_at: number;
    pack: string;
    header: string;
    result: string | null;
    idle: Generated<number>;
  };
  /** `position` is where the piece begins in the whole journal. */
  journals: { battle: string; position: number; deflated: Uint8Array };
  /** A battle that has a room, or should have one. `record` is the room's own JSON. */
  rooms: {
    battle: string;
    room: string;
    realm: string;
    /** Null once its node has let go of it. */
    owner: string | null;
    played: number;
    strikes: number;
    crashes: number;
    record: string;
    /** Why it could not be resumed. */
    cause: string | null;
  };
  checkpoints: { battle: string; deflated: Uint8Array };
  /** The last seconds of a journal, until they are in `journals`. */
  tails: { battle: string; position: number; bytes: Uint8Array };
  /** `seen_at` is by the database's clock. `offer` is JSON. */
  nodes: { id: string; realm: string; seen_at: number; offer: string };
  /** A battle that a backend made. `digest` is of its request, and `metadata` is JSON. */
  matches: { id: string; battle: string; room: string; digest: string; metadata: string };
  /** What a backend is told of each battle, as JSON. Positions count from 1 in the order of their commits, with no gap. */
  results: {
    position: number;
    battle: string;
    body: string;
    stored_at: number;
    /** When to post it to the webhook: 0 until it has been tried, and null once there is no need. */
    due_at: number | null;
    attempts: number;
  };
  /** One row. `stored` is the last position of `results`, and `posting` is 1 once any node has had a webhook. */
  feed: { since: number; stored: number; posting: number };
}

export type Database = Kysely<Tables>;
