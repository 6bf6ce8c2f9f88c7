import { shapeTouches } from "../../../../shared/motion/index.ts";
import { COST } from "../budget.ts";
import type { Context, Fractions } from "../context.ts";
import type { SkillConfig } from "../skills/config.ts";
import { keepsAim } from "../skills/gate.ts";
import { extentOf, face } from "../space/index.ts";
import type { Steps } from "../steps/step.ts";
import { holdsLock, type Lock } from "../units/lock.ts";
import { canAim, canSee, distanceBetween, isTangible, sharePhase } from "../units/relations.ts";
import type { Unit } from "../units/unit.ts";
import type { Clip, ClipHit } from "./config.ts";
import type { Strike } from "./strikes.ts";

/** Metres within which `face: enemy` finds one. */
const AIM_ASSIST = 8;

/** The skill or tree leaf that began a move. */
export interface Cast {
  readonly ctx: Context;
  /** The skill whose aim the move must keep; null for a tree's own move, or one that was redirected. */
  readonly skill: SkillConfig | null;
  readonly lock: Lock;
}

/** What a unit's clips do to the battle: their hits and their steps. */
export class Offence {
  private readonly unit: Unit;
  private readonly ctx: Context;
  private cast: Cast | null = null;
  private fractions: Fractions | null = null;
  private readonly struck: Unit[] = [];
  /** The clip's hit has had at least one tick in which to find an enemy. */
  private swung = false;
  /** Held back until every graph has moved, so that no unit's steps come before another's turn. */
  private readonly waiting: Strike[] = [];
  private lateSwing: { hit: ClipHit; ctx: Context } | null = null;

  constructor(unit: Unit, ctx: Context) {
    this.unit = unit;
    this.ctx = ctx;
  }

  aim(cast: Cast | null): void {
    this.cast = cast;
    this.fractions = null;
    this.ctx.level = cast === null ? 1 : cast.ctx.level;
    this.ctx.target = cast === null ? null : cast.ctx.target;
    this.ctx.point = cast === null ? null : cast.ctx.point;
    if (cast !== null) this.turnToAim();
  }

  begin(clip: Clip): void {
    while (this.struck.length > 0) this.struck.pop();
    this.swung = false;
    if (clip.face === "enemy" && !this.turnToAim()) this.turnToEnemy();
    if (clip.onEnter !== null) this.owe(this.cue(clip, clip.onEnter));
  }

  /** A clip has been played to its end. False if what its last steps were for can no longer be aimed at. */
  finish(clip: Clip, length: number): boolean {
    // A clip of one tick that was entered after that tick's hits still gets its swing.
    if (clip.hit !== null && !this.swung) {
      this.lateSwing = { hit: clip.hit, ctx: this.contextOf(clip) };
      this.unit.action.owes = true;
    }
    const pulse = clip.pulse !== null && length % clip.pulse.every === 0 ? clip.pulse.do : null;
    if ((pulse !== null || clip.finish !== null) && !this.keepsAim()) return false;
    if (pulse !== null) this.owe(this.cue(clip, pulse, true));
    if (clip.finish !== null) this.owe(this.cue(clip, clip.finish));
    return true;
  }

  /** Hands over the steps that entering and finishing clips have called for. */
  release(strikes: Strike[]): void {
    if (this.waiting.length > 0) strikes.push(...this.waiting.splice(0));
  }

  /** Adds all that the unit's clips do in this tick. */
  collect(tick: number, strikes: Strike[]): void {
    this.unit.action.owes = false;
    this.release(strikes);
    if (this.lateSwing !== null) {
      this.swing(this.lateSwing.hit, this.lateSwing.ctx, [], strikes);
      this.lateSwing = null;
    }
    const { unit } = this;
    const { clip } = unit.action;
    if (clip === null || (clip.hit === null && clip.pulse === null) || tick <= unit.action.frozenUntil)
      return;
    if (!unit.alive || (clip.needs !== null && !unit.can(clip.needs))) return;
    const played = unit.action.played(tick);
    if (clip.pulse !== null && played > 0 && played % clip.pulse.every === 0) {
      if (!this.keepsAim()) return unit.action.abandon(tick);
      strikes.push(this.cue(clip, clip.pulse.do, true));
    }
    if (clip.hit === null) return;
    this.swung = true;
    this.swing(clip.hit, this.contextOf(clip), this.struck, strikes);
  }

  /** Faces what the move was aimed at; false if that is nothing, or hidden. */
  turnToAim(): boolean {
    const { target, point } = this.ctx;
    const visible = target !== null && target !== this.unit && !target.gone && canSee(this.unit, target);
    const aim = visible ? this.unit.battle.space.seenBy(this.unit, target) : point;
    if (aim !== null) face(this.unit, aim.x, aim.y);
    return aim !== null;
  }

  private owe(strike: Strike): void {
    this.waiting.push(strike);
    this.unit.action.owes = true;
  }

  private turnToEnemy(): void {
    const { unit } = this;
    const { space } = unit.battle;
    let least = AIM_ASSIST;
    const isEnemy = (other: Unit): boolean => canAim(unit, other, "enemies");
    for (const other of space.candidates(unit.body.x, unit.body.y, AIM_ASSIST, unit.action.lag, isEnemy)) {
      const seen = space.seenBy(unit, other);
      const gap = distanceBetween(unit.body, seen) - other.action.radius;
      if (gap >= least) continue;
      least = gap;
      face(unit, seen.x, seen.y);
    }
  }

  private swing(hit: ClipHit, shared: Context, struck: Unit[], strikes: Strike[]): void {
    const { unit } = this;
    const { space, budget } = unit.battle;
    if (budget.spent) return;
    budget.place = hit.place;
    const { x, y, z, facing } = unit.body;
    const reach = hit.reachOf(shared);
    for (const target of space.candidates(x, y, extentOf(hit, reach), unit.action.lag)) {
      if (target.team === unit.team || !isTangible(target) || struck.includes(target)) continue;
      if (!sharePhase(unit, target) || target.action.invulnerable || Math.abs(target.body.z - z) > hit.height)
        continue;
      const seen = space.seenBy(unit, target);
      if (!shapeTouches(hit, reach, facing, seen.x - x, seen.y - y, target.action.radius)) continue;
      if (!space.openLine(x, y, seen.x, seen.y) || space.shelters(target, unit.team, unit.body)) continue;
      struck.push(target);
      budget.charge(COST.strike);
      const ctx = shared.copy();
      ctx.target = target;
      ctx.tags = shared.tags.length === 0 ? hit.tags : [...shared.tags, ...hit.tags];
      const blocked = target.action.defence.guardsAgainst(unit);
      strikes.push({ source: unit, steps: blocked ? hit.onBlock : hit.steps, ctx, hit, blocked });
    }
  }

  private keepsAim(): boolean {
    const { cast } = this;
    if (!cast?.skill) return true;
    return (cast.skill.aim !== "unit" || this.holdsTarget()) && keepsAim(this.unit, cast.skill, cast.ctx);
  }

  private holdsTarget(): boolean {
    const { cast, unit } = this;
    return !cast?.ctx.target || holdsLock(cast.lock, unit.team, cast.ctx.target);
  }

  /** Steps that do not end the move by losing its target just go without one. */
  private cue(clip: Clip, steps: Steps, periodic = false): Strike {
    const ctx = this.contextOf(clip);
    const { target } = ctx;
    const kept =
      this.cast?.skill?.aim === "unit"
        ? this.keepsAim()
        : !target || (this.holdsTarget() && canAim(this.unit, target, "anyone"));
    if (!kept) ctx.target = null;
    if (periodic) ctx.fractions = this.fractions ??= new Map();
    return { source: this.unit, steps, ctx, hit: null, blocked: false };
  }

  private contextOf(clip: Clip): Context {
    const ctx = this.ctx.copy();
    const cast = this.cast?.ctx;
    ctx.origin = cast?.origin?.skill ? cast.origin : clip.origin;
    if (cast) ctx.tags = cast.tags;
    return ctx;
  }
}
