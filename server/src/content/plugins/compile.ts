import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Jiti } from "jiti";
import type { ParsedFile, PluginRequest } from "../parse/parsed.ts";
import { errorAt, messageOf, type PackProblem } from "../problems.ts";

/** A plug-in turned into CommonJS, but not yet run. */
export interface CompiledPlugin extends PluginRequest {
  path: string;
  /** Covers the module and every module that it imports by a relative path. */
  hash: string;
  /** The code of each of those, by path. */
  modules: Map<string, string>;
  /** The packages that they import. */
  packages: Set<string>;
}

export interface CompiledPlugins {
  plugins: CompiledPlugin[];
  problems: PackProblem[];
  /** Where their modules are, and where those that are missing may turn up. */
  paths: Set<string>;
}

/** Caches would hand a reloaded pack the old code, and write outside the data folder. */
export const JITI_OPTIONS = { fsCache: false, moduleCache: false, tryNative: false } as const;

const REQUIRE = /\brequire\(["']([^"']+)["']\)/g;

function resolveFrom(jiti: Jiti, specifier: string, parent: string): string | undefined {
  const found = jiti.esmResolve(specifier, { parentURL: parent, try: true });
  return found?.startsWith("file:") ? fileURLToPath(found) : undefined;
}

function isPath(specifier: string): boolean {
  return specifier.startsWith(".") || isAbsolute(specifier);
}

/** Resolves a specifier, and adds to `tried` every path whose change could give it another meaning. */
function find(jiti: Jiti, specifier: string, parent: string, tried: Set<string>): string | undefined {
  const found = resolveFrom(jiti, specifier, parent);
  if (found) tried.add(found);
  if (!isPath(specifier)) return found;
  // `found` has its links resolved, so only the path as it is written shows a link being swapped.
  const written = resolve(dirname(parent), specifier);
  const completed = (jiti.options.extensions ?? []).flatMap((extension) => [
    written + extension,
    join(written, `index${extension}`),
  ]);
  for (const path of [written, written.replace(/\.([cm]?)js$/, ".$1ts"), ...completed])
    if (!found || existsSync(path)) tried.add(path);
  return found;
}

function whyNotFound(specifier: string, parent: string): string {
  return isPath(specifier)
    ? `it is not found at ${resolve(dirname(parent), specifier)}`
    : `it is not found as a package from ${dirname(parent)}; a path starts with ./ or ../`;
}

function compile(jiti: Jiti, request: PluginRequest, path: string, tried: Set<string>): CompiledPlugin {
  const hash = createHash("sha256");
  const modules = new Map<string, string>();
  const packages = new Set<string>();
  const paths = new Set([path]);
  for (const filename of paths) {
    const source = readFileSync(filename, "utf8");
    hash.update(`${source.replaceAll("\r\n", "\n")}\0`);
    if (filename.endsWith(".json")) continue;
    const code = jiti.transform({ filename, source, ts: /\.[cm]?ts$/.test(filename), async: false });
    modules.set(filename, code);
    for (const [, specifier = ""] of code.matchAll(REQUIRE)) {
      const local = specifier.startsWith(".") ? find(jiti, specifier, filename, tried) : undefined;
      if (local) paths.add(local);
      else packages.add(specifier);
    }
  }
  return { ...request, path, hash: hash.digest("hex"), modules, packages };
}

/** Finds and transpiles the modules that a pack names. This is the slow part of loading them. */
export async function compilePlugins(files: readonly ParsedFile[], folder: string): Promise<CompiledPlugins> {
  const result: CompiledPlugins = { plugins: [], problems: [], paths: new Set() };
  const requests = files.flatMap((file) => file.plugins);
  if (requests.length === 0) return result;
  const { createJiti } = await import("jiti");
  const jiti = createJiti(import.meta.url, JITI_OPTIONS);
  for (const request of requests) {
    const { specifier, place } = request;
    const naming = join(folder, place.file);
    const path = find(jiti, specifier, naming, result.paths);
    try {
      if (!path) throw new Error(whyNotFound(specifier, naming));
      if (!result.plugins.some((known) => known.path === path))
        result.plugins.push(compile(jiti, request, path, result.paths));
    } catch (error) {
      result.problems.push(errorAt(place, `plug-in "${specifier}": ${messageOf(error)}`));
    }
  }
  return result;
}
