// Tiled's shapes, in pixels from their own corners, as a pack's figures in metres.
import { type Box, type Figure, type Point, THINNEST_OBSTACLE } from "../../engine/index.ts";
import type { TiledObject } from "./format.ts";
import type { Tile } from "./tilesets.ts";

/** Takes a point from one thing's frame to another's. It keeps lines straight. */
export type Frame = (point: Point) => Point;

/** The sides of a sheared ellipse. */
const SIDES = 24;

/** Short enough to read, and exact enough that what touches a tile in the editor touches it here. */
export const rounded = (metres: number): number => Math.round(metres * 1e7) / 1e7 + 0;

export const pairOf = ({ x, y }: Point): [number, number] => [rounded(x), rounded(y)];

/** An object's own frame, within the frame that holds it. */
export function frameOf({ x = 0, y = 0, rotation = 0 }: Partial<TiledObject>, outer: Frame): Frame {
  const [cos, sin] = [Math.cos((rotation * Math.PI) / 180), Math.sin((rotation * Math.PI) / 180)];
  return (point) => outer({ x: x + point.x * cos - point.y * sin, y: y + point.x * sin + point.y * cos });
}

/** A tile's frame, once it is flipped and fitted to a rectangle of `outer`. */
export function tileFrame({ width, height, flipped }: Tile, box: Box, outer: Frame): Frame {
  return ({ x, y }) => {
    const [across, down] = flipped.diagonal ? [y / height, x / width] : [x / width, y / height];
    return outer({
      x: box.x + (flipped.across ? 1 - across : across) * box.width,
      y: box.y + (flipped.down ? 1 - down : down) * box.height,
    });
  };
}

/** Where a tile that is placed as an object lies in that object's frame. */
export function boxOfTileObject({ width, height }: TiledObject, tile: Tile): Box {
  const { objectalignment: anchor, tileoffset } = tile.tileset;
  const size = { width: width || tile.width, height: height || tile.height };
  const across = anchor === "unspecified" || anchor.endsWith("left") ? 0 : anchor.endsWith("right") ? 1 : 0.5;
  const down =
    anchor === "unspecified" || anchor.startsWith("bottom") ? 1 : anchor.startsWith("top") ? 0 : 0.5;
  return {
    x: (tileoffset.x / tile.width - across) * size.width,
    y: (tileoffset.y / tile.height - down) * size.height,
    ...size,
  };
}

/** The ground that a tile covers: its collision shapes, or all of it. */
export function figuresOfTile(tile: Tile, frame: Frame): Figure[] {
  const shapes = tile.shapes.flatMap((shape) => figuresOf(shape, frameOf(shape, frame)));
  return shapes.length > 0 ? shapes : figuresOf({ width: tile.width, height: tile.height }, frame);
}

/** The ground that a shape covers, given its own frame. A line is a row of thin walls, and a point covers none. */
export function figuresOf(shape: Partial<TiledObject>, frame: Frame): Figure[] {
  const { width = 0, height = 0, polygon, polyline, ellipse } = shape;
  if (polygon) return [{ points: polygon.map(frame).map(pairOf) }];
  if (polyline) return polyline.slice(1).map((end, i) => fence(frame(polyline[i]!), frame(end)));
  if (width === 0 || height === 0) return [];
  const centre = frame({ x: width / 2, y: height / 2 });
  const [right, below] = [frame({ x: width, y: height / 2 }), frame({ x: width / 2, y: height })];
  const [acrossX, acrossY, downX, downY] = [
    right.x - centre.x,
    right.y - centre.y,
    below.x - centre.x,
    below.y - centre.y,
  ];
  if (Math.abs(acrossX * downX + acrossY * downY) < 1e-9) {
    const figure = turned(
      centre,
      acrossX,
      acrossY,
      2 * Math.hypot(acrossX, acrossY),
      2 * Math.hypot(downX, downY),
    );
    return [ellipse ? { ...figure, ellipse } : figure];
  }
  // A turned shape on a stretched tile is sheared.
  const [sides, reach, start] = ellipse ? [SIDES, 1, 0] : [4, Math.SQRT2, 0.5];
  const points = Array.from({ length: sides }, (_, side) => {
    const angle = (2 * Math.PI * (side + start)) / sides;
    const [across, down] = [reach * Math.cos(angle), reach * Math.sin(angle)];
    return pairOf({
      x: centre.x + across * acrossX + down * downX,
      y: centre.y + across * acrossY + down * downY,
    });
  });
  return [{ points }];
}

/** The middle of a shape, given its own frame. */
export function centreOf(
  { width = 0, height = 0, polygon, polyline }: Partial<TiledObject>,
  frame: Frame,
): Point {
  const mean = (axis: "x" | "y"): number =>
    polygon!.reduce((sum, point) => sum + point[axis], 0) / polygon!.length;
  const { x, y } = frame(
    polyline?.[0] ?? (polygon ? { x: mean("x"), y: mean("y") } : { x: width / 2, y: height / 2 }),
  );
  return { x: rounded(x), y: rounded(y) };
}

function fence(from: Point, to: Point): Figure {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const centre = { x: from.x + dx / 2, y: from.y + dy / 2 };
  return turned(centre, dx, dy, Math.hypot(dx, dy) + THINNEST_OBSTACLE, THINNEST_OBSTACLE);
}

function turned({ x, y }: Point, alongX: number, alongY: number, width: number, height: number): Figure {
  const angle = rounded((Math.atan2(alongY, alongX) * 180) / Math.PI) % 180;
  return {
    x: rounded(x),
    y: rounded(y),
    width: rounded(width),
    height: rounded(height),
    ...(angle && { angle }),
  };
}
