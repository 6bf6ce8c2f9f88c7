import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { Option, type Command } from "commander";
import { stateClasses } from "../../codegen/state-classes.ts";
import { printResult, type OutputOptions } from "../output.ts";

const TARGETS = ["csharp", "cpp", "haxe", "ts", "js", "java", "lua", "c", "gdscript", "dart", "swift"];

interface Options extends OutputOptions {
  target: string;
  output: string;
  namespace?: string;
}

export function configure(command: Command): void {
  command
    .addOption(new Option("--target <language>", "the client's language").choices(TARGETS).default("csharp"))
    .option("--output <dir>", "where to write the classes", "generated")
    .option("--namespace <name>", "the namespace or package to put the state's classes in")
    .action(run);
}

async function run(options: Options): Promise<void> {
  const { target, namespace } = options;
  const output = resolve(options.output);
  const sources = stateClasses(target, namespace);
  if (target === "csharp") sources.push(...(await import("../../codegen/csharp.ts")).csharpKit(namespace));
  for (const { name, content } of sources) {
    await mkdir(dirname(join(output, name)), { recursive: true });
    await writeFile(join(output, name), content);
  }
  const files = sources.map(({ name }) => name);
  printResult(options, { target, output, files }, () =>
    files.map((file) => join(options.output, file)).join("\n"),
  );
}
