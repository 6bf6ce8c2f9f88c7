import { stringify } from "yaml";
import { z } from "zod";
import { MATH_FUNCTIONS } from "../../../../shared/formula/index.ts";
import { commandsOf } from "../../console/registry.ts";
import { EVENT_MEMBERS, type Pack, searchSchema, settingsSchema } from "../../engine/index.ts";
import { type JsonSchema, toJsonSchema } from "./json-schema.ts";
import { type Family, familiesOf } from "./types.ts";

const KINDS: Record<string, string> = {
  number: "formula",
  constant: "number",
  ticks: "fixed duration",
  place: "[place](language.md#places)",
  skill: "id in [skills](#skills), or a formula",
  targets: "unit or [search](#searches)",
  search: "[search](#searches)",
  steps: "[steps](#steps)",
  effects: "[effects](#effects)",
  node: "[node](#nodes)",
  nodes: "[nodes](#nodes)",
};
const TYPES: Record<string, string> = { string: "text", integer: "whole number", object: "map" };

const code = (text: unknown): string => `\`${String(text)}\``;
const asSchema = (value: unknown): JsonSchema | undefined =>
  typeof value === "object" && value !== null ? (value as JsonSchema) : undefined;

function table(headers: string[], rows: string[][]): string {
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [headers, headers.map(() => "---"), ...rows].map(line).join("\n");
}

function valueOf(schema: JsonSchema): string {
  if (schema.kind === "ref") return `id in [${schema.section}](#${schema.section})`;
  if (schema.kind !== undefined) return KINDS[schema.kind] ?? schema.kind;
  if (schema.enum) return schema.enum.map(code).join(", ");
  if (schema.const !== undefined) return code(schema.const);
  const options =
    schema.anyOf ?? (Array.isArray(schema.type) ? schema.type.map((type) => ({ type })) : undefined);
  if (options) {
    const names = [...new Set(options.map((option) => valueOf(option as JsonSchema)))];
    if (names.join() === "text,number") return "text";
    return names[0] === `list of ${names[1]}` ? `${names[1]}, or a list` : names.join(" or ");
  }
  const [item, entry] = [asSchema(schema.items), asSchema(schema.additionalProperties)];
  if (item) return `list of ${valueOf(item)}`;
  if (entry && !schema.properties) return `map of ${valueOf(entry)}`;
  return TYPES[String(schema.type)] ?? String(schema.type ?? "anything");
}

function defaultOf(value: unknown): string {
  const empty =
    value === undefined || value === "" || (asSchema(value) && Object.keys(value as object).length === 0);
  return empty ? "" : code(stringify(value, { collectionStyle: "flow", lineWidth: 0 }).trim());
}

/** A row for each field, and for the fields inside it: `N` stands for a list position and `ID` for a key. */
function fieldRows(schema: JsonSchema | undefined, prefix = ""): string[][] {
  if (!schema || Object.hasOwn(KINDS, schema.kind ?? "")) return [];
  const own = Object.entries(schema.properties ?? {}).flatMap(([name, value]) => {
    const field = asSchema(value) ?? {};
    const usual = schema.required?.includes(name) ? "required" : defaultOf(field.default);
    return [
      [code(prefix + name), valueOf(field), usual, field.description ?? ""],
      ...fieldRows(field, `${prefix}${name}.`),
    ];
  });
  return [
    ...own,
    ...fieldRows(asSchema(schema.items), `${prefix}N.`),
    ...fieldRows(asSchema(schema.additionalProperties), `${prefix}ID.`),
    ...((schema.anyOf ?? [])
      .map((option) => fieldRows(asSchema(option), prefix))
      .find((rows) => rows.length > 0) ?? []),
  ];
}

function fields(schema: z.ZodType): string {
  const rows = fieldRows(toJsonSchema(schema));
  return rows.length > 0 ? table(["Field", "Value", "Default", "Meaning"], rows) : "";
}

function family({ noun, types, shared }: Family): string[] {
  return [
    `## ${noun[0]!.toUpperCase()}${noun.slice(1)}s`,
    `Every ${noun} has a \`type\`, the fields of that type, and these:`,
    fields(z.object(shared)),
    ...types.flatMap((entry) => [
      `### ${code(entry.type)} ${noun}`,
      entry.description,
      fields(z.object(entry.fields)),
    ]),
  ];
}

function formulas({ registry }: Pack): string[] {
  const words = (
    list: Iterable<{ name: string; type: string; description: string }>,
    prefix: string,
  ): string =>
    table(
      ["Name", "Gives", "Meaning"],
      [...list].map(({ name, type, description }) => [code(prefix + name), type, description]),
    );
  const functions = [...registry.functions.values()].map(({ name, parameters, returns, description }) => ({
    name: `${name}(${parameters.join(", ")})`,
    type: returns,
    description,
  }));
  return [
    "## Formulas",
    "### Variables",
    words(registry.variables.values(), ""),
    "### Properties of a unit",
    "A unit also has each stat, such as `u.attack`.",
    words(registry.properties.values(), "u."),
    "### Fields of an event",
    words(
      [...EVENT_MEMBERS].map(([name, member]) => ({ name, ...member })),
      "event.",
    ),
    "### Functions",
    `The arithmetic ones are ${MATH_FUNCTIONS.map(code).join(", ")}. In the others, a section's name stands for ` +
      "an id in quotes, and `?` marks what may be left out.",
    words(functions, ""),
  ];
}

/** A manual page of every type that a pack can use, from the schemas that validate it. */
export function referenceOf(pack: Pack): string {
  const { registry } = pack;
  const sections = [...registry.sections.values()].flatMap(({ name, description, schema, builtIn }) => [
    `### ${name}`,
    description + (builtIn ? ` Built in: ${Object.keys(builtIn).map(code).join(", ")}.` : ""),
    fields(schema),
  ]);
  const events = [...registry.events.values()].map(({ name, about, description, fields: own }) => {
    const extra = Object.keys(own ?? {}).map((field) => code(`event.${field}`));
    return [
      code(name),
      code(`event.${about}`),
      description + (extra.length > 0 ? ` Adds ${extra.join(", ")}.` : ""),
    ];
  });
  const commands = [...commandsOf(pack).values()].map(({ usage, description }) => [code(usage), description]);
  const parts = [
    "# Reference",
    "Generated from the schemas that validate a pack, by `fray check --reference FILE`. Given a pack, that command " +
      "also lists what its plug-ins add.",
    "[Sections](#sections) · [Effects](#effects) · [Steps](#steps) · [Nodes](#nodes) · [Searches](#searches) · " +
      "[Events](#events) · [Formulas](#formulas) · [Console commands](#console-commands)",
    "A formula, a condition, a chance and a duration are evaluated when they are used. A number and a fixed " +
      "duration must be known when the pack loads. In a field's name, `N` is a position in a list and `ID` a key of your own.",
    "## Sections",
    "### settings",
    fields(settingsSchema),
    ...sections,
    ...familiesOf(registry).flatMap(family),
    "## Searches",
    "A search finds units, for a step's `to` or wherever else one is taken.",
    fields(searchSchema),
    "## Events",
    "A trigger's `of` is judged against the unit that the event is about.",
    table(["Event", "About", "Meaning"], events),
    ...formulas(pack),
    "## Console commands",
    table(["Command", "Does"], commands),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
