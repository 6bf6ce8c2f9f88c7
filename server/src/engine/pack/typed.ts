import { z } from "zod";
import { deferred, type Fields } from "./custom-field.ts";
import { describeValue } from "./issues.ts";
import type { Linker } from "./linker.ts";

interface Typed {
  readonly type: string;
  readonly fields: Fields;
}

/** Gives the whole schema of a type: its `type`, the fields that its kind shares, and its own. Built once each. */
export function schemasWith(common: () => Fields): (definition: Typed) => z.ZodObject {
  const schemas = new WeakMap<Typed, z.ZodObject>();
  return (definition) => {
    let schema = schemas.get(definition);
    if (!schema) {
      const shared = Object.entries(common()).filter(([name]) => !(name in definition.fields));
      schema = z.strictObject({
        type: z.literal(definition.type),
        ...definition.fields,
        ...Object.fromEntries(shared),
      });
      schemas.set(definition, schema);
    }
    return schema;
  };
}

/** A list of objects with a `type`. Those that fail to link are left out, having been reported. */
export function typedList<T, R>(
  kind: string,
  linkOne: (raw: unknown, link: Linker) => T | undefined,
  combine: (linked: T[], link: Linker) => R,
): z.ZodType<R, unknown[]> {
  const input = z.array(z.unknown(), {
    error: ({ input: got }) =>
      got === undefined ? undefined : `expected a list of ${kind}, got ${describeValue(got)}`,
  });
  return deferred(input, (raws, link) =>
    combine(
      raws.flatMap((raw, i) => linkOne(raw, link.at(i)) ?? []),
      link,
    ),
  ).meta({ kind });
}
