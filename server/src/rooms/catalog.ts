import { PROTOCOL_VERSION, type Catalog, type CatalogEntry } from "../../../shared/wire/index.ts";
import type { LoadedPack } from "../content/index.ts";
import { motionCatalog, type Config, type Display, type Formula } from "../engine/index.ts";

const catalogs = new WeakMap<LoadedPack, Catalog>();

/** What clients need to know of a pack. It is built once for each. */
export function catalogOf(loaded: LoadedPack): Catalog {
  if (!catalogs.has(loaded)) catalogs.set(loaded, build(loaded));
  return catalogs.get(loaded)!;
}

function entry({ id, name, icon, description }: Config & Display): CatalogEntry {
  return { id, name, icon, description };
}

const constantOf = (formula: Formula | null): number | null => formula?.constant ?? null;

function build({ pack, hash }: LoadedPack): Catalog {
  const { tickRate, maxRewind, buttons } = pack.settings;
  return {
    protocol: PROTOCOL_VERSION,
    hash,
    tickRate,
    maxRewind,
    buttons,
    schools: pack.schools.list.map((school) => school.id),
    buffs: pack.buffs.list.map((buff) => ({
      ...entry(buff),
      tags: [...buff.tags],
      maxStacks: buff.maxStacks,
    })),
    skills: pack.skills.list.map((skill) => ({
      ...entry(skill),
      aim: skill.aim,
      targets: skill.targets,
      needs: skill.needs,
      tags: [...skill.tags],
      charges: constantOf(skill.charges) ?? 1,
      range: constantOf(skill.range),
      mana: constantOf(skill.mana),
      cooldown: constantOf(skill.cooldown),
    })),
    units: pack.units.list.map((unit) => ({
      ...entry(unit),
      color: unit.color,
      tags: [...unit.tags],
      skills: unit.skills.map((skill) => skill.index),
    })),
    items: pack.items.list.map((item) => ({ ...entry(item), slot: item.slot })),
    sets: pack.sets.list.map((set) => ({ ...entry(set), items: set.items.map((item) => item.id) })),
    encounters: pack.encounters.list.map((encounter) => ({
      ...entry(encounter),
      access: encounter.access,
      arena: encounter.arena?.index ?? -1,
      timeLimit: encounter.endless ? null : encounter.timeLimit,
      classes: encounter.classes.map((unit) => unit.id),
      seats: encounter.seats.map(({ team }) => ({ team })),
    })),
    motion: motionCatalog(pack),
  };
}
