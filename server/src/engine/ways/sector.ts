import { clearance, type Point, sweep } from "../../../../shared/motion/index.ts";
import type { Cell } from "./cell.ts";
import { girthOf, passes } from "./corners.ts";

/** Metres. A border is probed this finely, which finds a gap that a body only just fits. */
const PROBE = 0.003;
/** Metres between the portals of one opening, and from its ends. */
const APART = 3;
const INSET = 0.5;
const MOST_STRETCHES = 4;

const CLEAR = 1;
const SHUT = 2;

/** A corner, or a portal: a place on the border with another cell, which has a portal there too. */
export interface Waypoint extends Point {
  readonly beyond: Cell | null;
}

/** One cell's waypoints for a body of one size. Every way through the cell can be made of straight legs between them. */
export class Sector {
  readonly waypoints: readonly Waypoint[];
  private readonly cell: Cell;
  private readonly radius: number;
  /** By pair of waypoints, once it has been asked for. */
  private readonly legs: Uint8Array;

  /** `made` has the sectors of some of the neighbours, whose portals need not be looked for again. */
  constructor(cell: Cell, neighbours: readonly Cell[], radius: number, made: ReadonlyMap<Cell, Sector>) {
    this.cell = cell;
    this.radius = radius;
    const waypoints = cell.cornersFor(radius).map(({ x, y }): Waypoint => ({ x, y, beyond: null }));
    for (const beyond of neighbours) {
      const known = beyond.arena === cell.arena ? made.get(beyond) : undefined;
      const places = known?.waypoints.filter((twin) => twin.beyond === cell) ?? portals(cell, beyond, radius);
      for (const { x, y } of places) waypoints.push({ x, y, beyond });
    }
    this.waypoints = waypoints;
    this.legs = new Uint8Array(this.waypoints.length * this.waypoints.length);
  }

  /** Whether a body can walk straight from one waypoint to another. */
  joins(one: number, other: number): boolean {
    const { waypoints, legs } = this;
    const first = Math.min(one, other);
    const second = Math.max(one, other);
    const leg = first * waypoints.length + second;
    legs[leg] ||= passes(this.cell.arena, waypoints[first]!, waypoints[second]!, this.radius) ? CLEAR : SHUT;
    return legs[leg] === CLEAR;
  }
}

/** The same places from either side, at least one in each opening of the border. */
function portals(cell: Cell, beyond: Cell, radius: number): Point[] {
  const [a, b] = [cell.bounds, beyond.bounds];
  const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  const [width, height] = [Math.min(a.right, b.right) - left, Math.min(a.bottom, b.bottom) - top];
  const [alongX, alongY] = width > 0 ? [1, 0] : [0, 1];
  const length = width + height;
  const girth = girthOf(radius);
  const marks = [...cell.cornersFor(radius), ...beyond.cornersFor(radius)]
    .map(({ x, y }) => (width > 0 ? x - left : y - top))
    .sort((one, other) => one - other);
  const found: number[] = [];
  for (let at = 0; at < length;) {
    const [x, y, rest] = [left + alongX * at, top + alongY * at, length - at];
    const lacking = girth - clearance(cell.arena, x, y, radius);
    const open = lacking > 0 ? 0 : rest * sweep(cell.arena, x, y, alongX * rest, alongY * rest, girth);
    if (lacking <= 0) found.push(...inOpening(at, at + open, marks));
    at += Math.max(lacking, open + PROBE);
  }
  return found.map((at) => ({ x: left + alongX * at, y: top + alongY * at }));
}

/** A wide opening has its portals abreast of the corners on either side, since ways run between corners. */
function inOpening(from: number, to: number, marks: readonly number[]): number[] {
  if (to - from <= APART) return [(from + to) / 2];
  const wanted = (marks.length > 0 ? marks : [from, to]).map((mark) =>
    Math.max(from + INSET, Math.min(to - INSET, mark)),
  );
  const apart = Math.max(APART, (wanted.at(-1)! - wanted[0]!) / MOST_STRETCHES);
  const chosen = [wanted[0]!];
  for (const mark of wanted) if (mark - chosen.at(-1)! >= apart) chosen.push(mark);
  if (wanted.at(-1)! - chosen.at(-1)! > APART) chosen.push(wanted.at(-1)!);
  return chosen;
}
