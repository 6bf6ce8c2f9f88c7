/** The profile HTTP API. Every call acts on the profile of its bearer token, and answers with a code and data. */
export const PROFILE_PATHS = {
  /** GET: `ProfileResult<Profile>`. */
  profile: "/profile",
  /** PUT `{ class }`: `ProfileResult<Profile>`. */
  class: "/profile/class",
  /** POST `{ id }`: wears an owned item, freeing its slot first. `ProfileResult<Profile>`. */
  equip: "/profile/equip",
  /** POST `{ id }`: `ProfileResult<Profile>`. */
  unequip: "/profile/unequip",
  /** POST `{ id }`: destroys an owned item. `ProfileResult<Profile>`. */
  discard: "/profile/discard",
  /** GET `?limit=20&before=CURSOR`, or `?battle=ID` for that one alone: `ProfileResult<HistoryPage>`. */
  history: "/profile/history",
  /** GET, for game masters: `ProfileResult<BattlePage>`, paged as history is. `/replays/ID` is a replay's file. */
  replays: "/replays",
} as const;

export const PROFILE_CODES = [
  "ok",
  "badRequest",
  "unauthorized",
  "forbidden",
  "unknownClass",
  "notOwned",
  "retired",
  "notFound",
  "tooFast",
  "unavailable",
] as const;
export type ProfileCode = (typeof PROFILE_CODES)[number];
export type ProfileRefusal = Exclude<ProfileCode, "ok">;

export type ProfileResult<Data> = { code: "ok"; data: Data } | { code: ProfileRefusal; data: null };

/** All that is stored of an item: its template's id and its roll. */
export interface Loot {
  item: string;
  quality: number;
}

/** An owned item, with everything but its id, template and quality worked out from today's pack. */
export interface OwnedItem extends Loot {
  id: string;
  worn: boolean;
  /** Its template has left the pack. It has no slot or stats until the template returns. */
  retired: boolean;
  name: string;
  icon: string;
  description: string;
  slot: string | null;
  tier: string;
  stats: Record<string, number>;
}

/** A set of which the player owns at least one item. */
export interface SetProgress {
  id: string;
  name: string;
  description: string;
  items: string[];
  /** How many of its items are worn. */
  worn: number;
  /** The numbers of pieces at which it gives something, ascending. */
  steps: { pieces: number; description: string; active: boolean }[];
  active: boolean;
}

/** A newcomer's is 1500, give or take a `deviation` of 500. */
export interface Rating {
  rating: number;
  deviation: number;
  matches: number;
}

export interface Profile {
  id: string;
  /** Null until one is chosen; a seat's own class is played then. */
  class: string | null;
  /** The classes that may be chosen. */
  classes: { id: string; name: string; icon: string; description: string }[];
  /** Every slot that an item of the pack uses. */
  slots: string[];
  /** Newest first. The loadout is the items that are `worn`. */
  inventory: OwnedItem[];
  sets: SetProgress[];
  /** By encounter, for those in which the player has played a rated match. */
  ratings: Record<string, Rating>;
  /** Loot that this node has rolled for the player and not yet committed. */
  pending: Loot[];
}

/** How a battle ended. `interrupted`: its node died first. `error`: its rules threw. */
export type EndReason = "victory" | "timeout" | "ended" | "runaway" | "error" | "interrupted";

export interface HistoryEntry {
  battle: string;
  encounter: string;
  /** Milliseconds since 1970. */
  endedAt: number;
  seconds: number;
  reason: EndReason;
  /** The winning team, or null if there was none. */
  winner: number | null;
  won: boolean;
  /** The player chose to go before the end, or was removed. */
  left: boolean;
  damage: number;
  healing: number;
  loot: Loot[];
}

export interface HistoryPage {
  battles: HistoryEntry[];
  /** Pass it as `before` for the next page. */
  next: string | null;
}

export interface BattleEntry {
  battle: string;
  encounter: string;
  startedAt: number;
  seconds: number;
  /** Null while it runs. */
  reason: EndReason | null;
  winner: number | null;
}

export interface BattlePage {
  battles: BattleEntry[];
  next: string | null;
}
