// Under fog a buff or an area names its source only to those who see that unit. The bytes that all its
// watchers share leave the field at 0, and each viewer's own bytes set it.
import type { Unit } from "../../../engine/index.ts";
import type { Shelves } from "../interest/interest.ts";
import type { Bytes } from "../patch/bytes.ts";
import { AreaEntry } from "./area-entry.ts";
import type { BuffEntry } from "./buff-entry.ts";
import type { Entry } from "./entry.ts";
import { AREA, BUFF } from "./layouts.ts";

export function writeSource(out: Bytes, entry: Entry, source: number): void {
  out.set(entry.sent!.ref, (entry instanceof AreaEntry ? AREA : BUFF).fields.source, source);
}

/** `written` are the entries of this patch, and `shifted` the units that somebody has gained or lost in it. */
export function nameSources(
  { units, buffs, areas }: Shelves,
  written: readonly (BuffEntry | AreaEntry)[],
  shifted: ReadonlySet<Unit>,
): void {
  const name = (entry: BuffEntry | AreaEntry): void => {
    const source = entry.source ? units.entries.get(entry.source) : undefined;
    for (const viewer of entry.watchers) {
      const id = viewer.holds(source) ? source!.unit.id : 0;
      if (id === (viewer.named.get(entry) ?? 0)) continue;
      if (id === 0) viewer.named.delete(entry);
      else viewer.named.set(entry, id);
      writeSource(viewer.own, entry, id);
    }
  };
  written.forEach(name);
  if (shifted.size === 0) return;
  for (const shelf of [buffs, areas])
    for (const entry of shelf.entries.values()) if (entry.source && shifted.has(entry.source)) name(entry);
}
