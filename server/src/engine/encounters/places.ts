// Where an encounter's units start.
import { z } from "zod";
import { cosine, type Point, sine, snap } from "../../../../shared/motion/index.ts";
import { constant } from "../formulas/fields.ts";
import { LIMITS } from "../limits.ts";
import { type Linked, ref, word } from "../pack/custom-field.ts";
import type { Linker } from "../pack/linker.ts";
import { unknownName } from "../support/names.ts";
import { mindSpawnFields } from "../trees/fields.ts";

const team = z.int().min(1).max(255);

const position = {
  x: constant().prefault(0).describe("Where it starts."),
  y: constant().prefault(0).describe("Where it starts."),
  spot: z
    .string()
    .optional()
    .describe("One of the arena's `spots`, which `x` and `y` are then measured from."),
  count: z.int().min(1).max(LIMITS.units).default(1).describe("How many of them there are."),
  spread: constant().prefault(0).describe("Metres from there, in a ring."),
};

export const seatField = z.strictObject({
  team: team.default(1).describe("Its team."),
  ...position,
  class: ref("units").describe("Its unit, until a player brings another of the `classes`."),
});

export const spawnField = z.strictObject({
  unit: ref("units").describe("Its template."),
  name: word().optional().describe("Its name; the template's by default."),
  team: z
    .int()
    .min(0)
    .max(255)
    .default(2)
    .describe("Its team. 0 is neutral: everyone's enemy, and in no victory rule."),
  ...position,
  ...mindSpawnFields,
});

export type Spawn = z.output<typeof spawnField>;

/** The entries with each `spot` looked up. An arena that has a mistake of its own has no `spots`. */
export function atSpots<T extends Linked<typeof position>>(
  entries: readonly T[],
  arena: { spots?: Readonly<Record<string, Point>> } | undefined,
  link: Linker,
): T[] {
  const spots = arena ? arena.spots : {};
  return entries.map((entry, index) => {
    if (entry.spot === undefined || !spots) return entry;
    const from = Object.hasOwn(spots, entry.spot) ? spots[entry.spot] : undefined;
    if (from) return { ...entry, spot: undefined, x: from.x + entry.x, y: from.y + entry.y };
    link.at(index, "spot").error(unknownName("spot", entry.spot, Object.keys(spots)), "undefinedName");
    return entry;
  });
}

/** An entry for each unit, in its place on the ring. */
export function oneByOne<T extends Linked<typeof position>>(
  entries: readonly T[],
  most: number,
  link: Linker,
): T[] {
  const total = entries.reduce((sum, { count }) => sum + count, 0);
  if (total > most) link.error(`there is room for ${most}, and these are ${total}`);
  return (total > most ? entries.map((entry) => ({ ...entry, count: 1 })) : entries).flatMap((entry) => {
    const { x, y, count, spread } = entry;
    return Array.from({ length: count }, (_, nth) => ({
      ...entry,
      x: spread === 0 ? x : snap(x + spread * cosine(nth / count)),
      y: spread === 0 ? y : snap(y + spread * sine(nth / count)),
      count: 1,
      spread: 0,
    }));
  });
}
