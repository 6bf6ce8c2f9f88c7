import type { Shape } from "../../../../shared/motion/index.ts";
import { COST } from "../budget.ts";
import type { Context, Fractions, Origin } from "../context.ts";
import type { Strike } from "../graphs/strikes.ts";
import type { Steps } from "../steps/step.ts";
import type { Relation } from "../units/relations.ts";
import type { Unit } from "../units/unit.ts";

export type AreaKind = "projectile" | "zone" | "telegraph";

export interface AreaOptions {
  x: number;
  y: number;
  facing: number;
  /** A circle's radius, or the length of a cone or a line. */
  reach: number;
  /** A word of the author's that tells a client what to draw. */
  look: string;
  affects: Relation;
  /** Runs once where it ends, unless it is cut short. */
  onEnd: Steps | undefined;
}

/** Something on the ground or in flight that strikes units, and that clients draw. */
export abstract class Area implements Shape {
  abstract readonly kind: AreaKind;
  /** Given when it is added to a battle. */
  id = 0;
  readonly look: string;
  readonly source: Unit;
  /** Its source's team when it was made; one that is bound to its source or follows it changes sides with it. */
  team: number;
  readonly origin: Origin | null;
  /** The place in the pack of the step that made it. */
  readonly place: string;
  readonly reach: number;
  readonly startedAt: number;
  endsAt = 0;
  x: number;
  y: number;
  facing: number;
  arc: number | undefined = undefined;
  width: number | undefined = undefined;
  /** Metres a second. */
  vx = 0;
  vy = 0;
  /** The unit whose place it gives away by following it. */
  anchor: Unit | null = null;
  protected readonly ctx: Context;
  private readonly affects: Relation;
  private readonly onEnd: Steps | undefined;

  constructor(source: Unit, ctx: Context, options: AreaOptions) {
    this.ctx = ctx.copy();
    this.ctx.actor = source;
    if (!ctx.proxied || !ctx.source) this.ctx.source = source;
    this.ctx.fractions = null;
    this.source = source;
    this.team = source.team;
    this.origin = ctx.origin;
    this.place = ctx.battle.budget.place ?? "areas";
    this.startedAt = ctx.battle.tick;
    this.x = options.x;
    this.y = options.y;
    this.facing = options.facing;
    this.reach = options.reach;
    this.look = options.look;
    this.affects = options.affects;
    this.onEnd = options.onEnd;
  }

  /** Lives through one tick, adding what it strikes; false once it is over. */
  abstract advance(tick: number, strikes: Strike[]): boolean;

  canStrike(unit: Unit): boolean {
    return (
      unit.alive && (this.affects === "anyone" || (unit.team === this.team) === (this.affects === "allies"))
    );
  }

  /** Steps that see `target`, and the area's place as `point`. */
  protected strike(steps: Steps, target: Unit | null, fractions: Fractions | null = null): Strike {
    const ctx = this.ctx.copy();
    ctx.battle.budget.charge(COST.strike);
    ctx.target = target;
    ctx.point = { x: this.x, y: this.y };
    ctx.fractions = fractions;
    return { source: this.source, steps, ctx, hit: null, blocked: false };
  }

  protected finish(strikes: Strike[], target: Unit | null): false {
    if (this.onEnd) strikes.push(this.strike(this.onEnd, target));
    return false;
  }
}
