import {
  type Described,
  parse,
  type TiledObject,
  type TiledTileset,
  tilesetSchema,
  type TilesetUse,
} from "./format.ts";
import { at, MapMistake, type MapPlace } from "./mistake.ts";
import type { MapShelf } from "./shelf.ts";

/** The top bits of a tile's number. The fourth turns a hexagon. */
const FLIP = { across: 0x8000_0000, down: 0x4000_0000, diagonal: 0x2000_0000, none: 0x0fff_ffff };

/** A tile as it is placed. Lengths are pixels. */
export interface Tile extends Described {
  readonly tileset: TiledTileset;
  readonly id: number;
  readonly width: number;
  readonly height: number;
  /** What is drawn on it in the collision editor. */
  readonly shapes: readonly TiledObject[];
  readonly flipped: { across: boolean; down: boolean; diagonal: boolean };
}

interface Numbered {
  readonly first: number;
  readonly tileset: TiledTileset;
  readonly tiles: Map<number, TiledTileset["tiles"][number]>;
}

/** The tilesets of a map or a template, which give meaning to its tiles' numbers. */
export class Tilesets {
  /** The highest numbers first. */
  private readonly list: Numbered[] = [];

  static async open(uses: readonly TilesetUse[], from: MapPlace, shelf: MapShelf): Promise<Tilesets> {
    const tilesets = new Tilesets();
    for (const use of uses) {
      const { name, content } = use.source
        ? await shelf.open(use.source, from)
        : { name: from.file, content: use };
      const tileset = at({ file: name, line: 1 }, () => parse(tilesetSchema, content));
      tilesets.list.push({
        first: use.firstgid,
        tileset,
        tiles: new Map(tileset.tiles.map((tile) => [tile.id, tile])),
      });
    }
    tilesets.list.sort((a, b) => b.first - a.first);
    return tilesets;
  }

  tile(gid: number): Tile {
    const number = gid & FLIP.none;
    const found = this.list.find(({ first }) => first <= number);
    if (!found) throw new MapMistake(`tile ${number} is in none of the map's tilesets`);
    const { first, tileset, tiles } = found;
    const tile = tiles.get(number - first);
    const has = (bit: number): boolean => (gid & bit) !== 0;
    return {
      tileset,
      id: number - first,
      class: tile?.class || tile?.type,
      properties: tile?.properties ?? [],
      width: tile?.imagewidth || tileset.tilewidth,
      height: tile?.imageheight || tileset.tileheight,
      shapes: tile?.objectgroup?.objects ?? [],
      flipped: { across: has(FLIP.across), down: has(FLIP.down), diagonal: has(FLIP.diagonal) },
    };
  }
}
