import type { Point } from "../../../../shared/motion/index.ts";
import { distanceBetween } from "../units/relations.ts";
import { passes } from "./corners.ts";
import { Flood, type Reached } from "./flood.ts";
import type { Layout } from "./mesh.ts";

/** Turns given at a time, which is as far ahead as a walker cuts corners. */
const MOST_TURNS = 12;

export interface Turn extends Point {
  /** Metres from it to the end of the route. */
  readonly left: number;
}

/**
 * The ways from everywhere to one goal, for all bodies of one size, worked out as far as anyone has needed.
 * A snapshot holds only how many steps that took, and a restored flow takes them again.
 */
export class Flow {
  readonly layout: Layout;
  readonly radius: number;
  readonly goal: Point;
  /** Where the first to ask stood. */
  readonly aim: Point;
  steps = 0;
  /** The last tick in which someone was following it. */
  usedAt = 0;
  private flood: Flood | null = null;

  constructor(layout: Layout, radius: number, goal: Point, aim: Point) {
    this.layout = layout;
    this.radius = radius;
    this.goal = { x: goal.x, y: goal.y };
    this.aim = { x: aim.x, y: aim.y };
  }

  /**
   * The first turns of the shortest way from a point, last first, the goal being the last of all. Null if there
   * is no way, and undefined if `most` more steps are too few to tell.
   */
  turnsFrom(start: Point, most: number): Turn[] | null | undefined {
    const mesh = this.layout.meshFor(this.radius);
    const flood = (this.flood ??= this.floodAgain());
    const sector = mesh.sectorAt(start);
    const sees = (point: Point): boolean => passes(mesh.arena, start, point, this.radius);
    const by = (first: Reached): number => first.left + distanceBetween(start, first);
    const end = { ...this.goal, left: 0 };
    if (sees(end) || passes(mesh.arena, end, start, this.radius)) return [end];

    const candidates = flood.settledIn(sector).sort((a, b) => by(a) - by(b));
    let best = candidates.find(sees);
    const aside = distanceBetween(start, this.aim);
    for (const limit = this.steps + most; flood.bound < (best ? by(best) + aside : Infinity); this.steps++) {
      if (this.steps >= limit) return undefined;
      const settled = flood.step()!;
      if (settled.sector === sector && (!best || by(settled) < by(best)) && sees(settled)) best = settled;
    }
    if (!best) return null;
    const turns: Turn[] = [];
    let at: Reached | null = best;
    for (; at && turns.length < MOST_TURNS; at = at.next) turns.push({ x: at.x, y: at.y, left: at.left });
    return (at ? turns : [...turns, end]).reverse();
  }

  /** Frees its memory. Whoever still holds it starts it afresh. */
  forget(): void {
    this.steps = 0;
    this.flood = null;
  }

  private floodAgain(): Flood {
    const flood = new Flood(this.layout.meshFor(this.radius), this.radius, this.goal, this.aim);
    for (let step = 0; step < this.steps; step++) flood.step();
    return flood;
  }
}
