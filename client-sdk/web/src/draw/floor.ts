import { type ArenaData, obstaclesIn, type Point, regionsIn } from "../../../src/index.ts";
import { boxOf, torchesOn } from "./masonry.ts";
import { blot, createPen, glow, noise, oval, type Pen, TILT, TURN } from "./paint.ts";

const CHUNK = 512;
const MOST_CHUNKS = 64;
const SLAB = 2;
/** Metres: how far the light of a torch or a brazier reaches from what holds it. */
const LIGHT = 8;

type Region = ArenaData["regions"][number];
type Shape = ArenaData["walls" | "pillars"][number];

export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Adds a shape to the path, grown by `margin` unless it is a polygon. */
export function traceShape(pen: Pen, shape: Shape, margin = 0, rounding = 0.5): void {
  const { x, y } = shape;
  if ("radius" in shape) {
    const radius = Math.max(0, shape.radius + margin);
    pen.moveTo(x + radius, y);
    pen.arc(x, y, radius, 0, TURN);
  } else if (shape.points) {
    shape.points.forEach((corner, index) =>
      pen[index === 0 ? "moveTo" : "lineTo"](x + corner.x, y + corner.y),
    );
    pen.closePath();
  } else {
    const width = Math.max(0, shape.width + margin * 2);
    const height = Math.max(0, shape.height + margin * 2);
    pen.roundRect(x - width / 2, y - height / 2, width, height, rounding);
  }
}

/** Fills shapes as one, so that where they overlap is no darker. */
function fillShapes(
  pen: Pen,
  color: string,
  shapes: readonly Shape[],
  margin: number,
  rounding: (shape: Shape) => number,
): void {
  pen.beginPath();
  for (const shape of shapes) traceShape(pen, shape, margin, rounding(shape));
  pen.fillStyle = color;
  pen.fill();
}

export const isWater = (region: Region): boolean => /water|pool|river|lake/i.test(region.name);

/** Where the torches along the far wall stand, within a stretch of it. */
export function wallTorches(arena: ArenaData, { left, right }: Bounds): Point[] {
  const torches: Point[] = [];
  for (let x = Math.floor(left / 8) * 8 - 4; x < right + 8; x += 8) {
    if (Math.abs(x) < arena.width / 2 - 1) torches.push({ x, y: -arena.height / 2 });
  }
  return torches;
}

function paintSlabs(pen: Pen, { left, top, right, bottom }: Bounds): void {
  for (let row = Math.floor(top / SLAB) - 1; row * SLAB < bottom + 1; row++) {
    for (let column = Math.floor(left / SLAB) - 1; column * SLAB < right + 1; column++) {
      const x = (column + (row & 1) / 2) * SLAB;
      const y = row * SLAB;
      const luck = (salt: number): number => noise(column + salt * 17.3, row - salt * 5.1);
      const pieces = luck(1) < 0.22 ? 2 : 1;
      const side = SLAB / pieces;
      for (let piece = 0; piece < pieces * pieces; piece++) {
        const pieceX = x + (piece % pieces) * side + 0.035;
        const pieceY = y + Math.floor(piece / pieces) * side + 0.045;
        const light = 18.5 + luck(2 + piece) * 4.5;
        for (const [drop, extra] of [
          [0, 4],
          [0.06, 0],
        ] as const) {
          pen.fillStyle = `hsl(${250 + luck(7) * 26} 11% ${light + extra}%)`;
          pen.beginPath();
          pen.roundRect(pieceX, pieceY + drop, side - 0.07, side - 0.09 - drop, 0.14);
          pen.fill();
        }
      }
      for (let speck = 0; speck < 5; speck++) {
        const color = speck & 1 ? "#ffffff09" : "#00000016";
        blot(
          pen,
          color,
          x + 0.3 + luck(20 + speck) * 1.4,
          y + 0.3 + luck(30 + speck) * 1.4,
          0.04 + luck(40 + speck) ** 3 * 0.26,
        );
      }
      if (luck(8) < 0.18) {
        pen.beginPath();
        for (let bend = 0; bend < 4; bend++) pen.lineTo(x + 0.5 + luck(9 + bend), y + 0.05 + bend * 0.42);
        pen.strokeStyle = "#17131d";
        pen.lineWidth = 0.04;
        pen.stroke();
      }
      if (luck(14) < 0.025) paintBone(pen, x + 1, y + 1, luck(15) * TURN);
      else if (luck(14) > 0.965) paintCoins(pen, x + 1, y + 1);
    }
  }
}

function paintBone(pen: Pen, x: number, y: number, angle: number): void {
  pen.save();
  pen.translate(x, y);
  pen.rotate(angle);
  pen.fillStyle = "#8d8577";
  pen.fillRect(-0.3, -0.04, 0.6, 0.08);
  for (const end of [-0.3, 0.3]) for (const side of [-0.05, 0.05]) blot(pen, "#8d8577", end, side, 0.065);
  pen.restore();
}

function paintCoins(pen: Pen, x: number, y: number): void {
  for (let coin = 0; coin < 7; coin++) {
    const coinX = x + (noise(x + coin, y) - 0.5) * 1.1;
    const coinY = y + (noise(y + coin, x) - 0.5) * 1.1;
    blot(pen, "#4d3712", coinX, coinY + 0.04, 0.09);
    blot(pen, coin & 1 ? "#b98d32" : "#9c7428", coinX, coinY, 0.09);
  }
}

function paintSeal(pen: Pen): void {
  pen.strokeStyle = "#d9a2521f";
  for (const [radius, width] of [
    [5.4, 0.2],
    [4.9, 0.07],
    [2.3, 0.12],
  ] as const) {
    pen.lineWidth = width;
    oval(pen, 0, 0, radius);
    pen.stroke();
  }
  pen.beginPath();
  for (let point = 0; point <= 8; point++) {
    pen.lineTo(Math.cos((point * 3 * TURN) / 8) * 4.9, Math.sin((point * 3 * TURN) / 8) * 4.9);
  }
  pen.lineWidth = 0.08;
  pen.stroke();
}

function paintRegions(pen: Pen, arena: ArenaData, bounds: Bounds): void {
  const regions = regionsIn(arena, boxOf(bounds, 1));
  // The rectangles of a tile layer make one sheet, with no shore between them.
  const joined = new Set<Shape>(
    regions.filter(
      (region) =>
        "width" in region &&
        regionsIn(arena, region).some((other) => other !== region && other.name === region.name),
    ),
  );
  const rounding = (shape: Shape): number => (joined.has(shape) ? 0 : 0.5);
  // Layer by layer, so that regions that overlap make one pool.
  const layers = [
    [0.3, "#15131c"],
    [0.1, "#4c7f8c"],
    [0, "#22596f"],
    [-0.5, "#1c4d66"],
    [-1.3, "#17415c"],
  ] as const;
  for (const [margin, color] of layers) {
    const pools = regions.filter((region) => isWater(region) && (margin >= 0 || !joined.has(region)));
    fillShapes(pen, color, pools, margin, rounding);
  }
  for (const name of new Set(regions.filter((region) => !isWater(region)).map((region) => region.name))) {
    const parts = regions.filter((region) => region.name === name);
    fillShapes(pen, /lava|fire/i.test(name) ? "#e2541caa" : "#c9b27722", parts, 0, rounding);
  }
}

function paintLight(pen: Pen, arena: ArenaData, bounds: Bounds): void {
  pen.strokeStyle = "#07040c22";
  for (const width of [0.6, 1.4, 2.6, 4.4, 7]) {
    pen.lineWidth = width;
    pen.strokeRect(-arena.width / 2, -arena.height / 2, arena.width, arena.height);
  }
  for (const torch of wallTorches(arena, bounds)) glow(pen, "#ff8a35", torch.x, torch.y + 0.5, 8, 0.5);
  const lit = { ...bounds, left: bounds.left - LIGHT, right: bounds.right + LIGHT };
  for (const shape of obstaclesIn(arena, boxOf(bounds, LIGHT))) {
    if ("radius" in shape) glow(pen, "#ff8a35", shape.x, shape.y, shape.radius + LIGHT - 0.5, 0.5);
    else
      for (const { x, y } of torchesOn(arena, shape, lit)) glow(pen, "#ff8a35", x, y + 0.5, LIGHT - 1, 0.45);
  }
  const shadows = obstaclesIn(arena, boxOf(bounds, 1))
    .filter((shape) => !("name" in shape))
    .map((shape) => ({ ...shape, y: shape.y + 0.2 }));
  for (const margin of [0.15, 0.4, 0.7]) fillShapes(pen, "#07040c2e", shadows, margin, () => 0.5);
}

/** The ground and its fixed light, painted once in chunks as they come into view. */
export class Floor {
  readonly arena: ArenaData | null;
  /** Device pixels to a metre. */
  readonly scale: number;
  private readonly chunks = new Map<string, HTMLCanvasElement>();

  constructor(arena: ArenaData | null, scale: number) {
    this.arena = arena;
    this.scale = scale;
  }

  /** Covers the canvas, whose top left corner is at these device pixels from the arena's centre. */
  draw(pen: Pen, left: number, top: number): void {
    for (let row = Math.floor(top / CHUNK); row * CHUNK < top + pen.canvas.height; row++) {
      for (let column = Math.floor(left / CHUNK); column * CHUNK < left + pen.canvas.width; column++) {
        const key = `${column},${row}`;
        const chunk = this.chunks.get(key) ?? this.paint(column, row);
        this.chunks.delete(key);
        this.chunks.set(key, chunk);
        pen.drawImage(chunk, column * CHUNK - left, row * CHUNK - top);
      }
    }
    for (const key of this.chunks.keys()) if (this.chunks.size > MOST_CHUNKS) this.chunks.delete(key);
  }

  private paint(column: number, row: number): HTMLCanvasElement {
    const { arena, scale } = this;
    const pen = createPen(CHUNK, CHUNK);
    pen.fillStyle = "#0c0910";
    pen.fillRect(0, 0, CHUNK, CHUNK);
    pen.setTransform(scale, 0, 0, scale * TILT, -column * CHUNK, -row * CHUNK);
    const across = CHUNK / scale;
    const down = across / TILT;
    const bounds = {
      left: column * across,
      right: (column + 1) * across,
      top: row * down,
      bottom: (row + 1) * down,
    };
    if (arena) {
      pen.rect(-arena.width / 2, -arena.height / 2, arena.width, arena.height);
      pen.clip();
    }
    pen.fillStyle = "#1b1721";
    pen.fillRect(bounds.left - 1, bounds.top - 1, across + 2, down + 2);
    paintSlabs(pen, bounds);
    paintSeal(pen);
    glow(pen, "#9a7fd0", 0, 0, 15, 0.2);
    if (arena) {
      paintRegions(pen, arena, bounds);
      paintLight(pen, arena, bounds);
    }
    return pen.canvas;
  }
}
