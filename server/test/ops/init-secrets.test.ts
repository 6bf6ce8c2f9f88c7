import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { parseSettings } from "../../src/ops/settings.ts";
import { packagePath } from "../../src/paths.ts";
import { tempFolder } from "../support/services.ts";

function initialise(folder: string) {
  execFileSync("sh", [packagePath("deploy", "init-secrets.sh"), folder]);
  const files = { secretFile: join(folder, "secret"), databaseUrlFile: join(folder, "database-url") };
  const { secret, databaseUrl } = parseSettings(files);
  return { secret, password: new URL(databaseUrl!).password };
}

test("a cluster's secrets are made once, and differ from each other and from another cluster's", () => {
  const folders = [tempFolder(), tempFolder()] as const;
  onTestFinished(() => folders.forEach((folder) => rmSync(folder, { recursive: true })));
  const [first, second] = folders.map(initialise);
  expect(initialise(folders[0])).toEqual(first);
  expect(new Set([...Object.values(first!), ...Object.values(second!)]).size).toBe(4);
});
