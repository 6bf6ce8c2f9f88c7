import { type Shape, shapeTouches } from "../../../../shared/motion/index.ts";
import type { Context } from "../context.ts";
import type { Handler, Hit } from "../damage/hit.ts";
import type { Steps } from "../steps/step.ts";
import type { Unit } from "../units/unit.ts";
import type { Clip, ClipHit } from "./config.ts";

/** What a unit's clip does about blows, and what blows do to its graph. */
export class Defence {
  /** These three are what conditions read. They hold only during the second check. */
  wasHit = false;
  wasBlocked = false;
  hitDamage = 0;
  /** Damage counted against its poise. */
  strain = 0;
  /** The last tick in which it dealt or took damage. */
  lastCombat = -Infinity;
  private readonly unit: Unit;
  private unguarded = false;
  private guarded = false;
  private damage = 0;
  private hitstun: number | null = null;
  private blockstun: number | null = null;
  private strainedAt = 0;
  /** Running counts, by which a clip's hit learns what became of its damage. */
  private wounds = 0;
  private evasions = 0;
  /** Whether the clip's hit being resolved met its guard; null outside one. */
  private blocking: boolean | null = null;
  private readonly evasion: Handler;
  private readonly guard: Handler;

  constructor(unit: Unit) {
    this.unit = unit;
    const { order } = unit.battle.pack.settings;
    this.evasion = { order: order.get("immunity") ?? 0, age: 0, handle: (hit) => this.evade(hit) };
    this.guard = { order: order.get("block") ?? 0, age: 0, scales: true, handle: (hit) => this.soften(hit) };
  }

  reset(): void {
    this.forget();
    this.strain = 0;
  }

  /** Joins the damage pipeline only for clips that have a part in it. */
  adopt(clip: Clip | null): void {
    this.enlist(this.evasion, clip !== null && clip.invulnerable !== null);
    this.enlist(this.guard, clip !== null && clip.guard !== null);
  }

  guardsAgainst(attacker: Unit | null): boolean {
    const { action, body } = this.unit;
    const guard: Shape | null | undefined = action.clip?.guard;
    if (!guard || attacker === null || attacker === this.unit) return false;
    return shapeTouches(guard, Infinity, body.facing, attacker.body.x - body.x, attacker.body.y - body.y, 0);
  }

  /** Runs a clip's hit on the unit; false if all its damage was dodged or met immunity. */
  receive(steps: Steps, ctx: Context, hit: ClipHit, blocked: boolean): boolean {
    const { wounds, evasions } = this;
    this.blocking = blocked;
    steps(ctx);
    this.blocking = null;
    if (this.evasions > evasions && this.wounds === wounds) return false;
    if (!this.unit.acts) return true;
    this.note(blocked);
    if (blocked) this.blockstun = longer(this.blockstun, hit.blockstun);
    else this.hitstun = longer(this.hitstun, hit.hitstun);
    return true;
  }

  suffer(hit: Hit): void {
    if (hit.periodic) return;
    if (hit.outcome !== "landed") return void this.evasions++;
    this.wounds++;
    if (!this.unit.acts) return;
    this.damage += hit.amount + hit.absorbed;
    this.note(hit.blocked && this.blocks(hit));
  }

  /** Gives the interrupts that read `wasHit` or `wasBlocked` their second check. */
  react(tick: number): void {
    this.wasHit = this.unguarded && this.staggers(tick);
    this.wasBlocked = this.guarded;
    this.hitDamage = this.damage;
    if (this.wasHit || this.wasBlocked)
      this.unit.action.react(tick, this.wasHit ? this.hitstun : this.blockstun);
    this.forget();
  }

  private enlist(handler: Handler, wanted: boolean): void {
    if (wanted === (handler.listed === true)) return;
    if (wanted) this.unit.incoming.add(handler);
    else this.unit.incoming.remove(handler);
  }

  private evade(hit: Hit): void {
    if (!hit.periodic && this.unit.action.invulnerable) hit.stop("immune", "invulnerable clip");
  }

  private soften(hit: Hit): void {
    if (hit.periodic || hit.skip.includes("block") || !this.blocks(hit)) return;
    hit.blocked = true;
    hit.scale("multiply", this.unit.action.clip!.guard!.damage, "guard");
  }

  private blocks(hit: Hit): boolean {
    return this.blocking ?? this.guardsAgainst(hit.source);
  }

  private note(blocked: boolean): void {
    this.unit.action.struck = true;
    if (blocked) this.guarded = true;
    else this.unguarded = true;
  }

  private staggers(tick: number): boolean {
    const { clip, graph } = this.unit.action;
    if (clip === null || graph === null || clip.poise === Infinity) return false;
    if (tick - this.strainedAt >= graph.poiseRecovery) this.strain = 0;
    this.strainedAt = tick;
    this.strain += this.damage;
    if (this.strain < clip.poise) return false;
    this.strain = 0;
    return true;
  }

  private forget(): void {
    this.unit.action.struck = this.unguarded = this.guarded = this.wasHit = this.wasBlocked = false;
    this.damage = this.hitDamage = 0;
    this.hitstun = this.blockstun = null;
  }
}

/** Tells the graphs of a hit's two units about it, whatever its outcome. */
export function onHitLanded(hit: Hit): void {
  const { source, target } = hit;
  const { tick } = target.battle;
  if (source !== null) source.action.defence.lastCombat = tick;
  target.action.defence.lastCombat = tick;
  target.action.defence.suffer(hit);
}

function longer(a: number | null, b: number | null): number | null {
  return a === null ? b : Math.max(a, b ?? 0);
}
