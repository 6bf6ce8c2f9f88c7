import type { Point } from "../../../../shared/motion/index.ts";
import type { Battle } from "../battle.ts";
import { LIMITS } from "../limits.ts";
import { distanceBetween } from "../units/relations.ts";
import type { Unit } from "../units/unit.ts";
import { passes } from "./corners.ts";
import { Flow, type Turn } from "./flow.ts";

/** Seconds for which a flow is kept after its last use. */
const KEPT = 2;
/** A goal may be off by this share of the distance to it, since the walker will ask again on the way. */
export const ROUGHLY = 0.1;
/** What reading a flow costs, and starting one, in its steps. */
const READING = 4;
const STARTING = 20;
/** A flow of more steps is a long search. Those get half of a tick's steps, so that short ones never wait for them. */
const LONG = 250;

/** The flows that a battle's units are following. */
export class Ways {
  private readonly battle: Battle;
  private flows: Flow[] = [];
  private tidiedAt = 0;

  constructor(battle: Battle) {
    this.battle = battle;
  }

  /** A flow to a place or near it, which others may be following already. */
  flowTo(unit: Unit, goal: Point): Flow {
    const { body, template } = unit;
    const { radius } = template;
    const layout = this.battle.space.layoutFor(unit);
    const away = distanceBetween(body, goal);
    const serves = (flow: Flow): boolean =>
      flow.layout === layout &&
      flow.radius === radius &&
      distanceBetween(flow.goal, goal) <= away * ROUGHLY &&
      // One that is spreading towards somewhere far off would be slow to cover what is near.
      distanceBetween(flow.goal, flow.aim) <= 3 * away + 20 &&
      passes(layout.meshFor(radius).arena, flow.goal, goal, radius);
    return this.flows.findLast(serves) ?? new Flow(layout, radius, goal, body);
  }

  /** As `Flow.turnsFrom`, with the steps that this tick has left. */
  follow(flow: Flow, start: Point): Turn[] | null | undefined {
    const { budget, tick } = this.battle;
    flow.usedAt = tick;
    this.tidy();
    const { steps } = flow;
    if (!this.flows.includes(flow)) {
      this.flows.push(flow);
      budget.chargeRoute(STARTING);
    }
    const spare = budget.routeStepsLeft;
    const most = Math.max(Math.min(spare, LONG - steps), spare - LIMITS.tickRouteSteps / 2);
    const turns = flow.turnsFrom(start, most);
    budget.chargeRoute(READING + flow.steps - steps);
    return turns === undefined && flow.steps >= LIMITS.routeSteps / 2 ? null : turns;
  }

  /** Drops the flows that nobody uses, and the newest of those that take too much memory. */
  private tidy(): void {
    const { tick, pack } = this.battle;
    if (this.tidiedAt === tick) return;
    this.tidiedAt = tick;
    let steps = 0;
    this.flows = this.flows.filter((flow) => {
      const used = tick - flow.usedAt <= KEPT * pack.settings.tickRate;
      const kept = used && (steps + flow.steps <= LIMITS.routeSteps || flow.steps <= LONG);
      if (kept) steps += flow.steps;
      else flow.forget();
      return kept;
    });
  }
}
