import type { PackData } from "../engine/index.ts";
import { BUILT_IN_PACK } from "../paths.ts";
import { prepareInWorker, runAtOnce, runInSlices } from "./background.ts";
import { checkSizes, type PackFile, readPackFiles } from "./files.ts";
import { type LinkedPack, linkData, linkFiles } from "./link.ts";
import { isTiled } from "./parse/index.ts";
import type { ParsedFile } from "./parse/parsed.ts";
import { importPlugins, type LoadedPlugin } from "./plugins/import.ts";
import { type Preparation, prepare, type Prepared } from "./prepare.ts";
import { errorAt, PackError } from "./problems.ts";

export interface LoadedPack extends LinkedPack {
  files: PackFile[];
  /** The folder that the files' names are relative to; empty for a pack that is not on disk. */
  folder: string;
  /** The modules that the pack names, without Fray's own mechanics. */
  plugins: LoadedPlugin[];
}

/** Which thread does the work, and in what portions. */
interface Pace {
  prepare(preparation: Preparation): Promise<Prepared>;
  run<T>(work: Generator<void, T>): T | Promise<T>;
}

/** One draft after another shares most of its files with the served pack, so those are parsed once. */
const parsedBefore = new WeakMap<PackFile, ParsedFile>();

const FOREGROUND: Pace = { prepare, run: runAtOnce };
const BACKGROUND: Pace = { prepare: prepareInWorker, run: runInSlices };

/** Told of the paths that a pack's plug-ins and maps depend on, wherever they are, and even if the pack is then refused. */
export type ModuleListener = (paths: ReadonlySet<string>) => Promise<void>;

async function load(path: string, pace: Pace, onModules?: ModuleListener): Promise<LoadedPack> {
  const { folder, files } = await readPackFiles(path);
  const { files: parsed, code, maps } = await pace.prepare({ files, folder });
  await onModules?.(new Set([...code.paths, ...maps.paths]));
  if (code.problems.length > 0) {
    throw new PackError([...code.problems, ...parsed.flatMap((file) => file.problems)], folder);
  }
  const plugins = await importPlugins(code.plugins, folder);
  return {
    ...(await pace.run(linkFiles(parsed, plugins, folder))),
    files: [...files, ...maps.read],
    folder,
    plugins,
  };
}

/** Loads a pack from a folder or one file, and runs the plug-ins that it names. Throws a `PackError`. */
export function loadPack(path: string = BUILT_IN_PACK, onModules?: ModuleListener): Promise<LoadedPack> {
  return load(path, FOREGROUND, onModules);
}

/** Runs the plug-ins that a pack names, whatever mistakes its definitions have. */
export async function loadPlugins(path: string): Promise<LoadedPlugin[]> {
  const { folder, files } = await readPackFiles(path);
  const { code } = await prepare({ files, folder });
  if (code.problems.length > 0) throw new PackError(code.problems, folder);
  return importPlugins(code.plugins, folder);
}

/** `loadPack` for a thread that is ticking: it parses in a worker and links in short slices. */
export function loadPackInBackground(
  path: string = BUILT_IN_PACK,
  onModules?: ModuleListener,
): Promise<LoadedPack> {
  return load(path, BACKGROUND, onModules);
}

/**
 * Loads files held in memory, such as a designer's draft; in the background unless told otherwise.
 * It never imports code: the pack gets `plugins`, and the files may name no others.
 */
export async function packFromFiles(
  files: readonly PackFile[],
  plugins: readonly LoadedPlugin[] = [],
  { background = true } = {},
): Promise<LoadedPack> {
  const sizeOf = (file: PackFile): number => Buffer.byteLength("text" in file ? file.text : file.bytes);
  checkSizes(
    files.map((file) => ({ name: file.name, size: sizeOf(file) })),
    "",
  );
  const pace = background ? BACKGROUND : FOREGROUND;
  const fresh = files.filter((file) => !parsedBefore.has(file));
  const prepared = await pace.prepare({ files: fresh, folder: "" });
  const parsedNow = new Map(fresh.map((file, index) => [file, prepared.files[index]!]));
  // What a file's maps hold may change while that file does not.
  for (const [file, known] of parsedNow)
    if (known.maps.length === 0 && !isTiled(file)) parsedBefore.set(file, known);
  const parsed = files.map((file) => {
    const known = parsedNow.get(file) ?? parsedBefore.get(file)!;
    return { ...known, problems: [...known.problems] };
  });
  for (const file of parsed) {
    for (const { specifier, place } of file.plugins) {
      if (plugins.some((known) => known.specifier === specifier)) continue;
      file.problems.push(
        errorAt(place, `a draft cannot name plug-in code, and "${specifier}" is not loaded`),
      );
    }
  }
  const linked = await pace.run(linkFiles(parsed, plugins, ""));
  return { ...linked, files: [...files], folder: "", plugins: [...plugins] };
}

/** Links a pack's merged data, such as a replay holds. It never imports code. */
export function packFromData(data: PackData, plugins: readonly LoadedPlugin[] = []): LoadedPack {
  return { ...runAtOnce(linkData(data, plugins)), files: [], folder: "", plugins: [...plugins] };
}
