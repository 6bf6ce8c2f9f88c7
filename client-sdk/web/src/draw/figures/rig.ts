import { blot, glow, INK, LIFT, type Pen, shade, TILT, TURN } from "../paint.ts";

/** Ahead of, to the right of and above a figure's feet. */
export type Spot = readonly [ahead: number, right: number, up: number];

export const plus = (a: Spot, b: Spot, times = 1): Spot => [
  a[0] + b[0] * times,
  a[1] + b[1] * times,
  a[2] + b[2] * times,
];

/** A direction of length 1, turned to the right by `yaw` and raised by `pitch`. */
export const towards = (yaw: number, pitch: number): Spot => [
  Math.cos(yaw) * Math.cos(pitch),
  Math.sin(yaw) * Math.cos(pitch),
  Math.sin(pitch),
];

export const SIDES = [-1, 1] as const;

interface Point {
  x: number;
  y: number;
  depth: number;
}

interface Part {
  depth: number;
  color: string;
  path: Path2D;
  /** The lit side of a rounded part. */
  shine: Path2D | null;
}

function capsule(a: Point, b: Point, from: number, to: number, offset = 0): Path2D {
  const length = Math.hypot(b.x - a.x, b.y - a.y);
  const along = Math.atan2(b.y - a.y, b.x - a.x);
  const path = new Path2D();
  const cap = (end: Point, radius: number, start: number, stop: number): void => {
    path.arc(
      end.x - radius * offset * 0.6,
      end.y - radius * offset,
      radius * (1 - offset * 1.2),
      start,
      stop,
    );
  };
  if (length <= Math.abs(from - to)) {
    cap(from > to ? a : b, Math.max(from, to), 0, TURN);
    return path;
  }
  const spread = Math.acos((from - to) / length);
  cap(a, from, along + spread, along - spread);
  cap(b, to, along - spread, along + spread);
  path.closePath();
  return path;
}

/**
 * Builds a figure from balls, limbs and plates in its own three dimensions and draws them back to front,
 * so one description looks right whichever way the figure faces.
 */
export class Rig {
  private readonly parts: Part[] = [];
  private readonly lights: { at: Point; radius: number; color: string }[] = [];
  private readonly facing: number;
  private readonly size: number;
  private pitch = 0;
  private pivot = 0;
  private drop = 0;

  constructor(facing: number, size: number) {
    this.facing = facing;
    this.size = size;
  }

  /** Tips the parts added from now on forward about a height, and lowers them. */
  lean(pitch: number, pivot: number, drop = 0): void {
    this.pitch = pitch;
    this.pivot = pivot;
    this.drop = drop;
  }

  /** `bias` brings a part in front of others at about its depth. */
  limb(from: Spot, to: Spot, fromRadius: number, toRadius: number, color: string, bias = 0): void {
    const a = this.project(from);
    const b = this.project(to);
    const start = fromRadius * this.size;
    const end = toRadius * this.size;
    const round = Math.max(start, end) > 0.085;
    this.parts.push({
      depth: (a.depth + b.depth) / 2 + bias * this.size,
      color,
      path: capsule(a, b, start, end),
      shine: round ? capsule(a, b, start, end, 0.17) : null,
    });
  }

  ball(at: Spot, radius: number, color: string, bias = 0): void {
    this.limb(at, at, radius, radius, color, bias);
  }

  plate(corners: readonly Spot[], color: string, bias = 0): void {
    const path = new Path2D();
    let depth = 0;
    for (const corner of corners) {
      const point = this.project(corner);
      path.lineTo(point.x, point.y);
      depth += point.depth / corners.length;
    }
    path.closePath();
    this.parts.push({ depth: depth + bias * this.size, color, path, shine: null });
  }

  light(at: Spot, radius: number, color: string): void {
    this.lights.push({ at: this.project(at), radius: radius * this.size, color });
  }

  /** Draws at the pen's origin, in metres. `flash` paints the whole figure one colour. */
  draw(pen: Pen, outline = INK, flash: string | null = null): void {
    this.parts.sort((a, b) => a.depth - b.depth);
    pen.lineJoin = "round";
    pen.lineWidth = 0.085;
    pen.strokeStyle = outline;
    for (const part of this.parts) pen.stroke(part.path);
    for (const { path, shine, color } of this.parts) {
      pen.fillStyle = flash ?? (shine ? shade(color, -0.3) : color);
      pen.fill(path);
      if (!shine || flash) continue;
      pen.fillStyle = color;
      pen.fill(shine);
    }
    for (const { at, radius, color } of this.lights) {
      glow(pen, color, at.x, at.y, radius);
      blot(pen, "#fffbe8", at.x, at.y, radius * 0.07);
    }
  }

  private project([ahead, right, up]: Spot): Point {
    const above = up - this.pivot;
    const forward = ahead * Math.cos(this.pitch) + above * Math.sin(this.pitch);
    const height = this.pivot + above * Math.cos(this.pitch) - ahead * Math.sin(this.pitch) - this.drop;
    const x = forward * Math.cos(this.facing) - right * Math.sin(this.facing);
    const y = forward * Math.sin(this.facing) + right * Math.cos(this.facing);
    return {
      x: x * this.size,
      y: (y * TILT - height * LIFT) * this.size,
      depth: (y * 0.8 + height * 0.55) * this.size,
    };
  }
}
