import { cosine, HEADINGS, headingTo, shapeTouches, sine, snap } from "../../../../shared/motion/index.ts";
import type { Context, Fractions, Point } from "../context.ts";
import type { Formula } from "../formulas/fields.ts";
import type { Strike } from "../graphs/index.ts";
import { extentOf } from "../space/index.ts";
import type { Steps } from "../steps/step.ts";
import { distanceBetween } from "../units/relations.ts";
import type { Unit } from "../units/unit.ts";
import { Area, type AreaRules, type Placing } from "./area.ts";

export interface ZoneRules extends AreaRules {
  /** These two are followed as they change. */
  readonly radius: Formula;
  readonly inner?: Formula;
  readonly arc?: number;
  readonly width?: number;
  /** It is kept on its `at`, and pointed at its `towards`. */
  readonly drifts?: boolean;
  readonly at?: Formula<Point | null>;
  /** Followed too, if the zone follows a unit. */
  readonly towards?: Formula<Point | null>;
  readonly orbit?: { readonly distance: Formula; readonly angle: Formula; readonly every?: Formula };
  /** Units higher than this are not touched. */
  readonly height?: number;
  /** Walls and pillars shelter from it. */
  readonly sight: boolean;
  /** It ends early when its source dies or leaves; with `clip`, also when the move that made it is broken.
   * With `buff`, it ends with the buff that made it instead. */
  readonly bound: boolean | "clip" | "buff";
  readonly safe?: boolean;
  /** What it does to the projectiles of its enemies. */
  readonly stops?: "projectiles";
  readonly shotSpeed?: Formula;
  /** One pulse. */
  readonly do?: Steps;
  readonly onEnter?: Steps;
  readonly onExit?: Steps;
  readonly onStop?: Steps;
  readonly onShot?: Steps;
}

export interface ZoneOptions extends Placing {
  kind: "zone" | "telegraph";
  /** Ticks. */
  duration: number;
  /** Ticks between pulses. A telegraph has one, at its end. */
  every: number;
  /** Entries and projectiles met after which it ends. */
  charges: number;
  follows: Unit | null;
}

/** Up to this many occupants, it is quicker to compare lists than to make sets. */
const FEW = 16;
const NOBODY: readonly Unit[] = [];

/** A shape on the ground that acts on the units in it. */
export class Zone extends Area<ZoneRules> {
  readonly kind: "zone" | "telegraph";
  private readonly every: number;
  private charges: number;
  private inside = NOBODY;
  /** The move that it is bound to, until that has been played out. */
  private move: number | null;
  private readonly life: number;
  /** Null for a telegraph, whose one blow is no pulse. */
  private readonly fractions: Fractions | null;
  /** Turns that it has made round its anchor. */
  private turned = 0;

  constructor(source: Unit, ctx: Context, rules: ZoneRules, options: ZoneOptions) {
    super(source, ctx, rules, options);
    this.kind = options.kind;
    this.every = options.every;
    this.charges = options.charges;
    this.life = source.life;
    this.fractions = options.kind === "zone" ? new Map() : null;
    this.arc = rules.arc;
    this.width = rules.width;
    this.anchor = options.follows;
    this.endsAt = this.startedAt + options.duration;
    this.move = rules.bound === "clip" ? source.action.move : null;
  }

  override get safe(): boolean {
    return this.rules.safe ?? false;
  }

  get meetsShots(): boolean {
    return this.rules.stops !== undefined || this.rules.onShot !== undefined;
  }

  /** Takes its first size and place. False if its radius is no length. */
  begin(): boolean {
    const { radius, inner, orbit } = this.rules;
    this.reach = radius(this.ctx);
    this.inner = inner && (inner(this.ctx) || 0);
    if (orbit) this.turned = orbit.angle(this.ctx) / 360 || 0;
    if (orbit && this.anchor) this.follow(this.anchor.body);
    return this.reach >= 0;
  }

  advance(tick: number, strikes: Strike[]): boolean {
    const { bound, onEnter, onExit, do: onPulse } = this.rules;
    if (bound !== false && this.hasLostSource()) return false;
    if (this.charges <= 0) return this.finish(strikes, null);
    const moved = this.anchor ? this.follow(this.anchor.body) : this.rules.drifts === true && this.drift();
    const sided = this.team !== this.source.team && (bound !== false || this.anchor === this.source);
    if (sided) this.team = this.source.team;
    if (this.resize() || moved || sided) this.announce();
    if (onEnter || onExit || (this.charges !== Infinity && !this.meetsShots)) this.watchEdge(strikes);
    if (this.charges <= 0) return this.finish(strikes, this.inside.at(-1) ?? null);
    if (onPulse && (tick - this.startedAt) % this.every === 0) {
      const { fractions } = this;
      for (const unit of this.occupants(fractions === null))
        strikes.push(this.strike(onPulse, unit, fractions));
    }
    return tick < this.endsAt || this.finish(strikes, null);
  }

  override leave(strikes: Strike[]): void {
    const { onExit } = this.rules;
    if (onExit) for (const unit of this.inside) strikes.push(this.strike(onExit, unit));
    this.inside = NOBODY;
  }

  holds(x: number, y: number, radius: number): boolean {
    return this.charges > 0 && shapeTouches(this, this.reach, this.facing, x - this.x, y - this.y, radius);
  }

  /** An enemy's projectile has come in. */
  meet(shot: Area, strikes: Strike[]): void {
    const { onStop, onShot } = this.rules;
    this.charges--;
    if (onStop) strikes.push(this.strike(onStop, shot.source));
    if (!onShot) return;
    const strike = this.strike(onShot, shot.source);
    strike.ctx.area = shot;
    strikes.push(strike);
  }

  /** The share of their speed that projectiles keep in it. */
  shotSpeed(): number {
    return Math.max(0, this.rules.shotSpeed?.(this.ctx) ?? 1);
  }

  private watchEdge(strikes: Strike[]): void {
    const { onEnter, onExit } = this.rules;
    const before = this.inside;
    const now = this.occupants(true);
    if (now.length === before.length && now.length <= FEW && now.every((unit) => before.includes(unit)))
      return;
    const [was, is] = [new Set(before), new Set(now)];
    const come = now.filter((unit) => !was.has(unit));
    // The nearest gets the last charge.
    if (come.length > this.charges)
      come.sort((a, b) => distanceBetween(a.body, this) - distanceBetween(b.body, this)).length =
        this.charges;
    this.charges -= come.length;
    this.inside = [...before.filter((unit) => is.has(unit)), ...come];
    if (onExit) for (const unit of before) if (!is.has(unit)) strikes.push(this.strike(onExit, unit));
    if (onEnter) for (const unit of come) strikes.push(this.strike(onEnter, unit));
  }

  private hasLostSource(): boolean {
    if (this.rules.bound === "buff") return this.ctx.buff?.reason !== null;
    const { alive, life, action } = this.source;
    if (this.move === action.completed) this.move = null;
    return !alive || life !== this.life || (this.move !== null && this.move !== action.move);
  }

  /** A formula that rolls dice is worked out once. */
  private resize(): boolean {
    const { radius, inner } = this.rules;
    const { reach: reachBefore, inner: innerBefore } = this;
    if (radius.constant === undefined && !radius.rolls) this.reach = lengthOr(radius(this.ctx), reachBefore);
    if (inner && inner.constant === undefined && !inner.rolls)
      this.inner = lengthOr(inner(this.ctx), innerBefore!);
    return this.reach !== reachBefore || this.inner !== innerBefore;
  }

  private drift(): boolean {
    const { at } = this.rules;
    const { x, y } = (at && !at.rolls && at(this.ctx)) || this;
    return Number.isFinite(x + y) && this.follow({ x: snap(x), y: snap(y), facing: this.facing });
  }

  private follow(body: Placing): boolean {
    const { orbit, towards } = this.rules;
    const { x, y, facing } = this;
    let heading = body.facing;
    this.x = body.x;
    this.y = body.y;
    if (orbit) {
      const period = orbit.every?.(this.ctx);
      if (period && this.id !== 0) this.turned += 1 / period;
      const turns = this.turned + (orbit.every ? 0 : body.facing / HEADINGS);
      const distance = orbit.distance(this.ctx) || 0;
      this.x = snap(body.x + distance * cosine(turns));
      this.y = snap(body.y + distance * sine(turns));
      heading = Math.round(turns * HEADINGS) & (HEADINGS - 1);
    }
    if (towards) {
      const aim = towards.rolls ? null : towards(this.ctx);
      heading = aim && distanceBetween(aim, this) > 0 ? headingTo(this.x, this.y, aim.x, aim.y) : facing;
    }
    if (this.arc !== undefined || this.width !== undefined) this.facing = heading;
    return this.x !== x || this.y !== y || this.facing !== facing;
  }

  /** Invulnerable ticks evade a blow or an entry, but not the pulses of ground that burns. */
  private occupants(evadable: boolean): Unit[] {
    const { space } = this.ctx.battle;
    const { x, y, reach, facing } = this;
    const { height = Infinity, sight } = this.rules;
    const aimed = this.arc !== undefined || this.width !== undefined;
    return space.candidates(x, y, extentOf(this, reach)).filter((unit) => {
      const { body, action } = unit;
      if (body.z > height || !shapeTouches(this, reach, facing, body.x - x, body.y - y, action.radius))
        return false;
      if (evadable && unit.team !== this.team && action.invulnerable && !this.inside.includes(unit))
        return false;
      if (!this.canStrike(unit) || (aimed && space.shelters(unit, this.team, this))) return false;
      return !sight || space.clearLine(x, y, body.x, body.y);
    });
  }
}

function lengthOr(metres: number, before: number): number {
  return Number.isNaN(metres) ? before : Math.max(0, metres);
}
