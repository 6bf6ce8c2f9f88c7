import type { BuffConfig } from "../buffs/config.ts";
import type { SchoolConfig } from "../damage/schools.ts";
import type { EncounterConfig } from "../encounters/config.ts";
import type { BroughtItem } from "../gear/brought.ts";
import type { ItemConfig, SetConfig } from "../gear/config.ts";
import type { GraphConfig } from "../graphs/index.ts";
import type { PoseConfig } from "../poses/index.ts";
import type { ResourceConfig } from "../resources/config.ts";
import type { SkillConfig } from "../skills/config.ts";
import type { ArenaConfig } from "../space/index.ts";
import type { StatConfig } from "../stats/config.ts";
import type { TreeConfig } from "../trees/index.ts";
import type { UnitConfig } from "../units/config.ts";
import type { Parts } from "./parts.ts";
import type { Plugin, Registry } from "./registry.ts";
import type { ScenarioConfig } from "./scenarios.ts";
import type { Config, Table } from "./section.ts";
import type { Settings } from "./settings.ts";

/** A pack's files merged into plain JSON: section, then id, then definition. */
export type PackData = Record<string, unknown>;

interface CoreSections {
  stats: StatConfig;
  resources: ResourceConfig;
  schools: SchoolConfig;
  buffs: BuffConfig;
  skills: SkillConfig;
  units: UnitConfig;
  graphs: GraphConfig;
  trees: TreeConfig;
  poses: PoseConfig;
  arenas: ArenaConfig;
  items: ItemConfig;
  sets: SetConfig;
  encounters: EncounterConfig;
  scenarios: ScenarioConfig;
}

/** The config type of each section. A plug-in adds its own by declaration merging. */
export interface Sections extends CoreSections {}

type CoreTables = { readonly [S in keyof CoreSections]: Table<CoreSections[S]> };

/** A validated, linked and frozen pack. Any number of battles share one. */
export interface Pack extends CoreTables {
  readonly settings: Settings;
  readonly plugins: readonly Plugin[];
  readonly registry: Registry;
  readonly parts: Parts;
  /** The events that something listens for and the steps and effects that are used, so that a system can tell if it is needed. */
  readonly features: Set<string>;
  /** In one battle's extension of a pack: the items that its players have brought whole, as they were written. */
  readonly brought?: BroughtItem[];
  /** The template of a unit that names none. */
  readonly plainUnit: UnitConfig;
  table<S extends keyof Sections>(section: S): Table<Sections[S]>;
  table(section: string): Table<Config>;
}
