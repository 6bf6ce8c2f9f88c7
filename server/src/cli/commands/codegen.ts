import { mkdir, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { Metadata, type Schema } from "@colyseus/schema";
import { Option, type Command } from "commander";
import { createJiti } from "jiti";
import * as schemas from "../../../../shared/wire/state.ts";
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

/** What is used of Colyseus's generator, which ships as source and exports no types. */
interface Model {
  Context: new () => { addStructure(type: object): void; getStructures(): object };
  Class: new () => { addProperty(field: object): void };
}

interface Language {
  generate(structures: object, options: { namespace?: string }): { name: string; content: string }[];
}

/**
 * Writes what `schema-codegen` would, and gives the files' names. That tool needs the TypeScript compiler to parse
 * the schemas, so its writers are handed the loaded classes instead.
 */
async function generate(target: string, output: string, namespace: string | undefined): Promise<string[]> {
  const source = join(createRequire(import.meta.url).resolve("@colyseus/schema"), "../../src/codegen");
  const load = createJiti(import.meta.url, { fsCache: false });
  const { Context, Class } = load(join(source, "types.ts")) as Model;
  const language = load(join(source, "languages", `${target}.ts`)) as Language;
  const context = new Context();
  for (const [name, type] of Object.entries(schemas)) {
    const described = Object.assign(new Class(), { name, extends: "Schema" });
    for (const field of fieldsOf(type)) described.addProperty(field);
    context.addStructure(described);
  }
  const files = language.generate(context.getStructures(), { namespace });
  await mkdir(output, { recursive: true });
  for (const { name, content } of files) await writeFile(join(output, name), content);
  return files.map(({ name }) => name);
}

/** A field's type is a name such as `"int16"`, or a collection such as `{ map: UnitState }`. */
function fieldsOf(schema: new () => Schema): object[] {
  const defaults = new schema().toJSON() as Record<string, unknown>;
  const fields = Metadata.getFields(schema) as Record<string, string | Record<string, { name: string }>>;
  return Object.entries(fields).map(([name, type]) => {
    if (typeof type === "string") return { name, type, defaultValue: defaults[name] };
    const [collection, child] = Object.entries(type)[0]!;
    return { name, type: collection, childType: child.name };
  });
}
