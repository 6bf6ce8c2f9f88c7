import type { PackBundle } from "../../../shared/offline.ts";
import type { LoadedPack } from "../content/index.ts";
import { builtIns, compilePack, type Plugin, RULES_VERSION } from "../portable.ts";

/** Makes a pack of a bundle and the plug-ins that it names. */
export function linkBundle(bundle: PackBundle, offered: readonly Plugin[]): LoadedPack {
  const { rules, hash, data } = bundle;
  if (rules !== RULES_VERSION)
    throw new Error(
      `The pack was bundled for version ${rules} of the rules, and this worker has version ${RULES_VERSION}`,
    );
  const plugins = bundle.plugins.map(({ name, hash }) => {
    const plugin = offered.find((candidate) => candidate.name === name);
    if (!plugin) throw new Error(`The pack needs the plug-in "${name}"; give it to hostBattle in the worker`);
    return { name, hash, specifier: name, plugin };
  });
  const { pack, problems } = compilePack(data, [...builtIns, ...plugins.map(({ plugin }) => plugin)]);
  if (pack) return { pack, hash, data, plugins, warnings: [], scripts: new Map(), files: [], folder: "" };
  const { path, message } = problems.find(({ severity }) => severity === "error")!;
  throw new Error(`The pack does not load: ${path.join(".")}: ${message}`);
}
