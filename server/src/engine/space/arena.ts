import { z } from "zod";
import {
  type ArenaData,
  clearance,
  type Obstacle,
  type PackedArena,
  type Point,
  regionNames,
  THINNEST_OBSTACLE,
  type Tiles,
  type Wall,
} from "../../../../shared/motion/index.ts";
import { blocksOf, layOut } from "../../../../shared/motion/tiles.ts";
import { atSpots, type Spawn, spawnField } from "../encounters/places.ts";
import type { Linker } from "../pack/linker.ts";
import { type Config, defineSection } from "../pack/section.ts";
import { ARENA_LIMITS, type Figure, figureFields, pathField, shapeOf } from "./figures.ts";
import { mapField } from "./map-field.ts";

export interface ArenaConfig extends ArenaData, Config {
  readonly spots: Readonly<Record<string, Point>>;
  readonly paths: Readonly<Record<string, readonly Point[]>>;
  readonly spawns: readonly Spawn[];
  /** The names of its walls, and whether each starts open. */
  readonly doors: ReadonlyMap<string, boolean>;
  /** What clients are sent. */
  readonly packed: PackedArena;
}

const side = z.number().min(2).max(ARENA_LIMITS.side);
const door = {
  name: z.string().optional().describe("What `setWall` opens and shuts it by. Several walls may share one."),
  open: z.boolean().optional().describe("A wall with a name may start open."),
};
const centre = {
  x: z.number().describe("The centre's x."),
  y: z.number().describe("The centre's y."),
};

const schema = z.strictObject({
  map: mapField
    .optional()
    .describe(
      "A Tiled map, which gives its size and adds to its lists: the file's name, or that and how to read it.",
    ),
  width: side.optional().describe("Metres along x, unless it has a `map`. The origin is the arena's centre."),
  height: side.optional().describe("Metres along y."),
  walls: z
    .array(z.strictObject({ ...door, ...figureFields }))
    .default([])
    .describe("Shapes that block bodies, projectiles and sight."),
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
    .default([])
    .describe("Circles that block the same."),
  regions: z
    .array(
      z.strictObject({
        name: z.string().describe("What `inRegion` asks for. Several regions may share one."),
        ...figureFields,
      }),
    )
    .default([])
    .describe("Named ground, such as water. It blocks nothing."),
  tiles: z
    .array(
      z.strictObject({
        columns: z.int().min(1).describe("Cells across the arena."),
        rows: z.int().min(1).describe("Cells down it."),
        runs: z
          .array(z.int().min(0))
          .describe("Row after row from the top left: so many cells left out, so many in, and so on."),
        ...door,
        region: z.string().optional().describe("The cells are this region, and no wall."),
        shapes: z
          .array(z.strictObject(figureFields))
          .optional()
          .describe("What stands in each cell, from its centre. Without these the cell is filled."),
      }),
    )
    .default([])
    .describe("Walls and regions as cells of a grid, which is how a map's tile layers are kept."),
  spots: z.record(z.string(), z.strictObject(centre)).default({}).describe("Named places, for `spot`."),
  paths: z
    .record(z.string(), pathField())
    .default({})
    .describe("Named paths, each a list of `[x, y]`, for units to patrol."),
  spawns: z.array(spawnField).default([]).describe("Units that encounters here start with, after their own."),
});

export const arenaSection = defineSection<ArenaConfig>({
  name: "arenas",
  noun: "arena",
  description: "The ground of an encounter: its size, what stands on it, and its named regions.",
  schema,
  compile(raw, link) {
    const written = link.parse(schema, raw);
    if (!written) return undefined;
    const { map, width, height, spots, paths } = written;
    // The loader replaces a map with what is in it.
    if (map)
      return void link.at("map").error("a map is read only for an arena in a pack's YAML or JSON file");
    if (width === undefined || height === undefined)
      return void link.error("it needs a `width` and a `height`, or a `map`");
    const arena = { ...written, width, height };
    const spawns = atSpots(written.spawns, arena, link.at("spawns"));
    spawns.forEach((spawn, i) => warnIfOutside(arena, spawn, link.at("spawns", i)));
    for (const kind of ["walls", "pillars", "regions"] as const) {
      arena[kind].forEach(({ x = 0, y = 0, ...figure }, i) => {
        if (!("points" in figure)) warnIfOutside(arena, { x, y }, link.at(kind, i));
      });
    }
    for (const [name, spot] of Object.entries(spots)) warnIfOutside(arena, spot, link.at("spots", name));
    const solids = arena.walls.flatMap(({ name, open, ...figure }, i) =>
      shapes(figure, link.at("walls", i), true, name).map((shape) => ({ ...doorOf(name, open), ...shape })),
    );
    const walls = solids.filter((shape) => "width" in shape);
    const pillars = [...arena.pillars, ...solids.filter((shape) => "radius" in shape)];
    const regions = arena.regions.flatMap(({ name, ...figure }, i) =>
      shapes(figure, link.at("regions", i), false).map((shape) => ({ name, ...shape })),
    );
    const tiles = arena.tiles.map((written, i) => tilesOf(written, arena, link.at("tiles", i)));
    const drawn = { width, height, walls, pillars, regions };
    const packed = { id: String(link.path[1]), ...drawn, ...(tiles.length > 0 && { tiles }) };
    return { ...drawn, spots, paths, spawns, doors: new Map(), packed };
  },
  *build(config, link) {
    const { packed } = config;
    let count = packed.walls.length + packed.pillars.length + packed.regions.length;
    for (const tiles of packed.tiles ?? []) {
      if (count <= ARENA_LIMITS.shapes) count += countOf(tiles);
      yield;
    }
    if (count > ARENA_LIMITS.shapes)
      return link.error(`it has more than ${ARENA_LIMITS.shapes} walls, pillars and regions`);
    const arena = yield* layOut(packed);
    if (!arena) return link.error("too many of its walls lie on top of one another");
    const { walls, pillars, regions } = arena;
    Object.assign(config, {
      walls,
      pillars,
      regions,
      doors: doorsOf(walls),
      packed: packed.tiles ? packed : arena,
    });
    yield;
    // The first question builds each index, which no battle should wait for.
    clearance(config, 0, 0);
    yield;
    regionNames(config);
  },
});

export function warnIfOutside(
  { width, height }: Pick<ArenaData, "width" | "height">,
  { x, y }: Point,
  link: Linker,
): void {
  if (Math.abs(x) > width / 2 || Math.abs(y) > height / 2) {
    link.warn("its centre is outside the arena, whose own centre is at 0, 0");
  }
}

function shapes(figure: Figure, link: Linker, solid: boolean, name?: string): Obstacle[] {
  // Pillars have no names.
  const shape = shapeOf(figure, solid, name === undefined);
  if (typeof shape !== "string") return [shape];
  link.error(shape);
  return [];
}

/** JSON has no undefined. */
function doorOf(name: string | undefined, open: boolean | undefined): Pick<Wall, "name" | "open"> {
  return { ...(name !== undefined && { name }), ...(open !== undefined && { open }) };
}

function doorsOf(walls: readonly Wall[]): Map<string, boolean> {
  const doors = new Map<string, boolean>();
  for (const { name, open = false } of walls)
    if (name !== undefined) doors.set(name, open || !!doors.get(name));
  return doors;
}

function tilesOf(
  { shapes: figures, ...tiles }: z.output<typeof schema>["tiles"][number],
  { width, height }: Pick<ArenaData, "width" | "height">,
  link: Linker,
): Tiles {
  const { columns, rows, runs, name, region } = tiles;
  const solid = region === undefined;
  if (columns * rows > ARENA_LIMITS.cells) link.error(`a grid has at most ${ARENA_LIMITS.cells} cells`);
  else if (runs.reduce((sum, run) => sum + run, 0) > columns * rows)
    link.at("runs").error(`they add up to more than its ${columns * rows} cells`);
  if (solid && !figures && Math.min(width / columns, height / rows) < THINNEST_OBSTACLE - 1e-9)
    link.error(`a solid cell is at least ${THINNEST_OBSTACLE} m along each side`);
  if (!figures) return tiles;
  return {
    ...tiles,
    shapes: figures.flatMap((figure, i) => shapes(figure, link.at("shapes", i), solid, name)),
  };
}

function countOf(tiles: Tiles): number {
  if (!tiles.shapes) return blocksOf(tiles).length;
  return Math.max(1, tiles.shapes.length) * tiles.runs.reduce((sum, run, at) => sum + (at % 2) * run, 0);
}
