import { createRequire } from "node:module";
import { join } from "node:path";
import { Metadata, type Schema } from "@colyseus/schema";
import { createJiti } from "jiti";
import * as schemas from "../../../shared/wire/state.ts";
import type { SourceFile } from "./model.ts";

/** What is used of Colyseus's generator, which ships as source and exports no types. */
interface Model {
  Context: new () => { addStructure(type: object): void; getStructures(): object };
  Class: new () => { addProperty(field: object): void };
}

interface Language {
  generate(structures: object, options: { namespace?: string }): SourceFile[];
}

/**
 * What `schema-codegen` would write. That tool needs the TypeScript compiler to parse
 * the schemas, so its writers are handed the loaded classes instead.
 */
export function stateClasses(target: string, namespace: string | undefined): SourceFile[] {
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
  return language.generate(context.getStructures(), { namespace });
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
