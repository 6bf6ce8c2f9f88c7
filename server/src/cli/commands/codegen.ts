import { execFile } from "node:child_process";
import { mkdir } from "node:fs/promises";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Option, type Command } from "commander";
import { siblingModule } from "../../paths.ts";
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
    .option("--namespace <name>", "the namespace or package to put them in")
    .action(async (options: Options) => {
      const output = resolve(options.output);
      const files = await generate(options.target, output, options.namespace);
      printResult(options, { target: options.target, output, files }, () =>
        files.map((file) => join(options.output, file)).join("\n"),
      );
    });
}

/** Runs Colyseus's own generator on the file that defines the state, and gives the names of what it wrote. */
async function generate(target: string, output: string, namespace: string | undefined): Promise<string[]> {
  const schema = createRequire(import.meta.url).resolve("@colyseus/schema");
  checkTypeScript(schema);
  await mkdir(output, { recursive: true });
  const { stdout } = await promisify(execFile)(process.execPath, [
    join(schema, "..", "codegen", "cli.cjs"),
    fileURLToPath(siblingModule(import.meta.url, "../../../../shared/wire/state")),
    `--${target}`,
    `--output=${output}`,
    ...(namespace ? [`--namespace=${namespace}`] : []),
  ]);
  return [...stdout.matchAll(/^generated: (.+)$/gm)].map(([, name]) => name!);
}

function checkTypeScript(from: string): void {
  const cure = "run `npm install --save-dev typescript@6`";
  let version: string;
  try {
    ({ version } = createRequire(from)("typescript/package.json") as { version: string });
  } catch {
    throw new Error(`Colyseus's generator needs TypeScript: ${cure}`);
  }
  if (parseInt(version) > 6)
    throw new Error(`Colyseus's generator does not run on TypeScript ${version}: ${cure}`);
}
