import type { Command } from "commander";
import { loadPack, runScenario, type ScenarioResult } from "../../content/index.ts";
import { displayPath, formatPlace, formatProblem } from "../../content/problems.ts";
import { builtInPackNote, type OutputOptions, printResult, showProgress } from "../output.ts";

interface Options extends OutputOptions {
  only?: string;
}

function describe(result: ScenarioResult): string {
  const details = [...result.output, ...(result.passed ? [] : [`${formatPlace(result)}: ${result.message}`])];
  const indented = details.map((text) => text.replace(/^/gm, "      "));
  return [`${result.passed ? "ok   " : "FAIL "} ${result.name}`, ...indented].join("\n");
}

async function test(path: string | undefined, options: Options): Promise<void> {
  const loaded = await loadPack(path);
  for (const warning of loaded.warnings) process.stderr.write(`${formatProblem(warning, loaded.folder)}\n`);
  const only = options.only?.normalize().toLowerCase() ?? "";
  const names = [...loaded.pack.scenarios.ids()].filter((name) => name.toLowerCase().includes(only));
  if (names.length === 0) {
    throw new Error(only ? `no scenario has "${options.only}" in its name` : "this pack has no scenarios");
  }
  const scenarios = names.map((name, index) => {
    showProgress(`scenario ${index + 1} of ${names.length}`);
    const result = runScenario(loaded, name);
    return { ...result, file: displayPath(result.file, loaded.folder) };
  });
  showProgress("");
  const passed = scenarios.filter((result) => result.passed);
  const failed = scenarios.filter((result) => !result.passed);
  const summary = { ok: failed.length === 0, passed: passed.length, failed: failed.length, scenarios };
  // Failures come last, where a terminal leaves them in view.
  printResult(options, summary, () =>
    [
      ...[...passed, ...failed].map(describe),
      ...builtInPackNote("test", path),
      `${passed.length} passed, ${failed.length} failed`,
    ].join("\n"),
  );
  if (!summary.ok) process.exitCode = 1;
}

export function configure(command: Command): void {
  command
    .argument("[pack]", "a pack's folder or file (default: the built-in pack)")
    .option("--only <text>", "run only the scenarios with this text in their names")
    .action(test);
}
