import type { LoadedPlugin } from "../content/index.ts";
import { RULES_VERSION } from "../engine/index.ts";
import type { Replay, ReplayHeader } from "./format.ts";

/** The first release with each version of the rules, for a replay that does not name its own. */
const RELEASES = new Map<ReplayHeader["rules"], string>([
  [1, "0.1.0"],
  [2, "0.2.0"],
]);

/** Why this Fray cannot be expected to play a replay as it was played. */
export interface Obstacle {
  status: "otherRules" | "otherPlugins";
  message: string;
}

/** The version of Fray that plays all of a replay, if it is known. */
export function releaseFor({ fray, rules }: ReplayHeader): string | null {
  return fray ?? RELEASES.get(rules) ?? null;
}

export function obstacleTo({ header }: Replay, plugins: readonly LoadedPlugin[]): Obstacle | null {
  const absent = header.plugins.filter(({ hash }) => !plugins.some((plugin) => plugin.hash === hash));
  const names = absent.map(({ name, hash }) => `${name} (${hash.slice(0, 12)})`).join(", ");
  const version = releaseFor(header);
  const release = version === null ? "The Fray that recorded it" : `Fray ${version}`;
  const cure = `${release} plays it all${names && `, given the plug-ins as they were: ${names}`}`;
  if (header.rules !== RULES_VERSION) {
    const cause = `It was played under version ${header.rules} of the rules, and this Fray has version ${RULES_VERSION}`;
    return { status: "otherRules", message: `${cause}. ${cure}` };
  }
  if (absent.length === 0) return null;
  return {
    status: "otherPlugins",
    message: `It was played with plug-ins that are not loaded, or have changed. ${cure}`,
  };
}

/** Those of the loaded plug-ins that a replay was played with, in its order. A changed one goes by its name. */
export function pluginsFor({ header }: Replay, plugins: readonly LoadedPlugin[]): LoadedPlugin[] {
  const found = header.plugins.flatMap(
    ({ name, hash }) =>
      plugins.find((plugin) => plugin.hash === hash) ?? plugins.find((plugin) => plugin.name === name) ?? [],
  );
  return [...new Set(found)];
}
