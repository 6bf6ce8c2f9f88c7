import { z } from "zod";
import { type Pack, searchSchema, settingsSchema } from "../../engine/index.ts";
import { type Family, familiesOf } from "./types.ts";

/** `kind` and `section` come from the engine's field helpers. */
export type JsonSchema = z.core.JSONSchema.JSONSchema & { kind?: string; section?: string };

const refer = (name: string): JsonSchema => ({ $ref: `#/definitions/${name}` });

/** The engine validates these in a second pass, so their zod schemas accept anything. */
const REFINEMENTS: Record<string, JsonSchema> = {
  effects: { items: refer("effect") },
  steps: { items: refer("step") },
  nodes: { items: refer("node") },
  node: { allOf: [refer("node")] },
  search: { allOf: [refer("search")] },
};

/** What may be written for `schema`, as JSON Schema. */
export function toJsonSchema(schema: z.ZodType): JsonSchema {
  const { $schema: _version, ...json } = z.toJSONSchema(schema, {
    io: "input",
    target: "draft-7",
    unrepresentable: "any",
    override({ zodSchema, jsonSchema }) {
      Object.assign(jsonSchema, REFINEMENTS[String(jsonSchema.kind)]);
      // Zod leaves out the default of a field that has a conversion, as every formula does.
      if (zodSchema instanceof z.ZodDefault || zodSchema instanceof z.ZodPrefault) {
        jsonSchema.default = zodSchema.def.defaultValue;
      }
    },
  });
  return json as JsonSchema;
}

function familySchema({ noun, types, schemaOf }: Family): JsonSchema {
  const choices = types.map(({ type, description }) => ({ const: type, description }));
  return {
    type: "object",
    required: ["type"],
    properties: { type: { description: `Which ${noun} this is.`, anyOf: choices } },
    allOf: types.map((entry) => ({
      if: { required: ["type"], properties: { type: { const: entry.type } } },
      then: toJsonSchema(schemaOf(entry)),
    })),
  };
}

/** The JSON Schema of one pack file, with the types of the pack's plug-ins, for editors to complete from. */
export function packJsonSchema({ registry }: Pack): JsonSchema {
  const sections = [...registry.sections.values()].map(({ name, description, schema }) => {
    const definition = { anyOf: [toJsonSchema(schema), { type: "null" }] };
    return [name, { description, type: ["object", "null"], additionalProperties: definition }];
  });
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "A Fray pack file",
    type: "object",
    properties: {
      $schema: { type: "string" },
      plugins: {
        description: "Modules that add types and commands.",
        type: "array",
        items: { type: "string" },
      },
      settings: toJsonSchema(settingsSchema),
      ...Object.fromEntries(sections),
    },
    patternProperties: { "^x-": { description: "Not read; room for YAML anchors." } },
    additionalProperties: false,
    definitions: {
      ...Object.fromEntries(familiesOf(registry).map((family) => [family.noun, familySchema(family)])),
      search: toJsonSchema(searchSchema),
    },
  };
}
