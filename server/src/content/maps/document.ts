// A map with its groups flattened, its layers decoded, and its templates and tilesets looked up.
import { isMap } from "../../../../shared/is-map.ts";
import type { Point } from "../../engine/index.ts";
import { PACK_LIMITS } from "../limits.ts";
import { cellsOf } from "./cells.ts";
import {
  layerSchema,
  mapSchema,
  objectSchema,
  parse,
  templateSchema,
  type TiledLayer,
  type TiledObject,
} from "./format.ts";
import { at, MapMistake, type MapPlace } from "./mistake.ts";
import type { MapShelf } from "./shelf.ts";
import { type Tile, Tilesets } from "./tilesets.ts";

/** A rectangle of cells, counted from the map's origin. */
export interface Chunk extends Point {
  readonly width: number;
  readonly cells: Uint32Array;
}

export interface MapObject extends TiledObject {
  readonly place: MapPlace;
  readonly tile: Tile | undefined;
}

export interface Layer {
  /** Itself, then the groups round it. */
  readonly lineage: readonly TiledLayer[];
  readonly place: MapPlace;
  /** Pixels. */
  readonly offset: Point;
  readonly chunks: readonly Chunk[];
  readonly objects: readonly MapObject[];
}

export interface MapDocument {
  readonly file: string;
  readonly columns: number;
  readonly rows: number;
  readonly infinite: boolean;
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly tilesets: Tilesets;
  readonly layers: readonly Layer[];
}

export async function openMap(written: string, from: MapPlace, shelf: MapShelf): Promise<MapDocument> {
  const { name: file, content } = await shelf.open(written, from);
  const top = { file, line: 1 };
  const map = at(top, () => parse(mapSchema, content));
  if (map.orientation !== "orthogonal")
    throw new MapMistake(`this map is ${map.orientation}, and only orthogonal maps are read`, top);
  const tilesets = await Tilesets.open(map.tilesets, top, shelf);
  const reader = new LayerReader(file, map.infinite, tilesets, shelf);
  await reader.read(map.layers, []);
  const { width: columns, height: rows, infinite, tilewidth: tileWidth, tileheight: tileHeight } = map;
  return { file, columns, rows, infinite, tileWidth, tileHeight, tilesets, layers: reader.layers };
}

/** A field of something that has not been checked yet, for a message. */
function peek(raw: unknown, key: string): string {
  const value = isMap(raw) ? raw[key] : undefined;
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}

class LayerReader {
  readonly layers: Layer[] = [];
  private readonly file: string;
  private readonly infinite: boolean;
  private readonly tilesets: Tilesets;
  private readonly shelf: MapShelf;
  private readonly templates = new Map<string, { object: TiledObject; tile: Tile | undefined }>();
  private cells = 0;

  constructor(file: string, infinite: boolean, tilesets: Tilesets, shelf: MapShelf) {
    this.file = file;
    this.infinite = infinite;
    this.tilesets = tilesets;
    this.shelf = shelf;
  }

  async read(written: readonly unknown[], groups: readonly TiledLayer[]): Promise<void> {
    for (const raw of written) {
      const names = [...groups.map(({ name }) => name).reverse(), peek(raw, "name")];
      const place = {
        file: this.file,
        line: Number(peek(raw, "line")) || 1,
        about: `layer "${names.join("/")}"`,
      };
      if (groups.length > PACK_LIMITS.nesting) throw new MapMistake("its groups are nested too deep", place);
      const layer = at(place, () => parse(layerSchema, raw));
      const lineage = [layer, ...groups];
      const offset = {
        x: lineage.reduce((sum, { offsetx }) => sum + offsetx, 0),
        y: lineage.reduce((sum, { offsety }) => sum + offsety, 0),
      };
      const objects: MapObject[] = [];
      for (const object of layer.objects) objects.push(await this.object(object, place));
      this.layers.push({ lineage, place, offset, chunks: at(place, () => this.chunks(layer)), objects });
      await this.read(layer.layers, lineage);
    }
  }

  private chunks(layer: TiledLayer): Chunk[] {
    // An empty layer of an infinite map has a size, and no data.
    const { data, chunks = data === undefined || this.infinite ? [] : [{ ...layer, x: 0, y: 0, data }] } =
      layer;
    return chunks.map(({ x, y, width, height, data: part }) => {
      if ((this.cells += width * height) > PACK_LIMITS.mapCells)
        throw new MapMistake(`with this layer the map passes its limit of ${PACK_LIMITS.mapCells} tiles`);
      return { x, y, width, cells: cellsOf(part, width * height, layer) };
    });
  }

  private async object(raw: unknown, layer: MapPlace): Promise<MapObject> {
    const placeOf = (name: string): MapPlace => ({
      file: this.file,
      line: Number(peek(raw, "line")) || 1,
      about: `${layer.about}, object ${peek(raw, "id")}${name && ` "${name}"`}`,
    });
    const own = at(placeOf(peek(raw, "name")), () => parse(objectSchema, raw));
    const base = own.template ? await this.template(own.template, placeOf(own.name ?? "")) : undefined;
    const object = {
      ...base?.object,
      ...own,
      properties: [...own.properties, ...(base?.object.properties ?? [])],
    };
    const place = placeOf(object.name ?? "");
    return { ...object, place, tile: own.gid ? at(place, () => this.tilesets.tile(own.gid!)) : base?.tile };
  }

  private async template(
    written: string,
    from: MapPlace,
  ): Promise<{ object: TiledObject; tile: Tile | undefined }> {
    if (!this.templates.has(written)) {
      const { name, content } = await this.shelf.open(written, from);
      const top = { file: name, line: 1 };
      const { object, tileset } = at(top, () => parse(templateSchema, content));
      const tilesets = await Tilesets.open(tileset ? [tileset] : [], top, this.shelf);
      this.templates.set(written, {
        object,
        tile: object.gid ? at(top, () => tilesets.tile(object.gid!)) : undefined,
      });
    }
    return this.templates.get(written)!;
  }
}
