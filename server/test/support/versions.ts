import { readFileSync } from "node:fs";
import { packagePath } from "../../src/paths.ts";

const compare = (a: string, b: string) => a.localeCompare(b, "en", { numeric: true });

/** The installed packages that are outside the range on which an adapter's contract has been tested. */
export function untested(ranges: Record<string, readonly [string, string]>): string[] {
  return Object.entries(ranges).flatMap(([name, [oldest, newest]]) => {
    const { version } = JSON.parse(readFileSync(packagePath("node_modules", name, "package.json"), "utf8"));
    return compare(version, oldest) < 0 || compare(version, newest) > 0 ? [`${name} ${version}`] : [];
  });
}
