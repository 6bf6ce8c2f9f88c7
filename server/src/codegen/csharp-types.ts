// Classes with the wire's own field names. They are read and written by plain code, so a build that strips
// unused members or forbids reflection, as Unity's IL2CPP does, loses nothing.
import type { Field, Shape, Structure } from "./model.ts";

const PRIMITIVES = { number: "double", text: "string", flag: "bool", any: "object" };
const READERS = { number: "Number", text: "Text", flag: "Flag" };

const indent = (lines: string[]): string[] => lines.map((line) => line && `\t${line}`);
export const block = (head: string, body: string[]): string[] => [head, "{", ...indent(body), "}"];

export function summary(doc: string): string[] {
  const text = doc.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replace(/\s+/g, " ");
  return doc ? [`/// <summary>${text}</summary>`] : [];
}

const isValue = ({ kind }: Shape): boolean => kind === "number" || kind === "flag";

export function typeOf(shape: Shape): string {
  if (shape.kind === "named") return shape.name;
  if (!("of" in shape)) return PRIMITIVES[shape.kind] + (shape.nullable && isValue(shape) ? "?" : "");
  return shape.kind === "list" ? `List<${typeOf(shape.of)}>` : `Dictionary<string, ${typeOf(shape.of)}>`;
}

/** The expression that makes a `shape` of a decoded value. */
export function reading(shape: Shape, value: string, depth = 0): string {
  if (shape.kind === "named") return `${shape.name}.From(${value})`;
  if ("of" in shape) {
    const item = `item${depth || ""}`;
    const read = `Plain.${shape.kind === "list" ? "List" : "Map"}(${value}, ${item} => ${reading(shape.of, item, depth + 1)})`;
    return shape.nullable ? `${value} == null ? null : ${read}` : read;
  }
  if (shape.kind === "any") return value;
  return `Plain.${READERS[shape.kind]}${shape.nullable && isValue(shape) ? "OrNull" : ""}(${value})`;
}

function conversions({ name, fields, tuple, variants, base }: Structure): string[] {
  const source = (field: Field, index: number): string =>
    tuple ? `Plain.Item(plain, ${index})` : `Plain.Get(plain, "${field.name}")`;
  const from = `public static ${base ? "new " : ""}${name} From(object plain)`;
  if (variants) {
    const cases = Object.entries(variants).map(
      ([word, type]) => `case "${word}": return ${type}.From(plain);`,
    );
    return [
      ...block(
        from,
        block(`switch (Plain.Text(${source(fields[0]!, 0)}))`, [...cases, "default: return null;"]),
      ),
      "",
      "public abstract Dictionary<string, object> ToPlain();",
      "",
      "object IPlain.ToPlain() => ToPlain();",
    ];
  }
  const read = fields.map(
    (field, index) => `@${field.name} = ${reading(field.shape, source(field, index))},`,
  );
  const type = tuple ? "List<object>" : "Dictionary<string, object>";
  const write = fields.map(({ name: field, optional }) => {
    const value = `Plain.Of(this.@${field})`;
    return `${optional ? `if (this.@${field} != null) ` : ""}plain.Add(${tuple ? value : `"${field}", ${value}`});`;
  });
  return [
    ...block(from, ["if (plain == null) return null;", `return new ${name}`, "{", ...indent(read), "};"]),
    "",
    ...block(`public ${base ? "override " : ""}${type} ToPlain()`, [
      `var plain = new ${type}();`,
      ...write,
      "return plain;",
    ]),
    ...(base ? [] : ["", "object IPlain.ToPlain() => ToPlain();"]),
  ];
}

/** Every field has an `@`, which changes no name and lets one be a keyword, such as `class`. */
export function classes(structures: Structure[]): string[] {
  return structures.flatMap((structure) => {
    const { name, doc, fields, variants, base } = structure;
    const inherited = structures.find((other) => other.name === base)?.fields[0]?.name;
    const declared = fields
      .filter((field) => field.name !== inherited)
      .flatMap((field) => [...summary(field.doc), `public ${typeOf(field.shape)} @${field.name};`]);
    const head = `public ${variants ? "abstract " : ""}partial class ${name} : ${base ?? "IPlain"}`;
    return [...summary(doc), ...block(head, [...declared, "", ...conversions(structure)]), ""];
  });
}
