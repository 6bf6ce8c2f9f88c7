import { type Shape, shapeTouches } from "../../../../shared/motion/index.ts";
import type { Context, Fractions } from "../context.ts";
import type { Strike } from "../graphs/strikes.ts";
import { extentOf } from "../space/index.ts";
import type { Steps } from "../steps/step.ts";
import type { Unit } from "../units/unit.ts";
import { Area, type AreaOptions } from "./area.ts";

export interface ZoneOptions extends AreaOptions, Shape {
  kind: "zone" | "telegraph";
  /** Ticks. */
  duration: number;
  /** Ticks between pulses. A telegraph has one, at its end. */
  every: number;
  /** Units higher than this are not touched. */
  height: number;
  /** Walls and pillars shelter from it. */
  sight: boolean;
  /** It ends early when its source dies or leaves; with `clip`, also when the move that made it is broken. */
  bound: boolean | "clip";
  follows: Unit | null;
  onPulse: Steps | undefined;
  onEnter: Steps | undefined;
}

/** A shape on the ground that acts on the units in it. */
export class Zone extends Area {
  readonly kind: "zone" | "telegraph";
  private readonly options: ZoneOptions;
  private inside: ReadonlySet<Unit> | null = null;
  /** The move that it is bound to, until that has been played out. */
  private move: number | null;
  private readonly life: number;
  /** Null for a telegraph, whose one blow is no pulse. */
  private readonly fractions: Fractions | null;

  constructor(source: Unit, ctx: Context, options: ZoneOptions) {
    super(source, ctx, options);
    this.options = options;
    this.kind = options.kind;
    this.life = source.life;
    this.fractions = options.kind === "zone" ? new Map() : null;
    this.arc = options.arc;
    this.width = options.width;
    this.anchor = options.follows;
    this.endsAt = this.startedAt + options.duration;
    this.move = options.bound === "clip" ? source.action.move : null;
  }

  advance(tick: number, strikes: Strike[]): boolean {
    const { bound, every, onPulse, onEnter } = this.options;
    if (bound !== false && this.hasLostSource()) return false;
    if (this.anchor !== null) this.follow(this.anchor);
    if (this.team !== this.source.team && (bound !== false || this.anchor === this.source)) {
      this.team = this.source.team;
      this.ctx.battle.areas.announce(this, "changed");
    }
    if (onEnter) {
      const now = this.occupants(true);
      for (const unit of now) if (!this.inside?.has(unit)) strikes.push(this.strike(onEnter, unit));
      this.inside = now.length === 0 ? null : new Set(now);
    }
    if (onPulse && (tick - this.startedAt) % every === 0) {
      const { fractions } = this;
      for (const unit of this.occupants(fractions === null))
        strikes.push(this.strike(onPulse, unit, fractions));
    }
    return tick < this.endsAt || this.finish(strikes, null);
  }

  private hasLostSource(): boolean {
    const { alive, life, action } = this.source;
    if (this.move === action.completed) this.move = null;
    return !alive || life !== this.life || (this.move !== null && this.move !== action.move);
  }

  private follow({ body }: Unit): void {
    const facing = this.arc === undefined && this.width === undefined ? this.facing : body.facing;
    if (body.x === this.x && body.y === this.y && facing === this.facing) return;
    this.x = body.x;
    this.y = body.y;
    this.facing = facing;
    this.ctx.battle.areas.announce(this, "changed");
  }

  /** Invulnerable ticks evade a blow, but not the pulses of ground that burns. */
  private occupants(evadable: boolean): Unit[] {
    const { space } = this.ctx.battle;
    const { x, y, reach, facing, options } = this;
    return space.candidates(x, y, extentOf(this, reach)).filter((unit) => {
      const { body, action } = unit;
      if (!this.canStrike(unit) || body.z > options.height) return false;
      if (evadable && unit.team !== this.team && action.invulnerable) return false;
      if (!shapeTouches(this, reach, facing, body.x - x, body.y - y, action.radius)) return false;
      return !options.sight || space.clearLine(x, y, body.x, body.y);
    });
  }
}
