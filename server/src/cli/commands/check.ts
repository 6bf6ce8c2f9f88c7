import { writeFile } from "node:fs/promises";
import type { Command } from "commander";
import { type LoadedPack, loadPack, PackError, packJsonSchema, referenceOf } from "../../content/index.ts";
import { displayPath, formatProblem, isError, plural } from "../../content/problems.ts";
import { builtInPackNote, type OutputOptions, prepareOutputs, printResult } from "../output.ts";

interface Options extends OutputOptions {
  strict?: boolean;
  schema?: string;
  reference?: string;
}

function countDefinitions({ data }: LoadedPack): Record<string, number> {
  const sections = Object.entries(data).filter(([name]) => name !== "settings");
  return Object.fromEntries(sections.map(([name, section]) => [name, Object.keys(section as object).length]));
}

async function check(path: string | undefined, options: Options): Promise<void> {
  await prepareOutputs(options.schema, options.reference);
  const outcome = await loadPack(path).catch((error: unknown) => {
    if (error instanceof PackError) return error;
    throw error;
  });
  const loaded = outcome instanceof PackError ? undefined : outcome;
  const found = outcome instanceof PackError ? outcome.problems : outcome.warnings;
  const problems = found.map((problem) => ({ ...problem, file: displayPath(problem.file, outcome.folder) }));
  const errors = problems.filter(isError).length;
  const warnings = problems.length - errors;
  const ok = errors === 0 && !(options.strict && warnings > 0);
  if (loaded && options.schema) await writeFile(options.schema, JSON.stringify(packJsonSchema(loaded.pack)));
  if (loaded && options.reference) await writeFile(options.reference, referenceOf(loaded.pack));
  const definitions = loaded && countDefinitions(loaded);
  printResult(options, { ok, errors, warnings, problems, hash: loaded?.hash, definitions }, () => {
    const contents = Object.entries(definitions ?? {}).map(([name, count]) => `${name} ${count}`);
    return [
      ...problems.map((problem) => formatProblem(problem)),
      ...(contents.length > 0 ? [contents.join(", ")] : []),
      ...builtInPackNote("check", path),
      `${plural(errors, "error")}, ${plural(warnings, "warning")}`,
    ].join("\n");
  });
  if (!ok) process.exitCode = 1;
}

export function configure(command: Command): void {
  command
    .argument("[pack]", "a pack's folder or file (default: the built-in pack)")
    .option("--strict", "fail on warnings too")
    .option("--schema <file>", "write a JSON Schema for editors, with the types of the pack's plug-ins")
    .option("--reference <file>", "write a Markdown reference of those types")
    .action(check);
}
