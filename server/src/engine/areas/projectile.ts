import { headingOf, lengthOf, sweep, untilCircle } from "../../../../shared/motion/index.ts";
import type { Context, Point } from "../context.ts";
import { wholeTicks } from "../formulas/fields.ts";
import type { Strike } from "../graphs/index.ts";
import type { Steps } from "../steps/step.ts";
import { holdsLock, lockOn } from "../units/lock.ts";
import { canAim } from "../units/relations.ts";
import type { Unit } from "../units/unit.ts";
import { Area, type AreaRules } from "./area.ts";
import { firstScreen, paceAt } from "./screens.ts";

export interface ProjectileRules extends AreaRules {
  /** It strikes its quarry alone, and passes over other units and walls. */
  readonly homing: boolean;
  /** It passes over units and walls, and strikes nothing. */
  readonly lob: boolean;
  /** Runs for each unit struck. */
  readonly do?: Steps;
}

export interface ProjectileOptions extends Point {
  /** A unit vector. */
  direction: Point;
  /** Metres a second. */
  speed: number;
  /** Metres. */
  range: number;
  radius: number;
  /** The units that it passes through before one stops it. */
  pierce: number;
  /** The unit that it steers for. Unless it is `homing`, it strikes what lies on the way and ends there. */
  quarry: Unit | null;
  /** A unit that it passes by. */
  spares: Unit | null;
}

/** Flies each tick's whole path, so that nothing is too thin or too fast for it to meet. */
export class Projectile extends Area<ProjectileRules> {
  readonly kind = "projectile";
  /** The ids of the zones that it has come into and gone on from. */
  readonly met: number[] = [];
  private readonly speed: number;
  private readonly range: number;
  private readonly pierce: number;
  private readonly spares: Unit | null;
  private struck: Unit[] = [];
  /** Metres. */
  private left = 0;
  private lock = lockOn(0, null);
  /** The share of its speed that it has just now. */
  private pace = 1;
  private direction: Point;

  constructor(source: Unit, ctx: Context, rules: ProjectileRules, options: ProjectileOptions) {
    super(source, ctx, rules, { x: options.x, y: options.y, facing: 0 });
    this.speed = options.speed;
    this.range = options.range;
    this.reach = options.radius;
    this.pierce = options.pierce;
    this.spares = options.spares;
    this.direction = options.direction;
    this.launch(options.direction, options.quarry);
  }

  /** Sends it on from where it is, with all its range. A new `owner` takes it over with all that it carries. */
  turn(direction: Point, quarry: Unit | null, owner: Unit | null): void {
    if (owner) {
      this.source = this.ctx.source = this.ctx.actor = this.ctx.owner = owner;
      this.ctx.caster = null;
      this.team = owner.team;
    }
    this.struck = [];
    this.launch(direction, quarry);
    this.announce();
  }

  advance(tick: number, strikes: Strike[]): boolean {
    const { battle } = this.ctx;
    const { homing, lob } = this.rules;
    const { tickRate } = battle.pack.settings;
    const pace = paceAt(this);
    if (pace !== this.pace) this.steer(this.direction, pace);
    const step = Math.min(this.left, (this.speed * pace) / tickRate);
    this.left -= step;
    if (pace < 1) this.endsAt = tick + this.ticksLeft();
    const quarry = this.anchor && this.home(this.anchor, step) ? this.anchor : null;
    const dx = quarry ? quarry.body.x - this.x : this.direction.x * step;
    const dy = quarry ? quarry.body.y - this.y : this.direction.y * step;
    const screen = firstScreen(this, dx, dy);
    const share = screen?.share ?? 1;
    if (homing || lob) {
      this.x += dx * share;
      this.y += dy * share;
    } else if (!this.fly(dx, dy, share, strikes)) return false;
    if (screen?.zone) {
      screen.zone.meet(this, strikes);
      if (screen.zone.rules.stops) return false;
      // It waits at the edge for the zone's steps, and loses no range by that.
      this.met.push(screen.zone.id);
      this.left += step * (1 - share);
      this.endsAt = tick + Math.max(1, this.ticksLeft());
      return true;
    }
    if (screen?.unit) {
      if (this.canStrike(screen.unit)) this.hit(screen.unit, strikes);
      return this.finish(strikes, screen.unit);
    }
    if (!quarry) return tick < this.endsAt || this.finish(strikes, null);
    this.x = quarry.body.x;
    this.y = quarry.body.y;
    const caught = homing && quarry.action.invulnerable ? null : quarry;
    if (homing && caught) this.hit(caught, strikes);
    return this.finish(strikes, caught);
  }

  private launch(direction: Point, quarry: Unit | null): void {
    this.anchor = quarry;
    this.lock = lockOn(this.source.team, quarry);
    this.left = this.range;
    this.endsAt = this.ctx.battle.tick + Math.max(1, this.ticksLeft());
    this.steer(direction, 1);
  }

  private ticksLeft(): number {
    return wholeTicks(
      Math.max(0, Math.ceil((this.left / this.speed) * this.ctx.battle.pack.settings.tickRate - 1e-9)),
    );
  }

  private steer(direction: Point, pace: number): void {
    this.direction = direction;
    this.pace = pace;
    this.vx = direction.x * this.speed * pace;
    this.vy = direction.y * this.speed * pace;
    this.facing = headingOf(direction.x, direction.y);
    if (this.id !== 0) this.announce();
  }

  /** Turns towards its quarry; true if this step reaches it. One that is lost leaves it flying straight. */
  private home(quarry: Unit, step: number): boolean {
    if (
      !holdsLock(this.lock, this.source.team, quarry) ||
      !canAim(this.source, quarry, this.lock.alive ? "anyone" : "dead")
    ) {
      this.anchor = null;
      this.announce();
      return false;
    }
    const dx = quarry.body.x - this.x;
    const dy = quarry.body.y - this.y;
    const distance = lengthOf(dx, dy);
    if (step > 0 && distance <= step + this.reach + quarry.action.radius + 1e-9) return true;
    const direction = { x: dx / distance, y: dy / distance };
    if (lengthOf(direction.x - this.direction.x, direction.y - this.direction.y) * this.speed > 1e-6)
      this.steer(direction, this.pace);
    return false;
  }

  /** Strikes what lies along up to `most` of a step, nearest first; false if a unit or a wall stops it. */
  private fly(dx: number, dy: number, most: number, strikes: Strike[]): boolean {
    const { space, pack } = this.ctx.battle;
    const { x, y } = this;
    const step = lengthOf(dx, dy);
    const open = sweep(space.arena, x, y, dx, dy, 0);
    const free = Math.min(open, most);
    const met: [number, Unit][] = [];
    for (const unit of space.candidates(x, y, step + this.reach, 1)) {
      if (unit === this.source || unit === this.spares || unit === this.anchor || unit.action.invulnerable)
        continue;
      // Measured against the unit's own step, or the two could cross within a tick.
      const { body } = unit;
      const ownX = body.vx / pack.settings.tickRate;
      const ownY = body.vy / pack.settings.tickRate;
      const touch = this.reach + unit.action.radius + 1e-9;
      const share = untilCircle(x - body.x + ownX, y - body.y + ownY, dx - ownX, dy - ownY, touch);
      if (share > free || this.struck.includes(unit) || !this.canStrike(unit)) continue;
      // Its width may reach through a wall at first touch, and yet be past that wall when it is nearest.
      const nearest = ((body.x - x) * dx + (body.y - y) * dy) / (step * step);
      const reaches = [share, Math.max(share, Math.min(free, nearest || 0))].find((at) => {
        const from = { x: x + dx * at, y: y + dy * at };
        return space.openLine(from.x, from.y, body.x, body.y) && !space.shelters(unit, this.team, from);
      });
      if (reaches !== undefined) met.push([reaches, unit]);
    }
    for (const [share, unit] of met.sort((a, b) => a[0] - b[0])) {
      this.x = x + dx * share;
      this.y = y + dy * share;
      this.hit(unit, strikes);
      if (this.struck.length > this.pierce) return this.finish(strikes, unit);
    }
    this.x = x + dx * free;
    this.y = y + dy * free;
    return open >= most || this.finish(strikes, null);
  }

  private hit(unit: Unit, strikes: Strike[]): void {
    if (this.struck.includes(unit)) return;
    this.struck.push(unit);
    if (this.rules.do) strikes.push(this.strike(this.rules.do, unit));
  }
}
