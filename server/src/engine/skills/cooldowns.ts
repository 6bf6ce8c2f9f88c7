import { roundDown } from "../../../../shared/formula/index.ts";
import { Context } from "../context.ts";
import { wholeTicks, type Formula } from "../formulas/fields.ts";
import { Change } from "../observer.ts";
import { STAT } from "../stats/built-in.ts";
import type { Unit } from "../units/unit.ts";
import { skillLevel } from "./bar.ts";
import type { SkillConfig } from "./config.ts";

interface Recharge {
  missing: number;
  /** The tick in which the next charge is back. */
  nextAt: number;
  interval: number;
}

export interface CooldownView {
  /** Charges in hand. */
  readonly charges: number;
  /** The tick from which it can be cast; not in the future if it can be now. */
  readonly readyAt: number;
  /** The tick in which the next charge is back, or 0 with all in hand. */
  readonly rechargeAt: number;
  /** The ticks that one charge takes. */
  readonly interval: number;
}

/** One unit's cooldowns. They are worked out from the tick when asked, so waiting costs nothing. */
export class Cooldowns {
  private readonly skills = new Map<SkillConfig, Recharge>();
  private readonly groups = new Map<string, number>();
  private readonly unit: Unit;
  /** A `charges` formula is being worked out, and may ask after charges in its turn. */
  private counting = false;

  constructor(unit: Unit) {
    this.unit = unit;
  }

  ready(skill: SkillConfig): boolean {
    const missing = this.current(skill)?.missing ?? 0;
    return (
      (missing === 0 || missing < this.capacity(skill)) && this.groupReadyAt(skill) <= this.unit.battle.tick
    );
  }

  of(skill: SkillConfig): CooldownView {
    const { missing = 0, nextAt = 0, interval = 0 } = this.current(skill) ?? {};
    const charges = Math.max(0, this.capacity(skill) - missing);
    const readyAt = Math.max(charges === 0 ? nextAt : 0, this.groupReadyAt(skill));
    return { charges, readyAt, rechargeAt: missing > 0 ? nextAt : 0, interval };
  }

  /** Spends a charge and starts the group's cooldown. */
  spend(skill: SkillConfig, ctx: Context): void {
    if (skill.group !== null)
      this.groups.set(skill.group, ctx.battle.tick + this.reduced(skill.groupCooldown, ctx));
    if (this.takeCharges(skill, 1, ctx) || skill.group !== null) this.unit.changed(Change.cooldowns);
  }

  /** Adds ticks to a running cooldown and gives charges; both may be negative. */
  adjust(skill: SkillConfig, { ticks = 0, charges = 0 }: { ticks?: number; charges?: number }): void {
    const recharge = this.current(skill);
    const { tick } = this.unit.battle;
    // A group that is held for exactly this skill's cooldown is that cooldown.
    if (
      ticks &&
      recharge?.missing &&
      skill.group !== null &&
      this.groups.get(skill.group) === recharge.nextAt
    ) {
      this.groups.set(skill.group, Math.max(tick, recharge.nextAt + ticks));
    }
    if (ticks && recharge?.missing) recharge.nextAt += ticks;
    if (charges > 0 && recharge) recharge.missing = Math.max(0, recharge.missing - roundDown(charges));
    if (roundDown(-charges) > 0) this.takeCharges(skill, roundDown(-charges), this.context(skill));
    this.unit.changed(Change.cooldowns);
  }

  /** Keeps every running cooldown where it is for this tick. */
  hold(): void {
    const { tick } = this.unit.battle;
    this.catchUp();
    for (const recharge of this.skills.values()) if (recharge.missing > 0) recharge.nextAt++;
    for (const [group, readyAt] of this.groups) if (readyAt > tick) this.groups.set(group, readyAt + 1);
    this.unit.changed(Change.cooldowns);
  }

  clear(): void {
    this.skills.clear();
    this.groups.clear();
    this.unit.changed(Change.cooldowns);
  }

  /** Counts in the charges that have come back, which is otherwise done only when someone asks. */
  catchUp(): void {
    for (const skill of this.skills.keys()) this.current(skill);
  }

  private current(skill: SkillConfig): Recharge | undefined {
    const recharge = this.skills.get(skill);
    const { tick } = this.unit.battle;
    if (!recharge || recharge.missing === 0 || recharge.nextAt > tick) return recharge;
    const back = Math.min(recharge.missing, Math.floor((tick - recharge.nextAt) / recharge.interval) + 1);
    recharge.missing -= back;
    recharge.nextAt += back * recharge.interval;
    return recharge;
  }

  private takeCharges(skill: SkillConfig, count: number, ctx: Context): boolean {
    const interval = this.reduced(skill.cooldown, ctx);
    if (interval === 0) return false;
    const running = this.current(skill);
    const nextAt = running?.missing ? running.nextAt : ctx.battle.tick + interval;
    const missing = Math.min(this.capacity(skill), (running?.missing ?? 0) + count);
    this.skills.set(skill, { missing, nextAt, interval });
    return true;
  }

  private groupReadyAt({ group }: SkillConfig): number {
    return group === null ? 0 : (this.groups.get(group) ?? 0);
  }

  private capacity(skill: SkillConfig): number {
    const { charges } = skill;
    if (charges.constant !== undefined) return roundDown(charges.constant);
    if (this.counting) return 1;
    this.counting = true;
    const capacity = roundDown(charges(this.context(skill)));
    this.counting = false;
    return capacity >= 1 ? capacity : 1;
  }

  private reduced(cooldown: Formula, ctx: Context): number {
    return wholeTicks(cooldown(ctx) * Math.max(0, 1 - this.unit.stat(STAT.cooldownReduction))) || 0;
  }

  /** Outside a cast, the unit stands in for the target that a `cooldown` may read. */
  private context(skill: SkillConfig): Context {
    const ctx = new Context(this.unit.battle);
    ctx.owner = ctx.source = ctx.target = this.unit;
    ctx.level = skillLevel(this.unit, skill);
    return ctx;
  }
}
