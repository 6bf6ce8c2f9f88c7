import { z } from "zod";

const legendEntry = z.strictObject({
  layer: z
    .string()
    .optional()
    .describe("It applies to what is in a layer, or a group of layers, with this name."),
  class: z
    .string()
    .optional()
    .describe("It applies to objects, tiles and layers of this class (`type` in older Tiled)."),
  object: z.string().optional().describe("It applies to objects with this name."),
  property: z
    .string()
    .optional()
    .describe("It applies to objects, tiles and layers on which this property is true."),
  tileset: z.string().optional().describe("It applies to the tiles of the tileset with this name."),
  tiles: z
    .array(z.int().min(0))
    .optional()
    .describe("It applies to the tiles with these ids, as their tileset shows them."),
  is: z.enum(["wall", "door", "region", "spot", "path", "spawn", "nothing"]).describe("What those become."),
  name: z.string().optional().describe("Their name, in place of the object's or the layer's."),
  open: z.boolean().optional().describe("Doors start open, unless their property `open` says otherwise."),
  unit: z.string().optional().describe("The template of spawns that have no property `unit`."),
  team: z.int().min(0).max(255).optional().describe("The team of spawns that have no property `team`."),
});

const mapSpec = z.strictObject({
  file: z.string().describe("A `.tmx` or `.tmj` file in the pack's folder, from the file that names it."),
  tileSize: z.number().positive().default(1).describe("Metres across one tile."),
  legend: z
    .array(legendEntry)
    .max(1000)
    .default([])
    .describe("What things in the map are. The first entry whose conditions all hold decides."),
});

export type LegendEntry = z.output<typeof legendEntry>;
export type MapSpec = z.output<typeof mapSpec>;

export const mapField = z.union([z.string().transform((file) => mapSpec.parse({ file })), mapSpec]);
