import type { Shape } from "../../../../shared/motion/index.ts";
import { COST } from "../budget.ts";
import type { Context, Fractions, Origin } from "../context.ts";
import type { Formula } from "../formulas/fields.ts";
import type { Strike } from "../graphs/index.ts";
import type { Steps } from "../steps/step.ts";
import { isTangible, type Relation, sharePhase } from "../units/relations.ts";
import type { Unit } from "../units/unit.ts";

export type AreaKind = "projectile" | "zone" | "telegraph";

/** What a pack says of an area. Every area that one step makes shares it. */
export interface AreaRules {
  /** A word of the author's that tells a client what to draw. */
  readonly look: string;
  readonly tags: readonly string[];
  readonly vars: Readonly<Record<string, Formula>>;
  readonly affects: Relation;
  /** A filter of the units that it strikes, each as `target`. */
  readonly where?: Formula<boolean>;
  /** Runs once where it ends, unless it is cut short. */
  readonly onEnd?: Steps;
}

export interface Placing {
  x: number;
  y: number;
  facing: number;
}

/** Something on the ground or in flight that strikes units, and that clients draw. */
export abstract class Area<Rules extends AreaRules = AreaRules> implements Shape {
  abstract readonly kind: AreaKind;
  /** Given when it is added to a battle. */
  id = 0;
  readonly rules: Rules;
  source: Unit;
  /** Its source's team when it was made; one that is bound to its source or follows it changes sides with it. */
  team: number;
  readonly origin: Origin | null;
  /** The place in the pack of the step that made it. */
  readonly place: string;
  readonly startedAt: number;
  endsAt = 0;
  /** It is no longer among the battle's areas. */
  over = false;
  x: number;
  y: number;
  facing: number;
  /** A circle's radius, or the length of a cone or a line. */
  reach = 0;
  arc: number | undefined = undefined;
  width: number | undefined = undefined;
  inner: number | undefined = undefined;
  /** Metres a second. */
  vx = 0;
  vy = 0;
  /** The unit whose place it gives away by following it. */
  anchor: Unit | null = null;
  vars: Map<string, number> | null = null;
  /** What its formulas and steps see. */
  protected readonly ctx: Context;

  constructor(source: Unit, ctx: Context, rules: Rules, { x, y, facing }: Placing) {
    this.ctx = ctx.copy();
    this.ctx.actor = source;
    this.ctx.source = ctx.caster ?? source;
    this.ctx.fractions = null;
    this.ctx.area = this;
    this.rules = rules;
    this.source = source;
    this.team = source.team;
    this.origin = ctx.origin;
    this.place = ctx.battle.budget.place ?? "areas";
    this.startedAt = ctx.battle.tick;
    this.x = x;
    this.y = y;
    this.facing = facing;
    // These see the `area` that is making this one, if any, so that a shot can count its forks.
    for (const name in rules.vars) this.changeVar(name, () => rules.vars[name]!(ctx));
  }

  get look(): string {
    return this.rules.look;
  }

  /** It is no danger, so a tree does not evade it. */
  get safe(): boolean {
    return false;
  }

  /** Lives through one tick, adding what it strikes; false once it is over. */
  abstract advance(tick: number, strikes: Strike[]): boolean;

  /** Adds what must run however it ends. */
  leave(_strikes: Strike[]): void {}

  changeVar(name: string, change: (value: number) => number): void {
    const value = change(this.vars?.get(name) ?? 0);
    if (Number.isFinite(value)) (this.vars ??= new Map()).set(name, value);
  }

  canStrike(unit: Unit): boolean {
    const { affects, where } = this.rules;
    if (!isTangible(unit) || (affects !== "anyone" && (unit.team === this.team) !== (affects === "allies")))
      return false;
    return sharePhase(this.source, unit) && (!where || where(this.ctx.about(unit)));
  }

  /** Adds its `onEnd`. */
  finish(strikes: Strike[], target: Unit | null): false {
    if (this.rules.onEnd) strikes.push(this.strike(this.rules.onEnd, target));
    return false;
  }

  /** Steps that see `target`, and the area's place as `point`. */
  protected strike(steps: Steps, target: Unit | null, fractions: Fractions | null = null): Strike {
    const ctx = this.ctx.about(target);
    ctx.battle.budget.charge(COST.strike);
    ctx.point = { x: this.x, y: this.y };
    ctx.fractions = fractions;
    return { source: this.source, steps, ctx, hit: null, blocked: false };
  }

  protected announce(): void {
    this.ctx.battle.areas.announce(this, "changed");
  }
}
