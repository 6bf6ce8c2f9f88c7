import { dirname, relative, sep } from "node:path";
import type { ConsolePlugin } from "../../console/command.ts";
import { errorAt, messageOf, PackError, type PackProblem, stackOf } from "../problems.ts";
import { type CompiledPlugin, JITI_OPTIONS } from "./compile.ts";
import { pluginIn } from "./shape.ts";

export interface LoadedPlugin {
  /** The plug-in's own name. */
  name: string;
  /** A digest of its source. */
  hash: string;
  /** The module as the pack names it. */
  specifier: string;
  plugin: ConsolePlugin;
}

/** A second copy of these would have classes and schemas that the running engine does not recognise. */
const SHARED: Record<string, () => Promise<unknown>> = {
  // oxlint-disable-next-line fray/layers -- It is the plug-in that imports the package; this only hands it over.
  "fray-battle-server": () => import("../../index.ts"),
  "fray-battle-server/engine": () => import("../../portable.ts"),
  zod: () => import("zod"),
};

async function evaluate({ path, modules, packages }: CompiledPlugin): Promise<ConsolePlugin> {
  const { createJiti } = await import("jiti");
  const virtualModules: Record<string, unknown> = {};
  for (const [name, load] of Object.entries(SHARED))
    if (packages.has(name)) virtualModules[name] = await load();
  const fallback = createJiti(import.meta.url, JITI_OPTIONS);
  const jiti = createJiti(path, {
    ...JITI_OPTIONS,
    virtualModules,
    transform: (options) => ({
      code: modules.get(options.filename?.replaceAll("/", sep) ?? "") ?? fallback.transform(options),
    }),
  });
  // Not `jiti.import`: that leaves JavaScript to Node, which knows no shared modules and never reloads one.
  return pluginIn(jiti(path));
}

/** The module and line of the plug-in's own code from which an error came. */
function culprit(error: unknown, { modules, path }: CompiledPlugin): string {
  for (const [, file = "", line] of stackOf(error).matchAll(/([^\s(][^(\n]*?):(\d+):\d+/g)) {
    const known = [...modules.keys()].find((name) => file.endsWith(name));
    if (known) return ` (${relative(dirname(path), known)}:${line})`;
  }
  return "";
}

/** Runs a pack's plug-in modules. They are code, with all the rights of the process. */
export async function importPlugins(
  compiled: readonly CompiledPlugin[],
  folder: string,
): Promise<LoadedPlugin[]> {
  const loaded: LoadedPlugin[] = [];
  const problems: PackProblem[] = [];
  for (const each of compiled) {
    const { specifier, hash, place } = each;
    try {
      const plugin = await evaluate(each);
      loaded.push({ name: plugin.name, hash, specifier, plugin });
    } catch (error) {
      const cause = messageOf(error).split("\n")[0]?.trim();
      problems.push(errorAt(place, `plug-in "${specifier}": ${cause}${culprit(error, each)}`));
    }
  }
  if (problems.length > 0) throw new PackError(problems, folder);
  return loaded;
}
