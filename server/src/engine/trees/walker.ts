import { type ArenaData, moveToFreeGround, type Point } from "../../../../shared/motion/index.ts";
import type { Detour } from "../crowd/detour.ts";
import { STAT } from "../stats/built-in.ts";
import { distanceBetween } from "../units/relations.ts";
import type { Unit } from "../units/unit.ts";
import { ELBOW_ROOM, passes } from "../ways/corners.ts";
import type { Flow, Turn } from "../ways/flow.ts";
import { ROUGHLY } from "../ways/ways.ts";

/** Seconds for which a route is trusted. */
const ROUTE_LIFE = 0.5;
/** The same for finding no way, which is the costliest search. */
const NO_WAY_LIFE = 2;
/** Seconds that it waits to ask again, when a tick had no steps left for its search. */
const QUEUEING = 0.2;
/** Metres. A goal that moves further at once is another goal. */
const GOAL_DRIFT = 1.5;
/** Metres from a place that count as being there. */
const ARRIVAL = 0.1;

const LONGEST = 1000;

export type Progress = "walking" | "arrived" | "blocked";

/** The turns still ahead, last first, and the goal that they were for. They may stop short of it. */
interface Route extends Point {
  readonly turns: Turn[];
}

/** Pushes a unit's stick along a way round walls and pillars. The gate and the graph decide if it moves. */
export class Walker {
  /** The last tick in which it walked, and the metres that it then had to go. */
  walkedAt = -1e9;
  left = 0;
  /** The ticks for which it can keep its stick as it is, and pass nothing. */
  sureFor = 0;
  goalX = 0;
  goalY = 0;
  /** It makes do with as near as it can get, if others stand on its goal. */
  settles = true;
  /** Kept by the crowd, while solid units are in its way. */
  detour: Detour | null = null;
  /** It has the right of way until it next steers: see `Disc.passes`. */
  presses = false;
  private crowdedOut = false;
  private readonly unit: Unit;
  /** Null for a straight walk. */
  private route: Route | null = null;
  private flow: Flow | null = null;
  /** Its flow has yet to reach it. */
  private waiting = false;
  private planAt = 0;
  /** Kept apart from its route, since a tree that is told "blocked" goes on to walk somewhere else. */
  private noWay: (Point & { readonly until: number }) | null = null;

  constructor(unit: Unit) {
    this.unit = unit;
  }

  get inSightOfGoal(): boolean {
    return this.route === null;
  }

  /** Walks for this tick. A goal that the body cannot stand on is moved to the nearest ground where it can. */
  walk({ x, y }: Readonly<Point>, pace = 1, settles = true): Progress {
    // Goals come in many shapes, of which V8 reads each slowly.
    const goal = { x: +x, y: +y };
    const { body, battle, action, stats } = this.unit;
    const { tick } = battle;
    if (this.hasNoWayTo(goal)) return "blocked";
    const drift = Math.abs(goal.x - this.goalX) + Math.abs(goal.y - this.goalY);
    if (tick - this.walkedAt > this.unit.mind.gap || drift > GOAL_DRIFT) this.startAfresh();
    this.walkedAt = tick;
    this.goalX = goal.x;
    this.goalY = goal.y;
    this.settles = settles;
    this.sureFor = 0;
    if ((this.crowdedOut &&= settles && drift === 0)) return "arrived";
    if (tick >= this.planAt && !this.plan(goal)) return "blocked";

    const stride = (stats.value(STAT.speed) * pace) / battle.pack.settings.tickRate;
    const { route } = this;
    const turn = route && this.nextTurn(route, stride);
    if (turn === undefined) return "walking";
    const next = turn ?? goal;
    const away = distanceBetween(body, next);
    this.left = away + (turn?.left ?? 0);
    if (away <= ARRIVAL && (route === null || route.turns.length === 1)) {
      if (route === null || (turn!.left === 0 && distanceBetween(route, goal) <= ARRIVAL)) return "arrived";
      route.turns.pop();
      if (!this.waiting) this.planAt = 0;
      return "walking";
    }
    // Easing off for the last step lands on the point instead of swinging round it.
    this.sureFor = this.waiting ? 0 : Math.min(LONGEST, Math.floor(away / stride) || 0);
    const push = (pace * Math.min(1, away / stride)) / away;
    action.steer((next.x - body.x) * push, (next.y - body.y) * push);
    battle.space.crowd.noteWalk(this.unit);
    return "walking";
  }

  /** Has the next walk planned afresh, since it is to somewhere else or the ground has changed. */
  forget(): void {
    this.walkedAt = -1e9;
    this.noWay = this.flow = null;
  }

  /** Its walk is over in so many metres, so its tree must look again by then. */
  endsWithin(metres: number): void {
    const stride = this.unit.stat(STAT.speed) / this.unit.battle.pack.settings.tickRate;
    this.sureFor = Math.min(this.sureFor, Math.ceil(metres / stride) || 0);
  }

  /** It is between turns or waiting for a search, and so has not steered. */
  isBusy(tick: number): boolean {
    return this.walkedAt === tick && this.planAt <= tick && !this.crowdedOut;
  }

  /** Others stand on its goal, and it can get no nearer. */
  crowdOut(): void {
    this.crowdedOut = true;
  }

  private hasNoWayTo(goal: Point): boolean {
    const { noWay } = this;
    return (
      noWay !== null && this.unit.battle.tick < noWay.until && distanceBetween(goal, noWay) <= GOAL_DRIFT
    );
  }

  private startAfresh(): void {
    this.route = NO_ROUTE;
    this.flow = null;
    this.waiting = this.crowdedOut = false;
    this.planAt = 0;
  }

  private nextTurn({ turns }: Route, stride: number): Turn | undefined {
    const { body, template } = this.unit;
    // In a crowd, not all can step on the corner itself.
    const near = template.solid ? stride + 3 * template.radius : stride;
    while (turns.length > 1) {
      const away = distanceBetween(body, turns.at(-1)!);
      if (away > ELBOW_ROOM / 2 && !(away < near && this.reaches(turns.at(-2)!))) break;
      turns.pop();
    }
    return turns.at(-1);
  }

  private reaches(place: Point): boolean {
    const { body, battle, template } = this.unit;
    const floor = battle.space.floorFor(this.unit);
    return floor === null || passes(floor, body, place, template.radius);
  }

  /** False if there is no way. */
  private plan(goal: Point): boolean {
    const { battle } = this.unit;
    const { route, flow } = this;
    this.planAt = battle.tick + Math.round(ROUTE_LIFE * battle.pack.settings.tickRate);
    if (flow) flow.usedAt = battle.tick;
    if (this.reaches(goal)) {
      this.route = this.flow = null;
      this.waiting = false;
      return true;
    }
    const turns = route?.turns ?? [];
    const onCourse = turns.length > 0 && this.reaches(turns.at(-1)!);
    if (!onCourse) this.route = NO_ROUTE;
    else this.cutCorners(turns);
    const current = onCourse && distanceBetween(route!, goal) <= this.left * ROUGHLY;
    if (current && !this.waiting && (turns.length > 2 || turns[0]!.left === 0)) return true;
    if (!current && !this.waiting) this.flow = null;
    if (battle.budget.routeStepsLeft > 0) return this.search(battle.space.floorFor(this.unit)!, goal);
    this.planAt = 0;
    return true;
  }

  private search(floor: ArenaData, goal: Point): boolean {
    const { body, battle, template } = this.unit;
    const { tick, space, pack } = battle;
    const end = { x: goal.x, y: goal.y, left: 0 };
    moveToFreeGround(floor, end, template.radius);
    const flow = (this.flow ??= space.ways.flowTo(this.unit, end));
    const { steps } = flow;
    const turns = space.ways.follow(flow, body);
    this.waiting = turns === undefined;
    if (turns) {
      // The flow may be to a place nearby, or to where the goal was when the search began.
      const close = turns[0]!.left === 0 && passes(floor, end, flow.goal, template.radius);
      const gap = close ? distanceBetween(end, flow.goal) : 0;
      const all = gap > 0 ? [end, ...turns.map((turn) => ({ ...turn, left: turn.left + gap }))] : turns;
      const { x, y } = close || distanceBetween(end, flow.goal) === 0 ? goal : flow.goal;
      this.route = { x, y, turns: all };
      this.cutCorners(all);
    } else if (turns === null) {
      this.noWay = { x: goal.x, y: goal.y, until: tick + NO_WAY_LIFE * pack.settings.tickRate };
      this.startAfresh();
    } else this.planAt = flow.steps > steps ? 0 : tick + Math.round(QUEUEING * pack.settings.tickRate);
    return turns !== null;
  }

  private cutCorners(turns: Turn[]): void {
    while (turns.length > 1 && this.reaches(turns.at(-2)!)) turns.pop();
  }
}

const NO_ROUTE: Route = Object.freeze({ x: 0, y: 0, turns: [] });
