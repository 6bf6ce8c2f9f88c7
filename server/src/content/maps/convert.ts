// A map as the fields that an arena could have been written with.
import { ARENA_LIMITS, type Figure, type MapSpec, type Point } from "../../engine/index.ts";
import { PACK_LIMITS } from "../limits.ts";
import type { Layer, MapDocument, MapObject } from "./document.ts";
import {
  boxOfTileObject,
  centreOf,
  figuresOf,
  figuresOfTile,
  type Frame,
  frameOf,
  pairOf,
  rounded,
  tileFrame,
} from "./figures.ts";
import { CellSet, eachCell, type Extent, extentOf, shiftOf } from "./grid.ts";
import { Legend, type Meaning, propertyOf, type Thing } from "./legend.ts";
import { at, MapMistake, type MapPlace } from "./mistake.ts";
import type { Tile } from "./tilesets.ts";

/** Something for one of an arena's lists or tables, and where it is in the map. */
export type Entry = [value: object, place: MapPlace];

export interface MapFields {
  width: number;
  height: number;
  lists: Record<"walls" | "regions" | "tiles" | "spawns", Entry[]>;
  tables: Record<"spots" | "paths", [name: string, ...Entry][]>;
}

export interface Remark {
  severity: "error" | "warning";
  message: string;
  place: MapPlace;
}

const MOST_REMARKS = 100;

export class Conversion {
  readonly fields: MapFields;
  readonly legend: Legend;
  readonly remarks: Remark[] = [];
  private readonly map: MapDocument;
  private readonly extent: Extent;
  /** Metres to the pixel. */
  private readonly scale: number;
  private readonly grids = new Map<string, { fields: object; cells: CellSet; place: MapPlace }>();
  private readonly named = new Map<string, MapPlace>();
  private readonly objects = new Map<number | undefined, { object: MapObject; layer: Layer }>();
  private stretches = 0;
  private entries = 0;

  constructor(map: MapDocument, { tileSize, legend }: MapSpec) {
    this.map = map;
    this.legend = new Legend(legend);
    this.extent = extentOf(map);
    this.scale = tileSize / map.tileWidth;
    const { columns, rows } = this.extent;
    this.fields = {
      width: rounded(columns * tileSize),
      height: rounded(rows * map.tileHeight * this.scale),
      lists: { walls: [], regions: [], tiles: [], spawns: [] },
      tables: { spots: [], paths: [] },
    };
    for (const layer of map.layers)
      for (const object of layer.objects) this.objects.set(object.id, { object, layer });
    for (const layer of map.layers) {
      at(layer.place, () => this.addCells(layer));
      for (const object of layer.objects) if (!object.text) this.addObject(object, layer);
    }
    for (const { fields, cells, place } of this.grids.values())
      this.fields.lists.tiles.push([{ columns, rows, ...fields, runs: cells.runs() }, place]);
  }

  /** From pixels of a layer to the arena's metres. */
  private frameOfLayer({ offset }: Pick<Layer, "offset">): Frame {
    const { extent, map, scale, fields } = this;
    return ({ x, y }) => ({
      x: (x + offset.x - extent.left * map.tileWidth) * scale - fields.width / 2,
      y: (y + offset.y - extent.top * map.tileHeight) * scale - fields.height / 2,
    });
  }

  private addCells(layer: Layer): void {
    const { left, top, columns, rows } = this.extent;
    const adders = new Map<number, (column: number, row: number) => void>();
    eachCell(layer, this.map, (gid, column, row) => {
      if (column < left || row < top || column >= left + columns || row >= top + rows) return;
      let add = adders.get(gid);
      if (!add) {
        if (adders.size >= PACK_LIMITS.mapTiles)
          throw new MapMistake(`it has more than ${PACK_LIMITS.mapTiles} different tiles`);
        adders.set(gid, (add = this.adderOf(layer, this.map.tilesets.tile(gid))));
      }
      add(column, row);
    });
  }

  /** What to do with each cell of a layer that has this tile. */
  private adderOf(layer: Layer, tile: Tile): (column: number, row: number) => void {
    const thing = { layer, tile };
    const meaning = this.legend.meaningOf(thing);
    const name = meaning.name ?? propertyOf(thing, "name") ?? layer.lineage[0]!.name;
    const { tileWidth, tileHeight } = this.map;
    if (meaning.is === "nothing") return () => {};
    if (meaning.is === "path")
      throw new MapMistake("a tile cannot be a path; draw a polyline on an object layer");
    if (meaning.is === "spot" || meaning.is === "spawn") {
      const frame = this.frameOfLayer({ offset: { x: 0, y: 0 } });
      return (column, row) => {
        const centre = centreOf(
          {},
          frameOf({ x: (column + 0.5) * tileWidth, y: (row + 0.5) * tileHeight }, frame),
        );
        const place = { ...layer.place, about: `${layer.place.about}, tile at ${column}, ${row}` };
        if (meaning.is === "spot") this.addNamed("spots", String(name), centre, place);
        else this.addSpawn(thing, meaning, centre, place);
      };
    }
    const shapes = this.figuresInCell(layer, tile, meaning.is !== "region");
    const fields = {
      ...(meaning.is === "region" ? { region: name } : doorOf(thing, meaning, name)),
      ...(shapes && { shapes }),
    };
    const key = JSON.stringify(fields);
    const about = shapes
      ? `${layer.place.about}, tile ${tile.id} of "${tile.tileset.name}"`
      : layer.place.about;
    if (!this.grids.has(key))
      this.grids.set(key, { fields, cells: new CellSet(), place: { ...layer.place, about } });
    const { cells } = this.grids.get(key)!;
    const { left, top, columns } = this.extent;
    return (column, row) => {
      if (cells.add((row - top) * columns + column - left) && ++this.stretches > PACK_LIMITS.mapStretches)
        throw new MapMistake(`its walls and regions are in more than ${PACK_LIMITS.mapStretches} pieces`);
    };
  }

  /** What a tile covers, from the centre of its cell; nothing if that is just the cell. */
  private figuresInCell(layer: Layer, tile: Tile, solid: boolean): Figure[] | undefined {
    const { map, scale } = this;
    const shift = shiftOf(layer, map);
    const frame: Frame = ({ x, y }) => ({
      x: (x + layer.offset.x - (shift.columns + 0.5) * map.tileWidth) * scale,
      y: (y + layer.offset.y - (shift.rows + 0.5) * map.tileHeight) * scale,
    });
    const cell = { width: map.tileWidth, height: map.tileHeight };
    const [width, height] = tile.flipped.diagonal ? [tile.height, tile.width] : [tile.width, tile.height];
    // A tile stands on the bottom left corner of its cell, whatever its size.
    const { x, y } = tile.tileset.tileoffset;
    const figures =
      solid && tile.shapes.length > 0
        ? figuresOfTile(tile, tileFrame(tile, { x, y: y + cell.height - height, width, height }, frame))
        : figuresOf(cell, frame);
    const [only, another] = figures;
    const { angle = 0, ...box } = only!;
    const [across, down] = (angle === 0 ? [cell.width, cell.height] : [cell.height, cell.width]).map((side) =>
      rounded(side * scale),
    );
    const whole = JSON.stringify({ x: 0, y: 0, width: across, height: down });
    return !another && angle % 90 === 0 && JSON.stringify(box) === whole ? undefined : figures;
  }

  private addObject(object: MapObject, layer: Layer): void {
    const { tile, place } = object;
    const thing = { layer, object, tile };
    const meaning = this.legend.meaningOf(thing);
    if (meaning.slip) this.remark("warning", meaning.slip, place);
    if (meaning.is === "nothing") return;
    const name = meaning.name ?? object.name ?? "";
    if (!name && meaning.is !== "wall" && meaning.is !== "spawn")
      return this.remark("error", `a ${meaning.is} needs a name`, place);
    const own = frameOf(object, this.frameOfLayer(layer));
    const frame = tile ? tileFrame(tile, boxOfTileObject(object, tile), own) : own;
    const shape = tile ? { width: tile.width, height: tile.height } : object;
    if (meaning.is === "spot")
      return this.addNamed("spots", name, centreOf(shape, frame), place, meaning.guessed);
    if (meaning.is === "spawn") return this.addSpawn(thing, meaning, centreOf(shape, frame), place);
    if (meaning.is === "path") {
      const path = this.pathOf(object, layer);
      if (!path) return this.remark("error", "a path is drawn as a polyline or a polygon", place);
      return this.addNamed("paths", name, path, place, meaning.guessed);
    }
    const solid = meaning.is !== "region";
    const figures = tile && solid ? figuresOfTile(tile, frame) : figuresOf(shape, frame);
    if (figures.length === 0)
      this.remark("error", `a ${meaning.is} needs a shape, and this is a point`, place);
    const fields = solid ? doorOf(thing, meaning, name) : { name };
    for (const figure of figures) this.add(solid ? "walls" : "regions", { ...fields, ...figure }, place);
  }

  private pathOf(object: MapObject, layer: Layer): [number, number][] | undefined {
    return (object.polyline ?? object.polygon)?.map(frameOf(object, this.frameOfLayer(layer))).map(pairOf);
  }

  private addSpawn(thing: Thing, meaning: Meaning, centre: Point, place: MapPlace): void {
    const { object, layer } = thing;
    const said = propertyOf(thing, "unit") ?? meaning.unit;
    const unit = said ?? object?.name;
    if (!unit)
      return this.remark("error", "a spawn needs a property `unit`, or the id of a unit as its name", place);
    // A property that refers to an object is that object's id, or 0 for none.
    const written = propertyOf(thing, "path") || undefined;
    const other = typeof written === "number" ? this.objects.get(written) : undefined;
    const path = typeof written === "number" ? other && this.pathOf(other.object, other.layer) : written;
    if (written && !path)
      return this.remark("error", `its \`path\`, object ${written}, is no polyline or polygon`, place);
    const spawn = {
      unit,
      name: meaning.name ?? ((said && object?.name) || undefined),
      team: propertyOf(thing, "team") ?? meaning.team,
      ...centre,
      count: propertyOf(thing, "count"),
      spread: propertyOf(thing, "spread"),
      path: path ?? (object?.polyline && this.pathOf(object, layer)),
    };
    this.add("spawns", spawn, place);
  }

  private add(list: keyof MapFields["lists"], value: object, place: MapPlace): void {
    this.count(place);
    this.fields.lists[list].push([value, place]);
  }

  private addNamed(
    table: keyof MapFields["tables"],
    name: string,
    value: object,
    place: MapPlace,
    guessed = false,
  ): void {
    const first = this.named.get(`${table} ${name}`);
    if (first) {
      const message = `there is already a ${table.slice(0, -1)} "${name}", at ${first.about}`;
      return this.remark(
        guessed ? "warning" : "error",
        guessed ? `${message}, so this one is left out` : message,
        place,
      );
    }
    this.count(place);
    this.named.set(`${table} ${name}`, place);
    this.fields.tables[table].push([name, value, place]);
  }

  private count(place: MapPlace): void {
    if (++this.entries > ARENA_LIMITS.shapes)
      throw new MapMistake(`with this the map passes its limit of ${ARENA_LIMITS.shapes} things`, place);
  }

  private remark(severity: Remark["severity"], message: string, place: MapPlace): void {
    if (
      this.remarks.length < MOST_REMARKS ||
      (severity === "error" && this.remarks.at(-1)!.severity !== "error")
    )
      this.remarks.push({ severity, message, place });
  }
}

function doorOf(thing: Thing, { is, open }: Meaning, name: unknown): object {
  return is === "door" ? { name, open: propertyOf(thing, "open") ?? open } : {};
}
