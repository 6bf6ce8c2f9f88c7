import TinyQueue from "tinyqueue";
import type { Point } from "../../../../shared/motion/index.ts";
import { distanceBetween } from "../units/relations.ts";
import { passes } from "./corners.ts";
import type { Mesh } from "./mesh.ts";
import type { Sector } from "./sector.ts";

/** A waypoint, with the best way yet from it to the goal. */
export interface Reached extends Point {
  readonly sector: Sector;
  readonly index: number;
  /** Metres to the goal, and the waypoint that comes next; null for the goal itself. */
  readonly left: number;
  readonly next: Reached | null;
  /** No way from the aim through it is shorter. */
  readonly bound: number;
  readonly age: number;
  /** Its way is known to be the shortest. */
  settled: boolean;
}

/** A* from a goal towards an aim, a step at a time. It goes on past the aim for whoever else needs it to. */
export class Flood {
  private readonly mesh: Mesh;
  private readonly aim: Point;
  private readonly reached = new Map<Sector, (Reached | undefined)[]>();
  private readonly edge = new TinyQueue<Reached>([], (a, b) => a.bound - b.bound || b.age - a.age);
  private offers = 0;

  constructor(mesh: Mesh, radius: number, goal: Point, aim: Point) {
    this.mesh = mesh;
    this.aim = aim;
    const sector = mesh.sectorAt(goal);
    sector.waypoints.forEach((waypoint, index) => {
      if (passes(mesh.arena, goal, waypoint, radius))
        this.offer(sector, index, distanceBetween(goal, waypoint), null);
    });
  }

  /** The least `bound` of all that is not settled, or Infinity once everything is. */
  get bound(): number {
    const { edge } = this;
    for (let top = edge.peek(); top; top = edge.peek()) {
      if (this.in(top.sector)[top.index] === top) return top.bound;
      edge.pop();
    }
    return Infinity;
  }

  settledIn(sector: Sector): Reached[] {
    return this.reached.get(sector)?.filter((one): one is Reached => one?.settled === true) ?? [];
  }

  /** Settles one more waypoint, if any is left. */
  step(): Reached | undefined {
    if (this.bound === Infinity) return undefined;
    const from = this.edge.pop()!;
    const { sector, left } = from;
    const { waypoints } = sector;
    const known = this.in(sector);
    from.settled = true;
    for (let index = 0; index < waypoints.length; index++) {
      const before = known[index];
      if (before?.settled) continue;
      const metres = left + distanceBetween(from, waypoints[index]!);
      if ((!before || metres < before.left) && sector.joins(from.index, index))
        this.offer(sector, index, metres, from);
    }
    const { beyond } = waypoints[from.index]!;
    if (beyond) this.cross(from, this.mesh.sectorOf(beyond));
    return from;
  }

  private cross({ x, y, left, next }: Reached, sector: Sector): void {
    const index = sector.waypoints.findIndex((twin) => twin.x === x && twin.y === y && twin.beyond);
    const before = this.in(sector)[index];
    if (index >= 0 && (!before || (!before.settled && left < before.left)))
      this.offer(sector, index, left, next);
  }

  private offer(sector: Sector, index: number, left: number, next: Reached | null): void {
    const waypoint = sector.waypoints[index]!;
    const { x, y } = waypoint;
    const bound = left + distanceBetween(waypoint, this.aim);
    const reached = { x, y, sector, index, left, next, bound, age: this.offers++, settled: false };
    this.in(sector)[index] = reached;
    this.edge.push(reached);
  }

  private in(sector: Sector): (Reached | undefined)[] {
    let known = this.reached.get(sector);
    if (!known) this.reached.set(sector, (known = Array(sector.waypoints.length).fill(undefined)));
    return known;
  }
}
