import { isMap } from "../../../../shared/is-map.ts";
import { corePlugin } from "../core-plugin.ts";
import { LIMITS } from "../limits.ts";
import { unknownName } from "../support/names.ts";
import { unitSection } from "../units/config.ts";
import { describeValue } from "./issues.ts";
import { Linker, type LinkJob, type Path, type Problem } from "./linker.ts";
import type { Pack, PackData } from "./pack.ts";
import { Parts } from "./parts.ts";
import { buildRegistry, type Plugin } from "./registry.ts";
import { emptyScope } from "./scope.ts";
import { Table, type Config, type Section } from "./section.ts";
import { settingsSchema, tickRateSchema } from "./settings.ts";

export interface CompiledPack {
  /** Null if any problem is an error. */
  pack: Pack | null;
  problems: Problem[];
}

/** Validates, links and freezes a pack, or reports everything that is wrong with it. */
export function compilePack(data: PackData, plugins: readonly Plugin[]): CompiledPack {
  const slices = compilePackInSlices(data, plugins);
  for (;;) {
    const slice = slices.next();
    if (slice.done) return slice.value;
  }
}

/** The same, pausing between definitions so that a server can go on ticking. */
export function* compilePackInSlices(
  data: PackData,
  plugins: readonly Plugin[],
): Generator<void, CompiledPack> {
  const tables = new Map<string, Table<Config>>();
  const parts = new Parts();
  const pack = {
    plugins,
    parts,
    features: new Set(),
    table: (name: string) => tables.get(name),
  } as unknown as Pack;
  const job: LinkJob = { pack, data, problems: [], finishers: [], errors: 0 };
  const root = new Linker(job, [], emptyScope());
  const registry = buildRegistry([corePlugin, ...plugins], (message) => root.error(message));
  // A plug-in may have taken the section `resources` for its own.
  fill(pack, { registry, resources: new Table([]) });

  for (const name of Object.keys(data)) {
    if (name === "settings" || registry.sections.has(name)) continue;
    root.at(name).error(unknownName("section", name, ["settings", ...registry.sections.keys()]));
  }

  // Every config exists as a shell before any is linked, so that definitions can refer to each other.
  const definitions = new Map<Section, unknown[]>();
  for (const section of registry.sections.values()) {
    const entries = entriesOf(section, root.at(section.name));
    const table = new Table<Config>(
      [...entries.keys()].map((id, index) => parts.add(`${section.name}.${id}`, { id, index })),
    );
    tables.set(section.name, table);
    if (corePlugin.sections?.includes(section)) fill(pack, { [section.name]: table });
    definitions.set(section, [...entries.values()]);
    yield;
  }
  linkSettings(root.at("settings"));
  fill(pack, {
    plainUnit: parts.add("plainUnit", {
      id: "",
      index: -1,
      ...unitSection.compile({}, root.at("units", "unit")),
    }),
  });

  for (const [section, raws] of definitions) {
    for (const config of pack.table(section.name).list) {
      const link = root.at(section.name, config.id);
      const raw = raws[config.index] ?? {};
      const { errors } = job;
      const tooDeep = pathPast(raw, LIMITS.nesting - link.path.length);
      if (tooDeep) link.at(...tooDeep).error(`nested more than ${LIMITS.nesting} levels deep`);
      else fill(config, compileDefinition(section, raw, link) ?? {});
      if (section.build && job.errors === errors) yield* section.build(config, link);
      if (!corePlugin.sections?.includes(section)) parts.addFields(link.place, config);
      yield;
    }
  }

  yield* finishLinking(job);
  if (job.errors > 0) return { pack: null, problems: job.problems };
  for (const table of tables.values()) for (const config of table.list) Object.freeze(config);
  Object.freeze(pack.settings);
  return { pack: Object.freeze(pack), problems: job.problems };
}

export function* finishLinking(job: LinkJob): Generator<void> {
  for (const [link, finish] of job.finishers) {
    try {
      finish();
    } catch (error) {
      // A check may trip over the shell of a broken definition, whose own error is the one to show.
      if (job.errors === 0) link.error(String(error));
    }
    yield;
  }
}

/** A plug-in's own `check`, `build` or `compile` may throw, which must not hide the pack's other mistakes. */
export function compileDefinition(section: Section, raw: unknown, link: Linker): object | undefined {
  try {
    return section.compile(raw, link);
  } catch (error) {
    return void link.error(`the code of a type that this ${section.noun} uses threw ${String(error)}`);
  }
}

/** `Object.assign` would turn an object with this many fields into a hash table, and every read of it slow. */
function fill(shell: object, fields: object): void {
  for (const key of Reflect.ownKeys(fields))
    Object.defineProperty(shell, key, Object.getOwnPropertyDescriptor(fields, key)!);
}

function entriesOf(section: Section, link: Linker): Map<string, unknown> {
  const entries = new Map<string, unknown>(Object.entries(section.builtIn ?? {}));
  const written = link.data[section.name] ?? {};
  if (!isMap(written)) {
    link.error(`expected a map from id to ${section.noun}, got ${describeValue(written)}`);
    return entries;
  }
  for (const [id, raw] of Object.entries(written)) {
    const builtIn = entries.get(id);
    entries.set(id, isMap(builtIn) && isMap(raw) ? { ...builtIn, ...raw } : (raw ?? builtIn));
  }
  return entries;
}

function linkSettings(link: Linker): void {
  const raw = link.data.settings ?? {};
  // Settings have durations of their own, which need the tick rate first.
  const tickRate =
    tickRateSchema.safeParse(isMap(raw) ? raw.tickRate : undefined).data ?? tickRateSchema.parse(undefined);
  fill(link.pack, { settings: { tickRate } });
  const settings = link.parse(settingsSchema, raw) ?? link.parse(settingsSchema, { tickRate });
  fill(link.pack, { settings });
}

/** The path to a value more than `levels` below `value`, if there is one. */
export function pathPast(value: unknown, levels: number): Path | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  if (levels <= 0) return [];
  for (const [key, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    const below = pathPast(child, levels - 1);
    if (below) return [key, ...below];
  }
  return undefined;
}
