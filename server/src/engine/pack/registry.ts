import type { Battle } from "../battle.ts";
import type { EffectType } from "../effects/type.ts";
import type { EventType } from "../events/event.ts";
import type { FormulaFunction, FormulaProperty, FormulaVariable } from "../formulas/vocabulary.ts";
import type { PlayerCommand, SyncedValue } from "../players.ts";
import type { StepType } from "../steps/step.ts";
import type { NodeType } from "../trees/index.ts";
import type { Unit } from "../units/unit.ts";
import type { Pack } from "./pack.ts";
import type { Section } from "./section.ts";

/** Types that a pack may use. Fray's own mechanics are plug-ins too. */
export interface Plugin {
  readonly name: string;
  readonly effects?: readonly EffectType[];
  readonly steps?: readonly StepType[];
  readonly nodes?: readonly NodeType[];
  readonly events?: readonly EventType[];
  readonly functions?: readonly FormulaFunction[];
  readonly variables?: readonly FormulaVariable[];
  readonly properties?: readonly FormulaProperty[];
  readonly sections?: readonly Section[];
  readonly systems?: readonly System[];
  readonly playerCommands?: readonly PlayerCommand[];
  readonly values?: readonly SyncedValue[];
}

/** A rule that runs at the end of every tick, in the battles of a pack that has a use for it. */
export interface System {
  readonly name: string;
  /** Always by default. */
  needed?(pack: Pack): boolean;
  afterTick(battle: Battle): void;
  /** A unit has been placed or pushed, which ends any push that it was under. Runs no steps. */
  displaced?(unit: Unit): void;
}

export function definePlugin(plugin: Plugin): Plugin {
  return plugin;
}

const yielding = new WeakSet<object>();

/** Lets a pack's own plug-in take the names of these, so that a word which Fray gains breaks no pack. */
export function yieldingly<T extends object>(entries: readonly T[]): readonly T[] {
  for (const entry of entries) yielding.add(entry);
  return entries;
}

type Kind = Exclude<keyof Plugin, "name">;
type Entry<K extends Kind> = NonNullable<Plugin[K]>[number];

/** Every type that one pack may use, by name. */
export type Registry = { readonly [K in Kind]: ReadonlyMap<string, Entry<K>> };

export function buildRegistry(plugins: readonly Plugin[], onClash: (message: string) => void): Registry {
  const collect = <K extends Kind>(kind: K, nameOf: (entry: Entry<K>) => string): Map<string, Entry<K>> => {
    const entries = new Map<string, Entry<K>>();
    for (const plugin of plugins) {
      for (const entry of (plugin[kind] ?? []) as readonly Entry<K>[]) {
        const name = nameOf(entry);
        if (entries.has(name) && !yielding.has(entries.get(name)!))
          onClash(`plug-in "${plugin.name}" adds "${name}" to ${kind}, which already has it`);
        else entries.set(name, entry);
      }
    }
    return entries;
  };
  return {
    effects: collect("effects", ({ type }) => type),
    steps: collect("steps", ({ type }) => type),
    nodes: collect("nodes", ({ type }) => type),
    events: collect("events", ({ name }) => name),
    functions: collect("functions", ({ name }) => name),
    variables: collect("variables", ({ name }) => name),
    properties: collect("properties", ({ name }) => name),
    sections: collect("sections", ({ name }) => name),
    systems: collect("systems", ({ name }) => name),
    playerCommands: collect("playerCommands", ({ name }) => name),
    values: collect("values", ({ name }) => name),
  };
}
