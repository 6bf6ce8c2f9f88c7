import type { ArenaData, Point } from "../../../../shared/motion/index.ts";
import { distanceBetween } from "../units/relations.ts";
import { type Obstacle, obstaclesOf } from "./obstacles.ts";

/** A search that has weighed this many legs gives up, so that no maze can stall a tick. */
export const MAX_ROUTE_LEGS = 20_000;

/** With more obstacles than this in the way, the search leans towards the goal and settles for a good route. */
const EXACT_UP_TO = 8;

/** A straight stretch that ends at `to`, with the way that led to its start. */
interface Leg {
  readonly to: Point;
  readonly before: Leg | null;
  readonly walked: number;
  /** What a whole route with this leg is expected to measure. */
  readonly bound: number;
}

/**
 * The turns of the shortest walk to `goal`, goal included and last first, or null if there is no way.
 * It is A* over the obstacles' corners, but it learns of an obstacle only when one blocks the most promising
 * leg, so the cost follows what is in the way and not the size of the arena. `effort` counts the legs weighed.
 */
export function findRoute(
  arena: ArenaData,
  radius: number,
  start: Point,
  goal: Point,
  effort = { legs: 0 },
): Point[] | null {
  const obstacles = obstaclesOf(arena, radius);
  const known = new Set<Obstacle>();
  const reached = new Map<Point, Leg>();
  const open: Leg[] = [];

  const consider = (before: Leg, to: Point): void => {
    if (reached.has(to)) return;
    if (
      to !== goal &&
      (Math.abs(to.x) > arena.width / 2 - radius || Math.abs(to.y) > arena.height / 2 - radius)
    )
      return;
    const walked = before.walked + distanceBetween(before.to, to);
    const haste = Math.max(1, known.size / EXACT_UP_TO);
    insert(open, { to, before, walked, bound: walked + haste * distanceBetween(to, goal) });
    effort.legs++;
  };
  const goRound = (before: Leg, obstacle: Obstacle): void => {
    for (const corner of obstacle.turnsFrom(before.to)) consider(before, corner);
  };
  const reach = (leg: Leg): void => {
    reached.set(leg.to, leg);
    consider(leg, goal);
    for (const obstacle of known) goRound(leg, obstacle);
  };

  reach({ to: start, before: null, walked: 0, bound: 0 });
  for (let leg = open.pop(); leg && effort.legs <= MAX_ROUTE_LEGS; leg = open.pop()) {
    const { before, to } = leg;
    if (reached.has(to)) continue;
    const blocks = (obstacle: Obstacle): boolean => obstacle.blocks(before!.to, to);
    if (someOf(known, blocks)) continue;
    const blocker = obstacles.find(blocks);
    if (blocker) {
      known.add(blocker);
      for (const earlier of reached.values()) goRound(earlier, blocker);
    } else if (to === goal) return turnsOf(leg);
    else reach(leg);
  }
  return null;
}

function someOf<T>(items: Iterable<T>, test: (item: T) => boolean): boolean {
  for (const item of items) if (test(item)) return true;
  return false;
}

/** Keeps the most promising leg last. */
function insert(open: Leg[], leg: Leg): void {
  let low = 0;
  let high = open.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (open[middle]!.bound > leg.bound) low = middle + 1;
    else high = middle;
  }
  open.splice(low, 0, leg);
}

function turnsOf(last: Leg): Point[] {
  const turns: Point[] = [];
  for (let leg = last; leg.before; leg = leg.before) turns.push(leg.to);
  return turns;
}
