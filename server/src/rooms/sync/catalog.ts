import { PROTOCOL_VERSION, type Catalog, type CatalogEntry } from "../../../../shared/wire/index.ts";
import { runAtOnce } from "../../content/at-once.ts";
import type { LoadedPack } from "../../content/index.ts";
import {
  motionCatalog,
  type Config,
  type Display,
  type EncounterConfig,
  type Formula,
} from "../../engine/index.ts";

const catalogs = new WeakMap<LoadedPack, Catalog>();

/** What clients need to know of a pack. It is built once for each. */
export function catalogOf(loaded: LoadedPack): Catalog {
  if (!catalogs.has(loaded)) catalogs.set(loaded, runAtOnce(buildCatalog(loaded)));
  return catalogs.get(loaded)!;
}

function* listed<Item, Entry>(
  { list }: { list: readonly Item[] },
  describe: (item: Item) => Entry,
): Generator<void, Entry[]> {
  const entries: Entry[] = [];
  for (const item of list) {
    entries.push(describe(item));
    yield;
  }
  return entries;
}

function entry({ id, name, icon, description }: Config & Display): CatalogEntry {
  return { id, name, icon, description };
}

const shown = (vars: EncounterConfig["vars"]): { id: string; name: string }[] =>
  [...vars].flatMap(([id, { name, secret }]) => (secret ? [] : [{ id, name }]));

const constantOf = (formula: Formula | null): number | null => formula?.constant ?? null;

/** Pauses after each definition, so that it can be spread between ticks. */
export function* buildCatalog({ pack, hash }: LoadedPack): Generator<void, Catalog> {
  const { tickRate, maxRewind, offline, buttons } = pack.settings;
  return {
    protocol: PROTOCOL_VERSION,
    hash,
    tickRate,
    maxRewind,
    offline,
    buttons,
    schools: pack.schools.list.map((school) => school.id),
    buffs: yield* listed(pack.buffs, (buff) => ({
      ...entry(buff),
      tags: [...buff.tags],
      maxStacks: buff.maxStacks,
    })),
    skills: yield* listed(pack.skills, (skill) => ({
      ...entry(skill),
      aim: skill.aim,
      targets: skill.targets,
      needs: skill.needs,
      tags: [...skill.tags],
      charges: constantOf(skill.charges) ?? 1,
      range: constantOf(skill.range),
      mana: constantOf(skill.mana),
      cooldown: constantOf(skill.cooldown),
      cost: Object.fromEntries(skill.cost.map(([{ id }, amount]) => [id, constantOf(amount)])),
    })),
    units: yield* listed(pack.units, (unit) => ({
      ...entry(unit),
      color: unit.color,
      tags: [...unit.tags],
      skills: unit.skills.map((skill) => skill.index),
      prop: unit.prop,
      blocks: [...unit.blocks],
      solid: unit.solid,
      interact: unit.interact ? { name: unit.interact.name, reach: unit.interact.reach } : null,
    })),
    resources: yield* listed(pack.resources, (resource) => ({ ...entry(resource), color: resource.color })),
    items: yield* listed(pack.items, (item) => ({ ...entry(item), slot: item.slot })),
    sets: yield* listed(pack.sets, (set) => ({ ...entry(set), items: set.items.map((item) => item.id) })),
    encounters: yield* listed(pack.encounters, (encounter) => ({
      ...entry(encounter),
      access: encounter.access,
      arena: encounter.arena?.index ?? -1,
      timeLimit: encounter.endless ? null : encounter.timeLimit,
      classes: encounter.classes.map((unit) => unit.id),
      seats: encounter.seats.map(({ team }) => ({ team })),
      vars: shown(encounter.vars),
      teamVars: shown(encounter.teamVars),
      view: {
        radius: encounter.view.radius ?? null,
        fog: encounter.view.fog
          ? { sight: constantOf(encounter.view.fog.sight), walls: encounter.view.fog.walls }
          : null,
      },
      objectives: Object.entries(encounter.objectives).map(([id, { name = id, radius = 0 }]) => ({
        id,
        name,
        radius,
      })),
    })),
    motion: motionCatalog(pack),
  };
}
