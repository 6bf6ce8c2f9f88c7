import type { Act, BuffChange, Json, RemovalReason } from "../../shared/codes.ts";
import type { ClipData } from "../../shared/motion/index.ts";
import type { Catalog } from "../../shared/wire/index.ts";
import type { FrayError } from "./errors.ts";

// Lengths are in metres, angles in radians and times in seconds, unless a name says otherwise.

export type BuffInfo = Catalog["buffs"][number];
export type SkillInfo = Catalog["skills"][number];
export type UnitInfo = Catalog["units"][number];

export type ResourceInfo = Catalog["resources"][number];

export interface Point {
  x: number;
  y: number;
}

/** A buff on a unit. The same object is kept up to date for as long as the buff lives. */
export interface Buff {
  /** No other buff of this battle has it. */
  readonly id: number;
  /** The catalog's entry: id, name, icon, description, tags. */
  readonly info: BuffInfo;
  readonly owner: Unit;
  /** Who applied it; null if that unit has left or is hidden. */
  readonly source: Unit | null;
  readonly skill: SkillInfo | null;
  readonly stacks: number;
  readonly level: number;
  /** The tick at which it ends; `Infinity` if it is permanent, as are the two below. */
  readonly endsAt: number;
  readonly duration: number;
  readonly remaining: number;
}

/** A unit as it should be drawn now: predicted if it is yours, otherwise interpolated. */
export interface Unit extends Readonly<Point> {
  readonly id: number;
  readonly name: string;
  readonly team: number;
  /** The catalog's entry for its template. */
  readonly info: UnitInfo;
  readonly seat: Seat | null;
  readonly hp: number;
  readonly maxHp: number;
  readonly mana: number;
  readonly maxMana: number;
  readonly shield: number;
  readonly alive: boolean;
  /** It is in stealth, and this client may see it anyway. One that may not be seen is not among the units. */
  readonly hidden: boolean;
  readonly radius: number;
  readonly z: number;
  readonly facing: number;
  /** The id of the clip that it is playing, and how many ticks (with a fraction) have been played. */
  readonly clip: string | null;
  readonly clipTicks: number;
  /** That clip's length, tags and hit shape. */
  readonly clipInfo: ClipData | null;
  /** The poses that it shows, by part, such as `{ legs: "wading" }`. */
  readonly pose: Record<string, string>;
  /** Oldest first. */
  readonly buffs: readonly Buff[];
  /** Its bars beside hp and mana, and what plug-ins say of it: those that this client may see. */
  readonly resources: readonly Resource[];
  readonly values: Readonly<Record<string, Json>>;
  can(act: Act): boolean;
}

export interface Resource {
  readonly info: ResourceInfo;
  /** Both are rounded down: to whole numbers, or to hundredths in a bar of 10 or less. */
  readonly value: number;
  readonly max: number;
}

/** Something that the encounter shows as a thing to do. */
export interface Objective {
  readonly id: string;
  readonly name: string;
  readonly at: Point | null;
  readonly radius: number;
  /** From 0 to 1; null if it has none. */
  readonly progress: number | null;
  /** 0 for nobody's. */
  readonly team: number;
}

/** A choice that you have been asked to make. */
export interface Offer {
  readonly id: number;
  readonly options: readonly BuffInfo[];
  /** Until the first is taken for you; `Infinity` if it never is. */
  readonly remaining: number;
}

export interface Announcement {
  word: string;
  numbers: readonly number[];
  /** Words to show, with the numbers filled in; empty if the pack gave none. */
  text: string;
  /** What a plug-in sent with it. */
  data: Json;
  /** Whom it is about. */
  unit: Unit | null;
}

/** A projectile, a zone or a telegraph. */
export interface Area extends Readonly<Point> {
  readonly id: number;
  readonly kind: "projectile" | "zone" | "telegraph";
  /** The pack's word for how to draw it; it may be empty. */
  readonly look: string;
  readonly source: Unit | null;
  readonly skill: SkillInfo | null;
  readonly team: number;
  readonly facing: number;
  /** It is a circle of this radius, unless `arc` (in degrees) makes it a cone or `width` a line ahead. */
  readonly reach: number;
  readonly arc: number | undefined;
  readonly width: number | undefined;
  /** The radius of its hole, if it is a ring. */
  readonly inner: number | undefined;
  /** `Infinity` if it has no set end. */
  readonly remaining: number;
  /** From 0 at its start to 1 at its end. */
  readonly progress: number;
}

export interface Seat {
  readonly index: number;
  readonly team: number;
  readonly name: string;
  /** Whether a player is connected to it. If not, a behavior tree plays its unit. */
  readonly present: boolean;
  readonly unit: Unit | null;
  /** Until its dead unit comes back; null if it is not waiting to. */
  readonly respawnIn: number | null;
}

/** A battle that has not begun. */
export interface Lobby {
  /** Who may start it and remove others; null in a room that was not made as a lobby. */
  readonly host: Seat | null;
  readonly ready: readonly Seat[];
}

/** One of your own skills. */
export interface Skill {
  readonly info: SkillInfo;
  readonly charges: number;
  /** Until the next charge comes back; 0 if none is missing. */
  readonly remaining: number;
  /** The whole length of the cooldown that is running, for drawing a sweep. */
  readonly duration: number;
  /** Its `if` does not hold. One that reads `target` cannot be judged before the cast, and counts as holding. */
  readonly unmet: boolean;
  /** Whether its cooldown and its `if` allow a cast now. */
  readonly ready: boolean;
}

export interface BuffEvent {
  buff: Buff;
  change: BuffChange;
  /** Why it was removed; `unseen` if that happened out of this client's sight, or while it was offline. */
  reason: RemovalReason | "unseen" | null;
}

export interface HitEvent {
  type: "damage" | "heal";
  tick: number;
  source: Unit | null;
  target: Unit | null;
  amount: number;
  absorbed: number;
  school: string | null;
  skill: SkillInfo | null;
  buff: BuffInfo | null;
  crit: boolean;
  periodic: boolean;
  blocked: boolean;
  outcome: "landed" | "dodged" | "immune";
}

export interface DeathEvent {
  type: "death";
  tick: number;
  source: Unit | null;
  target: Unit | null;
}

export interface CastEvent {
  type: "cast";
  tick: number;
  source: Unit | null;
  target: Unit | null;
  skill: SkillInfo | null;
}

export type CombatEvent = HitEvent | DeathEvent | CastEvent;

export interface Outcome {
  /** The winning team, or null if there is none. */
  winner: number | null;
  /** `runaway`: its rules did more than a battle may, and the server stopped it. */
  reason: "victory" | "timeout" | "ended" | "runaway";
  /** If the server ended it early, why: in words that name the buff or skill of a `runaway`. */
  cause?: string;
  /** Null for a spectator. */
  won: boolean | null;
}

export interface Loot {
  /** True until the server has committed the items to the player's inventory. */
  pending: boolean;
  items: { item: string; quality: number }[];
}

export type Status = "connected" | "reconnecting" | "closed";

export interface BattleEvents {
  /** A patch has been applied; the payload is its tick. */
  tick: number;
  /** A unit entered the battle or came into sight; `unitRemoved` is the reverse. */
  unitAdded: Unit;
  unitRemoved: Unit;
  /** Beside those two, only for a unit that began or ceased to exist within your sight. */
  spawned: Unit;
  despawned: Unit;
  buffChanged: BuffEvent;
  combat: CombatEvent;
  announcement: Announcement;
  /** You have been asked to choose, or no longer are. */
  offer: Offer | null;
  /** The server's own state has changed. */
  custom: Json;
  /** The host, or who is ready, has changed. */
  lobby: Lobby;
  /** `text` is what a player typed: show it as text, never as markup. */
  chat: { seat: Seat; name: string; to: "team" | "all"; text: string };
  /** Someone on your team points at a place. */
  ping: Point & { seat: Seat; name: string };
  /** A player of this battle, which has ended, waits for the others in a rematch. */
  rematch: { seat: Seat; name: string };
  ended: Outcome;
  loot: Loot;
  status: Status;
  /** The connection is over for good: with null after `leave()` or the battle's end. */
  closed: FrayError | null;
  /** The server has applied an input, this many milliseconds after it was sent. */
  acknowledged: number;
  /** A patch moved the predicted unit, by this many metres (0 when the prediction was right). */
  corrected: number;
}

export interface NetworkStats {
  /** The round trip, in milliseconds. */
  readonly ping: number;
  readonly bytesPerSecond: number;
  readonly bytesReceived: number;
}

/** The part of `sessionStorage` that the SDK uses. */
export interface KeyValueStore {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
}
