import { z } from "zod";
import {
  type ArenaData,
  type Point,
  type Region,
  THINNEST_OBSTACLE,
} from "../../../../shared/motion/index.ts";
import type { Linker } from "../pack/linker.ts";
import { type Config, defineSection } from "../pack/section.ts";
import { seamsOf } from "./seams.ts";

export interface ArenaConfig extends ArenaData, Config {
  readonly spots: Readonly<Record<string, Point>>;
  readonly paths: Readonly<Record<string, readonly Point[]>>;
}

/** Metres. Every position in an arena then fits 16 bits of centimetres. */
const LARGEST_ARENA = 600;
const MOST_OF_A_KIND = 256;

const side = z.number().min(2).max(LARGEST_ARENA);
const centre = {
  x: z.number().describe("The centre's x."),
  y: z.number().describe("The centre's y."),
};

const schema = z.strictObject({
  width: side.describe("Metres along x. The origin is the arena's centre."),
  height: side.describe("Metres along y."),
  walls: z
    .array(
      z.strictObject({
        name: z
          .string()
          .optional()
          .describe("What `setWall` opens and shuts it by. Several walls may share one."),
        open: z.boolean().optional().describe("A wall with a name may start open."),
        ...centre,
        width: z.number().min(THINNEST_OBSTACLE).describe("Metres along x."),
        height: z.number().min(THINNEST_OBSTACLE).describe("Metres along y."),
      }),
    )
    .max(MOST_OF_A_KIND)
    .default([])
    .describe("Rectangles that block bodies, projectiles and sight."),
  pillars: z
    .array(
      z.strictObject({
        ...centre,
        radius: z
          .number()
          .min(THINNEST_OBSTACLE / 2)
          .describe("Metres."),
      }),
    )
    .max(MOST_OF_A_KIND)
    .default([])
    .describe("Circles that block the same."),
  regions: z
    .array(
      z.strictObject({
        name: z.string().describe("What `inRegion` asks for. Several regions may share one."),
        ...centre,
        radius: z.number().positive().optional().describe("Metres, for a circle."),
        width: z.number().positive().optional().describe("Metres along x, for a rectangle."),
        height: z.number().positive().optional().describe("Metres along y, for a rectangle."),
      }),
    )
    .max(MOST_OF_A_KIND)
    .default([])
    .describe("Named ground, such as water. It blocks nothing."),
  spots: z.record(z.string(), z.strictObject(centre)).default({}).describe("Named places, for `spot`."),
  paths: z
    .record(z.string(), pathField())
    .default({})
    .describe("Named paths, each a list of `[x, y]`, for units to patrol."),
});

export const arenaSection = defineSection<ArenaConfig>({
  name: "arenas",
  noun: "arena",
  description: "The ground of an encounter: its size, what stands on it, and its named regions.",
  schema,
  compile(raw, link) {
    const arena = link.parse(schema, raw);
    if (!arena) return undefined;
    for (const kind of ["walls", "pillars", "regions"] as const) {
      arena[kind].forEach((thing, i) => warnIfOutside(arena, thing, link.at(kind, i)));
    }
    for (const [name, spot] of Object.entries(arena.spots))
      warnIfOutside(arena, spot, link.at("spots", name));
    return {
      ...arena,
      walls: [...arena.walls, ...seamsOf(arena)],
      regions: arena.regions.flatMap((region, i) => regionOf(region, link.at("regions", i))),
    };
  },
});

/** Places on the ground, each written `[x, y]`. */
export function pathField(): z.ZodType<readonly Point[], [number, number][]> {
  return z.array(z.tuple([z.number(), z.number()]).transform(([x, y]) => ({ x, y }))).min(1);
}

export function warnIfOutside(
  { width, height }: Pick<ArenaData, "width" | "height">,
  { x, y }: Point,
  link: Linker,
): void {
  if (Math.abs(x) > width / 2 || Math.abs(y) > height / 2) {
    link.warn("its centre is outside the arena, whose own centre is at 0, 0");
  }
}

function regionOf(written: z.output<typeof schema>["regions"][number], link: Linker): Region[] {
  const { name, x, y, radius, width, height } = written;
  if (radius !== undefined && width === undefined && height === undefined) return [{ name, x, y, radius }];
  if (radius === undefined && width !== undefined && height !== undefined)
    return [{ name, x, y, width, height }];
  link.error("a region has either a `radius`, or a `width` and a `height`");
  return [];
}
