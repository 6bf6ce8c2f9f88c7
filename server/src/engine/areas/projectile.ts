import { headingOf, lengthOf, sweep, untilCircle } from "../../../../shared/motion/index.ts";
import type { Context } from "../context.ts";
import { wholeTicks } from "../formulas/fields.ts";
import type { Strike } from "../graphs/strikes.ts";
import type { Steps } from "../steps/step.ts";
import { canAim } from "../units/relations.ts";
import type { Unit } from "../units/unit.ts";
import { Area, type AreaOptions } from "./area.ts";

export interface ProjectileOptions extends AreaOptions {
  /** A unit vector. */
  directionX: number;
  directionY: number;
  /** Metres a second. */
  speed: number;
  /** Metres. */
  range: number;
  /** It strikes this unit alone, and passes over other units and walls. */
  homingOn: Unit | null;
  /** It passes over units and walls, and strikes nothing. */
  lobbed: boolean;
  /** The units that it passes through before one stops it. */
  pierce: number;
  onHit: Steps | undefined;
}

/** Flies each tick's whole path, so that nothing is too thin or too fast for it to meet. */
export class Projectile extends Area {
  readonly kind = "projectile";
  private readonly options: ProjectileOptions;
  private readonly struck: Unit[] = [];
  /** Metres. */
  private left: number;
  /** Its quarry's life, and whether that was an ally, when it was fired. */
  private readonly life: number;
  private readonly friendly: boolean;

  constructor(source: Unit, ctx: Context, options: ProjectileOptions) {
    super(source, ctx, options);
    const { speed, range } = options;
    this.options = options;
    this.left = range;
    this.vx = options.directionX * speed;
    this.vy = options.directionY * speed;
    this.anchor = options.homingOn;
    this.life = options.homingOn?.life ?? 0;
    this.friendly = options.homingOn?.team === this.team;
    const ticks = Math.ceil((range / speed) * ctx.battle.pack.settings.tickRate - 1e-9);
    this.endsAt = this.startedAt + Math.max(1, wholeTicks(ticks));
  }

  advance(tick: number, strikes: Strike[]): boolean {
    const { speed, homingOn, lobbed } = this.options;
    const step = Math.min(this.left, speed / this.ctx.battle.pack.settings.tickRate);
    this.left -= step;
    if (this.anchor !== null && this.home(this.anchor, step)) {
      const caught = this.anchor.action.invulnerable ? null : this.anchor;
      if (caught) this.hit(caught, strikes);
      return this.finish(strikes, caught);
    }
    const dx = (this.vx / speed) * step;
    const dy = (this.vy / speed) * step;
    if (homingOn !== null || lobbed) {
      this.x += dx;
      this.y += dy;
    } else if (!this.fly(dx, dy, step, strikes)) return false;
    return tick < this.endsAt || this.finish(strikes, null);
  }

  /** Turns towards its quarry; true if this step reaches it. One that is lost leaves it flying straight. */
  private home(quarry: Unit, step: number): boolean {
    const { areas } = this.ctx.battle;
    const turned = (quarry.team === this.team) !== this.friendly;
    if (turned || quarry.life !== this.life || !canAim(this.source, quarry, "anyone")) {
      this.anchor = null;
      areas.announce(this, "changed");
      return false;
    }
    const dx = quarry.body.x - this.x;
    const dy = quarry.body.y - this.y;
    const distance = lengthOf(dx, dy);
    if (distance <= step + this.reach + quarry.action.radius + 1e-9) {
      this.x = quarry.body.x;
      this.y = quarry.body.y;
      return true;
    }
    const vx = (dx / distance) * this.options.speed;
    const vy = (dy / distance) * this.options.speed;
    if (lengthOf(vx - this.vx, vy - this.vy) > 1e-6) {
      this.vx = vx;
      this.vy = vy;
      this.facing = headingOf(dx, dy);
      areas.announce(this, "changed");
    }
    return false;
  }

  /** Strikes what lies along a step, nearest first; false if a unit or a wall stops it. */
  private fly(dx: number, dy: number, step: number, strikes: Strike[]): boolean {
    const { space, pack } = this.ctx.battle;
    const { x, y } = this;
    const free = sweep(space.arena, x, y, dx, dy, 0);
    const met: [number, Unit][] = [];
    for (const unit of space.candidates(x, y, step + this.reach, 1)) {
      if (unit === this.source || !this.canStrike(unit) || unit.action.invulnerable) continue;
      // Measured against the unit's own step, or the two could cross within a tick.
      const { body } = unit;
      const ownX = body.vx / pack.settings.tickRate;
      const ownY = body.vy / pack.settings.tickRate;
      const touch = this.reach + unit.action.radius + 1e-9;
      const share = untilCircle(x - body.x + ownX, y - body.y + ownY, dx - ownX, dy - ownY, touch);
      if (share > free || this.struck.includes(unit)) continue;
      // Its width may reach through a wall at first touch, and yet be past that wall when it is nearest.
      const nearest = ((body.x - x) * dx + (body.y - y) * dy) / (step * step);
      const open = [share, Math.max(share, Math.min(free, nearest || 0))].find((at) =>
        space.clearLine(x + dx * at, y + dy * at, body.x, body.y),
      );
      if (open !== undefined) met.push([open, unit]);
    }
    for (const [share, unit] of met.sort((a, b) => a[0] - b[0])) {
      this.x = x + dx * share;
      this.y = y + dy * share;
      this.hit(unit, strikes);
      if (this.struck.length > this.options.pierce) return this.finish(strikes, unit);
    }
    this.x = x + dx * free;
    this.y = y + dy * free;
    return free === 1 || this.finish(strikes, null);
  }

  private hit(unit: Unit, strikes: Strike[]): void {
    this.struck.push(unit);
    if (this.options.onHit) strikes.push(this.strike(this.options.onHit, unit));
  }
}
