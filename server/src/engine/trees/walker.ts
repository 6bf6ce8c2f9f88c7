import { moveToFreeGround, type Point } from "../../../../shared/motion/index.ts";
import { STAT } from "../stats/built-in.ts";
import { distanceBetween } from "../units/relations.ts";
import type { Unit } from "../units/unit.ts";
import { ELBOW_ROOM } from "../space/obstacles.ts";
import { findRoute } from "../space/route.ts";

/** Seconds for which a route is trusted. */
const ROUTE_LIFE = 0.5;
/** The same for finding no way, which is the costliest search. */
const NO_WAY_LIFE = 2;
/** Metres that a goal may move before its route is worked out again. */
const GOAL_DRIFT = 1.5;
/** Metres from a place that count as being there. */
const ARRIVAL = 0.1;

export type Progress = "walking" | "arrived" | "blocked";

/** Pushes a unit's stick along a way round walls and pillars. The gate and the graph decide if it moves. */
export class Walker {
  private readonly unit: Unit;
  /** The goal as it was asked for when the route was found. */
  private readonly asked: Point = { x: 0, y: 0 };
  /** The turns still ahead, last first; empty for a straight walk, and null for no way. */
  private turns: Point[] | null = null;
  private plannedAt = -Infinity;
  private walkedAt = -Infinity;

  constructor(unit: Unit) {
    this.unit = unit;
  }

  /** Walks for this tick. A goal that the body cannot stand on is moved to the nearest ground where it can. */
  walk(goal: Readonly<Point>, pace = 1): Progress {
    const { body, battle, action, stats } = this.unit;
    const { tickRate } = battle.pack.settings;
    const stale =
      battle.tick - this.walkedAt > 1 ||
      battle.tick - this.plannedAt >= (this.turns === null ? NO_WAY_LIFE : ROUTE_LIFE) * tickRate ||
      distanceBetween(goal, this.asked) > GOAL_DRIFT;
    if (stale && !battle.budget.allowsRoute) return "walking";
    if (stale) this.plan(goal);
    this.walkedAt = battle.tick;
    const { turns } = this;
    if (turns === null) return "blocked";

    const stride = (stats.value(STAT.speed) * pace) / tickRate;
    while (turns.length > 1) {
      const away = distanceBetween(body, turns.at(-1)!);
      const after = turns.at(-2)!;
      const passed =
        away <= ELBOW_ROOM / 2 || (away < stride && battle.space.canWalk(this.unit, body, after));
      if (!passed) break;
      turns.pop();
    }
    const next = turns.at(-1) ?? goal;
    const away = distanceBetween(body, next);
    if (away <= ARRIVAL && turns.length <= 1) return "arrived";
    // Easing off for the last step lands on the point instead of swinging round it.
    const push = (pace * Math.min(1, away / stride)) / away;
    action.steer((next.x - body.x) * push, (next.y - body.y) * push);
    return "walking";
  }

  /** Has the next walk planned afresh, since it is to somewhere else. */
  forget(): void {
    this.walkedAt = -Infinity;
  }

  private plan(goal: Readonly<Point>): void {
    const { body, battle, template } = this.unit;
    const { space } = battle;
    this.plannedAt = battle.tick;
    const turn = this.turns?.at(-1);
    const sameWalk = battle.tick - this.walkedAt <= 1 && goal.x === this.asked.x && goal.y === this.asked.y;
    if (turn && sameWalk && space.canWalk(this.unit, body, turn)) return;
    this.asked.x = goal.x;
    this.asked.y = goal.y;
    const floor = space.floorFor(this.unit);
    if (floor === null || space.canWalk(this.unit, body, goal)) {
      this.turns = STRAIGHT;
      return;
    }
    const end = { x: goal.x, y: goal.y };
    moveToFreeGround(floor, end, template.radius + ELBOW_ROOM / 2);
    const effort = { legs: 0 };
    this.turns = findRoute(floor, template.radius, body, end, effort);
    battle.budget.chargeRoute(effort.legs);
  }
}

const STRAIGHT: Point[] = [];
