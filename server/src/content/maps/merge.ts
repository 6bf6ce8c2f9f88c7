import { isMap } from "../../../../shared/is-map.ts";
import type { Origin, Path, TextPlace } from "../merge.ts";
import type { MapFields } from "./convert.ts";

type Definition = Record<string, unknown>;

/** An arena with its `map` replaced by what is in that map, after its own walls, regions and so on. */
export function withMap(written: Definition, origin: Origin, fields: MapFields): [Definition, Origin] {
  const { map: _map, ...own } = written;
  const definition: Definition = { ...own, width: fields.width, height: fields.height };
  const finders = new Map<unknown, (key: Path[number]) => TextPlace | undefined>();
  // A field of the wrong type is left for the engine to refuse.
  for (const [field, entries] of Object.entries(fields.lists)) {
    const before = own[field] ?? [];
    if (!Array.isArray(before) || entries.length === 0) continue;
    definition[field] = [...before, ...entries.map(([value]) => value)];
    finders.set(field, (index) => entries[Number(index) - before.length]?.[1]);
  }
  for (const [field, entries] of Object.entries(fields.tables)) {
    const before = own[field] ?? {};
    if (!isMap(before) || entries.length === 0) continue;
    definition[field] = { ...Object.fromEntries(entries.map(([name, value]) => [name, value])), ...before };
    const places = new Map(entries.map(([name, , place]) => [name, place]));
    finders.set(field, (name) => (Object.hasOwn(before, name) ? undefined : places.get(String(name))));
  }
  return [
    definition,
    ([field, ...rest]) => {
      if (field === undefined) return origin([]);
      if (field === "width" || field === "height")
        return { ...origin(["map"]), about: `the map's ${field} in metres` };
      return finders.get(field)?.(rest[0] ?? NaN) ?? origin([field, ...rest]);
    },
  ];
}
