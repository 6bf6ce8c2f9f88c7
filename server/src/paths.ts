import { createRequire } from "node:module";
import { dirname, extname, join } from "node:path";

const root = dirname(createRequire(import.meta.url).resolve("fray-battle-server/package.json"));

/** A file or folder that ships with the package, wherever it is installed. */
export function packagePath(...parts: string[]): string {
  return join(root, ...parts);
}

export const BUILT_IN_PACK: string = packagePath("server", "packs", "lair");

/** The module `name` beside the calling one, for a worker thread or a child process to run. */
export function siblingModule(callerUrl: string, name: string): URL {
  return new URL(name + extname(callerUrl), callerUrl);
}
