import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { type ConsolePlugin, Session } from "../../src/console/index.ts";
import {
  type LoadedPack,
  loadPack,
  PackError,
  packFromFiles,
  type PackProblem,
  runScenario,
} from "../../src/content/index.ts";
import { formatPlace } from "../../src/content/problems.ts";

/** Builds a pack from YAML text, which may be indented as a whole. */
export function packFromYaml(text: string, plugins: readonly ConsolePlugin[] = []): Promise<LoadedPack> {
  const loaded = plugins.map((plugin) => ({
    name: plugin.name,
    hash: plugin.name,
    specifier: plugin.name,
    plugin,
  }));
  return packFromFiles([{ name: "pack.yaml", text }], loaded, { background: false });
}

/** The errors and warnings of a pack that is being loaded. */
export async function problemsFrom(loading: Promise<LoadedPack>): Promise<PackProblem[]> {
  try {
    return (await loading).warnings;
  } catch (error) {
    if (error instanceof PackError) return error.problems;
    throw error;
  }
}

export function problemsOf(text: string, plugins: readonly ConsolePlugin[] = []): Promise<PackProblem[]> {
  return problemsFrom(packFromYaml(text, plugins));
}

function register(title: string, loaded: LoadedPack): void {
  describe(title, () => {
    for (const { id } of loaded.pack.scenarios.list) {
      test(id, () => {
        const result = runScenario(loaded, id, true);
        const report = [`${formatPlace(result, loaded.folder)}: ${result.message}`, ...result.output];
        expect(result.passed, report.join("\n")).toBe(true);
      });
    }
  });
}

/** Makes a test of each scenario of a pack, which must also survive being saved and restored. Await it at the top level of a test file. */
export async function testScenarios(path: string): Promise<void> {
  const loaded = await loadPack(path);
  register(path.split(/[\\/]/).at(-1) || "scenarios", loaded);
}

export async function testScenariosIn(text: string, plugins: readonly ConsolePlugin[] = []): Promise<void> {
  register("scenarios", await packFromYaml(text, plugins));
}

/** Runs console lines on a fresh battle, and throws at a mistake or a failed `expect`. */
export function sessionOf({ pack }: Pick<LoadedPack, "pack">, script = ""): Session {
  const session = new Session(pack);
  for (const line of script.split("\n")) {
    const { failed, output } = session.run(line);
    if (failed) throw new Error(`${line.trim()}: ${output}`);
  }
  return session;
}

/** Writes files to a new folder, which is removed when the test ends. */
export function folderWith(files: Record<string, string | Uint8Array> = {}): string {
  const folder = mkdtempSync(join(tmpdir(), "fray-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
