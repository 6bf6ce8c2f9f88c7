import { createHash } from "node:crypto";
import { isMap } from "../../../shared/is-map.ts";
import { commandClashes } from "../console/registry.ts";
import { compilePackInSlices, type Pack, type PackData, type Plugin, type Problem } from "../engine/index.ts";
import { builtIns } from "../mechanics/index.ts";
import { MergedPack, type Origin, type TextPlace } from "./merge.ts";
import { type ParsedFile } from "./parse/parsed.ts";
import type { LoadedPlugin } from "./plugins/import.ts";
import { errorAt, isError, PackError, type PackProblem, type Place, sortProblems } from "./problems.ts";
import { HeaderReader } from "./tables/headers.ts";
import { nameTables } from "./tables/naming.ts";
import { rowsOf, TableMerger } from "./tables/sections.ts";

export interface LinkedPack {
  pack: Pack;
  /** The same for the same data and plug-in code, whatever files it came from. */
  hash: string;
  data: PackData;
  warnings: PackProblem[];
  /** Where each scenario is written. */
  scripts: ReadonlyMap<string, Origin>;
}

export function withBuiltIns(plugins: readonly LoadedPlugin[]): Plugin[] {
  return [builtIns, ...plugins.map(({ plugin }) => plugin)].flat();
}

function* hashOf(data: PackData, plugins: readonly LoadedPlugin[]): Generator<void, string> {
  const hash = createHash("sha256").update(JSON.stringify(plugins.map((plugin) => plugin.hash)));
  // The order of ids counts, since it gives each config its index; the order of sections does not.
  for (const name of Object.keys(data).sort()) {
    const section = data[name];
    if (!isMap(section)) continue;
    for (const id of Object.keys(section)) {
      hash.update(JSON.stringify([name, id, section[id]]));
      yield;
    }
  }
  return hash.digest("hex").slice(0, 32);
}

/** A pack with only the types of its plug-ins, which tables are read against. */
function* typesOnly(plugins: readonly LoadedPlugin[], place: Place, folder: string): Generator<void, Pack> {
  const all = withBuiltIns(plugins);
  const { pack, problems } = yield* compilePackInSlices({}, all);
  const messages = [...problems.map(({ message }) => message), ...commandClashes(all)];
  if (pack && messages.length === 0) return pack;
  throw new PackError(
    messages.map((message) => errorAt(place, message)),
    folder,
  );
}

function* merge(files: readonly ParsedFile[], types: Pack): Generator<void, MergedPack> {
  const merged = new MergedPack();
  const tables = new Map(files.map((file) => [file, nameTables(file, types, merged)]));
  // A header such as STATS.ARMOR may name a stat that a later file declares.
  const stats: string[] = [];
  for (const [file, named] of tables) {
    for (const { batches } of file.sections.filter(({ name }) => name === "stats")) {
      for (const { entries } of batches) stats.push(...(JSON.parse(entries) as [string][]).map(([id]) => id));
    }
    for (const { table } of named.filter(({ section }) => section === "stats")) {
      for (const [id] of rowsOf(table)) stats.push(id);
    }
  }
  const headers = new HeaderReader(types, stats);
  for (const [file, named] of tables) {
    for (const section of file.sections) yield* merged.addSection(file, section);
    for (const table of named) yield* new TableMerger(table, merged, headers).add(types);
  }
  return merged;
}

/** Drops what follows only from a mistake that has been reported already. */
function withoutEchoes(
  found: PackProblem[],
  reported: PackProblem[],
  files: readonly ParsedFile[],
): PackProblem[] {
  const key = ({ file, line, cell }: Place): string => `${file}\0${cell ?? line}`;
  // A duplicate leaves the first definition as it was written, so it causes no further mistake.
  const causes = reported.filter((problem) => isError(problem) && problem.code !== "duplicate");
  const taken = new Set(causes.map(key));
  const guessedFrom = new Map(files.map((file) => [file.name, file.guessedFrom ?? Infinity]));
  // Whatever a broken file defines may be missing, so no name is known to be unknown.
  const incomplete = files.some(
    (file) => file.guessedFrom !== undefined || file.maps.some(({ failed }) => failed),
  );
  const seen = new Set<string>();
  return found.filter((problem) => {
    if (taken.has(key(problem)) || problem.line >= (guessedFrom.get(problem.file) ?? Infinity)) return false;
    if (incomplete && problem.code === "undefinedName") return false;
    // A mistake under an anchor comes once for each alias.
    const whole = `${key(problem)}\0${problem.column}\0${problem.message}`;
    return !seen.has(whole) && seen.add(whole);
  });
}

function describe({ path, message }: Problem): string {
  return path.length > 1 ? `${path.join(".")}: ${message}` : message;
}

/** Merges parsed files, links them, and gives each problem its place. */
export function* linkFiles(
  files: readonly ParsedFile[],
  plugins: readonly LoadedPlugin[],
  folder: string,
): Generator<void, LinkedPack> {
  const start = { file: files[0]?.name ?? "", line: 1 };
  const naming = files.flatMap((file) => file.plugins)[0]?.place ?? start;
  const merged = yield* merge(files, yield* typesOnly(plugins, naming, folder));
  const { data } = merged;
  const reported = [...files.flatMap((file) => file.problems), ...merged.problems];
  if (Object.keys(data).length === 0 && !reported.some(isError)) {
    reported.push(errorAt(start, "the pack defines nothing; add a section such as buffs or skills"));
  }

  const { pack, problems } = yield* compilePackInSlices(data, withBuiltIns(plugins));
  const placed: PackProblem[] = [];
  const mapFailed = files.some((file) => file.maps.some(({ failed }) => failed));
  for (const { path, severity, ...said } of problems) {
    // Its names and its spawns are missing, which warnings and whole encounters would echo.
    if (mapFailed && (severity === "warning" || (path[0] === "encounters" && path.length === 2))) continue;
    const { about, ...place }: TextPlace = merged.locate(path) ?? start;
    placed.push({ severity, ...place, ...said, ...(about && { message: `${about}: ${said.message}` }) });
    yield;
  }
  const all = [...reported, ...withoutEchoes(placed, reported, files)];
  if (!pack || all.some(isError)) throw new PackError(all, folder);
  const hash = yield* hashOf(data, plugins);
  return { pack, hash, data, warnings: sortProblems(all), scripts: merged.origins("scenarios") };
}

/** Links data that has no files, such as a replay's. Its problems are named by path. */
export function* linkData(data: PackData, plugins: readonly LoadedPlugin[]): Generator<void, LinkedPack> {
  const { pack, problems } = yield* compilePackInSlices(data, withBuiltIns(plugins));
  const all = problems.map((problem) => ({
    severity: problem.severity,
    file: "pack",
    line: 1,
    message: describe(problem),
  }));
  if (!pack) throw new PackError(all);
  return { pack, hash: yield* hashOf(data, plugins), data, warnings: all, scripts: new Map() };
}
