import { Metadata, schema, t } from "@colyseus/schema";

/** A state class as an earlier `fray codegen` wrote it: a field given as null is left out, and any other replaced. */
export function olderClass(type: Parameters<typeof Metadata.getFields>[0], changes: Record<string, unknown>) {
  const fields = Object.entries(Metadata.getFields(type)).map(([name, field]) => [
    name,
    field.map ? t.map(field.map) : field.array ? t.array(field.array) : t[field as "number"](),
  ]);
  const kept = Object.entries({ ...Object.fromEntries(fields), ...changes }).filter(([, field]) => field);
  return schema(Object.fromEntries(kept) as Record<string, ReturnType<typeof t.number>>, "Older");
}
