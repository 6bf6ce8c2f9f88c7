import type { Act } from "../codes.ts";
import type { MotionCatalog } from "../motion/index.ts";

/** What every definition shows to players. Its place in its list is the index that the state uses. */
export interface CatalogEntry {
  id: string;
  name: string;
  icon: string;
  description: string;
}

export interface BuffEntry extends CatalogEntry {
  tags: string[];
  maxStacks: number;
}

export interface SkillEntry extends CatalogEntry {
  aim: "unit" | "ground" | "none";
  targets: "enemies" | "allies" | "anyone" | "dead";
  needs: Act | "none";
  tags: string[];
  charges: number;
  /** Metres, mana and ticks. Null where a formula decides, or the range is unlimited. */
  range: number | null;
  mana: number | null;
  cooldown: number | null;
  /** By resource id. */
  cost: Record<string, number | null>;
}

export interface ResourceEntry extends CatalogEntry {
  color: string;
}

export interface UnitEntry extends CatalogEntry {
  color: string;
  tags: string[];
  /** Indexes of skills, in the order of the skill bar. */
  skills: number[];
  /** It is a thing, not a fighter. */
  prop: boolean | "breakable";
  blocks: ("sight" | "shots" | "feet")[];
  solid: boolean;
  /** What using it is called, and the metres from its edge within which it can be used. */
  interact: { name: string; reach: number } | null;
}

export interface ItemEntry extends CatalogEntry {
  slot: string;
}

export interface SetEntry extends CatalogEntry {
  items: string[];
}

export interface EncounterEntry extends CatalogEntry {
  access: "open" | "queue" | "staff" | "backend";
  /** An index into `motion.arenas`; -1 if the ground has no bounds. */
  arena: number;
  /** In ticks; null if there is none. */
  timeLimit: number | null;
  /** Ids of the units that a player may choose. */
  classes: string[];
  seats: { team: number }[];
  /** Those that are not secret. */
  vars: { id: string; name: string }[];
  teamVars: { id: string; name: string }[];
  /** `radius` is in metres. */
  objectives: { id: string; name: string; radius: number }[];
  /** Metres. `sight` is null where a formula decides. */
  view: { radius: number | null; fog: { sight: number | null; walls: boolean } | null };
}

/** What a client needs once per pack: words for the state's indexes, and the data to predict with. */
export interface Catalog {
  protocol: number;
  hash: string;
  tickRate: number;
  /** The most ticks by which a hit is judged in the past. */
  maxRewind: number;
  /** `GET /bundle` gives players the whole pack, to play offline. */
  offline: boolean;
  /** Bit n of an input's `presses` and `held` is button n. */
  buttons: string[];
  schools: string[];
  buffs: BuffEntry[];
  skills: SkillEntry[];
  units: UnitEntry[];
  resources: ResourceEntry[];
  items: ItemEntry[];
  sets: SetEntry[];
  encounters: EncounterEntry[];
  /** Arenas, graphs and poses, and each unit's radius and graph. */
  motion: MotionCatalog;
}
