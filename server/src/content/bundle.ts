import type { PackBundle } from "../../../shared/offline.ts";
import { RULES_VERSION } from "../engine/index.ts";
import type { LoadedPack } from "./load.ts";

/** All of a pack that a battle needs, for a player's own machine. It holds no code. */
export function bundleOf({ hash, plugins, data }: LoadedPack): PackBundle {
  const { scenarios: _scenarios, ...played } = data;
  return {
    rules: RULES_VERSION,
    hash,
    plugins: plugins.map(({ name, hash }) => ({ name, hash })),
    data: played,
  };
}
