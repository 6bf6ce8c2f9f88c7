// What is read of Tiled's files, in the shape of its JSON. Its XML is put in the same shape first.
import { z } from "zod";
import { MapMistake } from "./mistake.ts";

/** XML has only text. */
const number = z.coerce.number<number | string>();
const whole = number.int().min(0);
const flag = z.union([z.boolean(), z.enum(["0", "1"]).transform((text) => text === "1")]);
const points = z.array(z.object({ x: number, y: number }));

/** Tiled 1.9 alone writes an object's or a tile's class as `class`; the others write `type`. */
const described = {
  class: z.string().optional(),
  type: z.string().optional(),
  properties: z
    .array(z.object({ name: z.string(), type: z.string().optional(), value: z.unknown() }))
    .default([]),
};

export const objectSchema = z.object({
  ...described,
  id: whole.optional(),
  /** Not Tiled's: where it is in an XML file. */
  line: whole.optional(),
  name: z.string().optional(),
  template: z.string().optional(),
  gid: whole.optional(),
  x: number.optional(),
  y: number.optional(),
  width: number.optional(),
  height: number.optional(),
  rotation: number.optional(),
  ellipse: z.boolean().optional(),
  point: z.boolean().optional(),
  polygon: points.optional(),
  polyline: points.optional(),
  text: z.unknown().optional(),
});

/** A list's numbers are checked as they are copied, which is far quicker. */
const data = z.union([z.string(), z.custom<unknown[]>(Array.isArray)]);

export const layerSchema = z.object({
  ...described,
  line: whole.default(1),
  name: z.string().default(""),
  offsetx: number.default(0),
  offsety: number.default(0),
  width: whole.default(0),
  height: whole.default(0),
  encoding: z.string().optional(),
  compression: z.string().optional(),
  data: data.optional(),
  chunks: z
    .array(z.object({ x: number.int(), y: number.int(), width: whole, height: whole, data }))
    .optional(),
  /** These two are read one by one, so that a mistake can name its layer and its object. */
  objects: z.array(z.unknown()).default([]),
  layers: z.array(z.unknown()).default([]),
});

export const tilesetSchema = z.object({
  name: z.string().default(""),
  tilewidth: number.positive(),
  tileheight: number.positive(),
  objectalignment: z.string().default("unspecified"),
  tileoffset: z.object({ x: number, y: number }).default({ x: 0, y: 0 }),
  tiles: z
    .array(
      z.object({
        ...described,
        id: whole,
        imagewidth: number.optional(),
        imageheight: number.optional(),
        objectgroup: z.object({ objects: z.array(objectSchema).default([]) }).optional(),
      }),
    )
    .default([]),
});

const tilesetUse = z.looseObject({ firstgid: whole, source: z.string().optional() });

export const mapSchema = z.object({
  orientation: z.string(),
  width: whole,
  height: whole,
  tilewidth: number.positive(),
  tileheight: number.positive(),
  infinite: flag.default(false),
  tilesets: z.array(tilesetUse).default([]),
  layers: z.array(z.unknown()).default([]),
});

export const templateSchema = z.object({ object: objectSchema, tileset: tilesetUse.optional() });

export type TiledObject = z.output<typeof objectSchema>;
export type TiledLayer = z.output<typeof layerSchema>;
export type TiledTileset = z.output<typeof tilesetSchema>;
export type TilesetUse = z.output<typeof tilesetUse>;
export type Described = Pick<TiledObject, keyof typeof described>;

export function parse<T>(schema: z.ZodType<T>, raw: unknown): T {
  const parsed = schema.safeParse(raw);
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0]!;
  throw new MapMistake(
    `this is not as Tiled writes it: ${[path.join("."), message].filter(Boolean).join(": ")}`,
  );
}
