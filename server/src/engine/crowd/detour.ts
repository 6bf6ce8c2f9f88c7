// How a tree walks a solid unit round the others.
import {
  headingOf,
  headingX,
  headingY,
  isFree,
  lengthOf,
  STICK_STEPS,
  SNUG,
  sweep,
  untilBody,
} from "../../../../shared/motion/index.ts";
import { STAT } from "../stats/built-in.ts";
import { type Disc, inOrder } from "./disc.ts";

/** Metres ahead that it looks for bodies. */
export const LOOK = 0.4;
/** It tries headings this far apart, and this many to a side: up to about 135 degrees. */
const SWERVE = 12;
const SWERVES = 8;
/** Metres nearer that count as getting on. */
const PROGRESS = 0.25;
/** Seconds for which it tries one side and then rests. Each try lasts that much longer, up to a point. */
const PATIENCE = 1.5;
const MOST_TRIES = 5;
/** Seconds for which it stands when hemmed in, and of free walking after which a detour is over. */
const PAUSE = 0.2;
const OVER = 0.5;
/** Metres. If it is this much further off than it has been, its goal has moved away. */
const LEFT_BEHIND = 4;

/** One unit's attempts to get past those in its way. */
export interface Detour {
  /** 1 or -1. It keeps to one side, or it would dither in front of a wall of bodies. */
  side: number;
  /** The least that it has had left to walk, and the tick from which it has got no nearer. */
  nearest: number;
  since: number;
  tries: number;
  restUntil: number;
  blockedAt: number;
}

/** Turns the stick that a walker has pushed to the nearest heading on which nobody of `near` is in the way. */
export function steerRound(disc: Disc, near: readonly Disc[]): void {
  const { unit, walker, radius } = disc;
  const { action, battle } = unit;
  const [stickX, stickY] = [action.treeX / STICK_STEPS, action.treeY / STICK_STEPS];
  const tilt = lengthOf(stickX, stickY);
  if (tilt === 0) return;
  const look = Math.min(LOOK, walker.left);
  const [aheadX, aheadY] = [stickX / tilt, stickY / tilt];
  const isAhead = (other: Disc): boolean => meets(disc, other, aheadX * look, aheadY * look);
  if (!near.some(isAhead)) return;

  const floor = battle.space.floorFor(unit);
  // Even one that sleeps must watch its step here.
  unit.thinkAt = Math.min(unit.thinkAt, battle.tick + unit.template.thinkEvery);
  walker.presses = !isFree(floor, disc.x, disc.y, 2 * radius + LOOK);
  const keepsUp = (unit.stat(STAT.speed) * tilt) / 2;
  const others = near.filter(
    (other) => !disc.passes(other) && other.body.vx * aheadX + other.body.vy * aheadY <= keepsUp,
  );
  const blocker = others.filter(isAhead).sort(inOrder)[0];
  if (!blocker) return;
  const side = aheadX * (blocker.y - disc.y) - aheadY * (blocker.x - disc.x) > 0 ? -1 : 1;
  const detour = goOn(disc, side);
  if (standsOnGoal(disc, blocker)) {
    if (!blocker.walks && meets(disc, blocker, (aheadX * LOOK) / 8, (aheadY * LOOK) / 8)) walker.crowdOut();
    return;
  }

  action.steer(0, 0);
  if (battle.tick < detour.restUntil) return;
  const straight = headingOf(aheadX, aheadY);
  for (let swerve = 0; swerve < 2 * SWERVES; swerve++) {
    const way = swerve < SWERVES ? detour.side : -detour.side;
    const heading = straight + way * SWERVE * ((swerve % SWERVES) + 1);
    const [dx, dy] = [headingX(heading) * LOOK, headingY(heading) * LOOK];
    if (others.some((other) => meets(disc, other, dx, dy))) continue;
    if (walker.presses && sweep(floor, disc.x, disc.y, dx, dy, radius) < 0.5) continue;
    detour.side = way;
    return action.steer(headingX(heading) * tilt, headingY(heading) * tilt);
  }
  detour.restUntil = battle.tick + PAUSE * battle.pack.settings.tickRate;
}

/** Its detour, brought up to date with how it is getting on. */
function goOn({ unit, walker }: Disc, side: number): Detour {
  const { tick, pack, space } = unit.battle;
  const { tickRate } = pack.settings;
  let { detour } = walker;
  if (
    !detour ||
    tick - detour.blockedAt > OVER * tickRate + unit.template.thinkEvery ||
    walker.left > detour.nearest + LEFT_BEHIND
  )
    detour = walker.detour = { side, nearest: Infinity, since: tick, tries: 1, restUntil: 0, blockedAt: 0 };
  detour.blockedAt = tick;
  const patience = detour.tries * PATIENCE * tickRate;
  if (walker.left < detour.nearest - PROGRESS) {
    detour.nearest = walker.left;
    detour.since = tick;
    detour.restUntil = 0;
  } else if (tick - detour.since > patience) {
    detour.since = detour.restUntil = tick + patience;
    detour.tries = Math.min(MOST_TRIES, detour.tries + 1);
    detour.side = -detour.side;
    const isTaken = space.count(walker.goalX, walker.goalY, 3 * unit.template.radius, isStanding) > 0;
    if (walker.inSightOfGoal && isTaken) walker.crowdOut();
  }
  return detour;
}

function isStanding({ alive, template, body }: Disc["unit"]): boolean {
  return alive && template.solid && body.vx === 0 && body.vy === 0;
}

/** There is no use in going round its quarry, or whoever has taken the place that it wants. */
function standsOnGoal({ walker, radius, unit }: Disc, other: Disc): boolean {
  if (!walker.settles && other.unit !== unit.mind.target) return false;
  return lengthOf(walker.goalX - other.x, walker.goalY - other.y) < radius + other.radius;
}

function meets({ x, y, radius }: Disc, other: Disc, dx: number, dy: number): boolean {
  return untilBody(other, x, y, dx, dy, radius - SNUG) < 1;
}
