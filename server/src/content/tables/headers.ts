import { z } from "zod";
import { type Pack, unknownName } from "../../engine/index.ts";
import { PACK_LIMITS } from "../limits.ts";
import { typedSchemas } from "../schema/types.ts";

/** Keys and list positions from a definition down to one field. */
export type FieldPath = (string | number)[];

/** The field that a header names. */
export interface Field {
  path: FieldPath;
  /** All that it may hold, if that is a choice of words. */
  words: string[];
}

/** The same for `critChance`, `CRITCHANCE`, `Crit Chance` and `crit_chance`. */
export function fold(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

export function matchName(written: string, names: readonly string[]): string | undefined {
  return names.includes(written) ? written : names.find((name) => fold(name) === fold(written));
}

/** A cell's value, with one of the field's words spelled as the field spells it. */
export function spelled(value: unknown, { words }: Field): unknown {
  return (typeof value === "string" && words.length > 0 && matchName(value, words)) || value;
}

/** The plain schemas that a value may have, under defaults, unions and conversions. */
function forms(schema: z.core.$ZodType): z.core.$ZodType[] {
  if (schema instanceof z.ZodUnion) return schema.options.flatMap(forms);
  if (schema instanceof z.ZodPipe) return forms(schema.in);
  const wrappers = [z.ZodOptional, z.ZodNullable, z.ZodDefault, z.ZodPrefault, z.ZodLazy];
  const wrapped = wrappers.some((wrapper) => schema instanceof wrapper);
  return wrapped ? forms((schema as z.ZodOptional).unwrap()) : [schema];
}

function wordsOf(schemas: z.core.$ZodType[]): string[] {
  const choices = schemas.map((schema) =>
    schema instanceof z.ZodEnum ? schema.options : schema instanceof z.ZodLiteral ? [...schema.values] : [],
  );
  return choices.flat().filter((word) => typeof word === "string");
}

function isOpen(schema: z.core.$ZodType): boolean {
  if (schema instanceof z.ZodRecord) return schema.valueType instanceof z.ZodUnknown;
  if (schema instanceof z.ZodObject) return schema.def.catchall instanceof z.ZodUnknown;
  return schema instanceof z.ZodUnknown;
}

/** Matches headers, however they are capitalised or spaced, to the fields of a pack's schemas. */
export class HeaderReader {
  private readonly typed: z.core.$ZodType[];
  private readonly stats: string[];

  constructor(pack: Pack, declaredStats: readonly string[]) {
    this.typed = typedSchemas(pack.registry);
    this.stats = [...pack.stats.ids(), ...declaredStats];
  }

  /** The field that a header names inside `schema`, or why it names none. */
  read(header: string, schema: z.core.$ZodType): Field | string {
    const parts = header
      .replace(/\[(\d+)\]/g, ".$1")
      .split(".")
      .map((part) => part.trim());
    if (parts.length > PACK_LIMITS.nesting) return `a header may have at most ${PACK_LIMITS.nesting} parts`;
    const path: FieldPath = [];
    let candidates = forms(schema);
    for (const part of parts) {
      if (part === "" || part === "__proto__") return `"${header}" is not the name of a field`;
      // What a step, an effect or a node holds depends on its row, so any type's field may be meant.
      const open = candidates.some(isOpen);
      if (open) candidates = [...candidates, ...this.typed];
      const objects = candidates.filter((each) => each instanceof z.ZodObject);
      const records = candidates.filter((each) => each instanceof z.ZodRecord);
      const lists = candidates.filter((each) => each instanceof z.ZodArray);
      const fields = [...new Set(objects.flatMap((object) => Object.keys(object.shape)))];
      const field = matchName(part, fields);

      if (/^\d+$/.test(part) && (lists.length > 0 || open)) {
        if (Number(part) > PACK_LIMITS.listPosition)
          return `list positions go up to ${PACK_LIMITS.listPosition}`;
        path.push(Number(part));
        candidates = lists.length > 0 ? lists.flatMap((list) => forms(list.element)) : [z.unknown()];
      } else if (field !== undefined) {
        path.push(field);
        candidates = objects.flatMap(({ shape }) => (Object.hasOwn(shape, field) ? forms(shape[field]) : []));
      } else if (records.length > 0 && path.at(-1) === "stats") {
        const stat = matchName(part, this.stats);
        if (stat === undefined) return unknownName("stat", part, this.stats);
        path.push(stat);
        candidates = records.flatMap((record) => forms(record.valueType));
      } else if (records.length > 0 || open) {
        path.push(part);
        candidates = open ? [z.unknown()] : records.flatMap((record) => forms(record.valueType));
      } else if (lists.length > 0 && fields.length === 0) {
        return `${path.join(".")} is a list, so a position comes next, as in ${path.join(".")}.0.${part}`;
      } else {
        return unknownName("field", part, fields);
      }
    }
    // Where a field also takes free text, such as an id or a formula, the case may be meant.
    const closed = path.at(-1) === "type" || candidates.every((each) => each instanceof z.ZodEnum);
    return { path, words: closed ? wordsOf(candidates) : [] };
  }
}
