import { roundHalfUp } from "../../../../shared/formula/index.ts";
import type { Buff } from "../buffs/buff.ts";
import { causeOf } from "../buffs/cause.ts";
import type { Fractions } from "../context.ts";
import { GameEvent } from "../events/event.ts";
import { Scaling, type ScalingKind } from "../stats/scaling.ts";
import type { Ordered } from "../support/ordered-list.ts";
import type { Unit } from "../units/unit.ts";
import type { TraceLine } from "./explain.ts";
import type { SchoolConfig } from "./schools.ts";

export const SKIPS = ["crit", "dodge", "block", "bonuses", "triggers"] as const;
export type Skip = (typeof SKIPS)[number];

/** One stop of the pipeline. */
export interface Handler extends Ordered {
  /** It only calls `hit.scale`, so it combines with the others of its order. */
  readonly scales?: boolean;
  handle(hit: Hit): void;
}

/** When something that a handler put off happens: with the hp change, then as emptied buffs end, and so on. */
const STAGES = ["spend", "end", "steps", "share"] as const;
export type Stage = (typeof STAGES)[number];

/** The amounts of a hit that are rounded apart. */
const PARTS = ["damage", "heal", "absorbed"] as const;
const FRACTIONS_BETWEEN_SWEEPS = 32;
type Part = (typeof PARTS)[number];

/** Damage or healing, on its way through the pipeline and afterwards as the event. */
export class Hit extends GameEvent {
  declare readonly target: Unit;
  readonly kind: "damage" | "heal";
  outcome: "landed" | "dodged" | "immune" = "landed";
  skip: readonly Skip[] = [];
  /** It is the shared part of another hit. */
  shared = false;
  /** It leaves the target at least this much hp. */
  floor = 0;
  /** Whether it killed; null while it is in the pipeline. */
  killed: boolean | null = null;
  /** The order of the handler that is running. */
  order = 0;
  /** Null unless the battle is explaining. */
  trace: TraceLine[] | null = null;
  /** What gave the raw amount, if the battle is explaining and that is no plain number. */
  formula: string | null = null;
  /** Set on a pulse. */
  fractions: Fractions | null = null;
  private scaling: Scaling | null = null;
  private postponed: [Stage, () => void][] | null = null;

  constructor(kind: Hit["kind"], source: Unit | null, target: Unit, amount: number) {
    super(source, target);
    this.kind = kind;
    this.raw = this.amount = Math.max(0, amount);
    if (target.battle.explain) this.trace = [];
  }

  /** Whether its school is one of these, or descends from one. No list means any. */
  isOf(schools: readonly SchoolConfig[] | undefined): boolean {
    if (!schools) return true;
    for (let school = this.school; school; school = school.parent) if (schools.includes(school)) return true;
    return false;
  }

  /** Changes the amount together with the other modifiers of this order. `by` names it in an explanation. */
  scale(kind: ScalingKind, value: number, by: string, buff: Buff | null = null): void {
    if (Number.isNaN(value)) return;
    (this.scaling ??= new Scaling()).include(kind, kind === "multiply" ? Math.max(0, value) : value);
    this.note(by, buff, kind, value);
  }

  /** Takes up to `most` out of the amount, and says how much that was. */
  take(most: number, by: string, buff: Buff | null = null): number {
    const taken = Math.min(this.amount, Math.max(0, most) || 0);
    this.amount -= taken;
    this.note(by, buff, "take", taken);
    return taken;
  }

  /** What an amount would come to in whole hp. A pulse adds what rounding left over from the pulses before it. */
  rounded(amount: number, part: Part = this.kind): number {
    return roundHalfUp(amount + (this.fractions?.get(this.keyOf(part)) ?? 0));
  }

  /** The same, keeping what is left over now for the next pulse. */
  round(amount: number, part: Part = this.kind): number {
    const whole = this.rounded(amount, part);
    const key = this.keyOf(part);
    const { fractions } = this;
    if (whole === amount || !fractions) return whole;
    // Pulses that go on for ever would otherwise remember every unit that has come and gone.
    if (!fractions.has(key) && fractions.size % FRACTIONS_BETWEEN_SWEEPS === 0)
      for (const old of fractions.keys())
        if (!this.target.battle.unit(Math.floor(old / PARTS.length))) fractions.delete(old);
    fractions.set(key, (fractions.get(key) ?? 0) + amount - whole);
    return whole;
  }

  /** Ends it here: nothing is spent and it does not land. */
  stop(outcome: "dodged" | "immune", by: string, buff: Buff | null = null): void {
    this.outcome = outcome;
    this.amount = 0;
    this.note(by, buff, "stop", 0);
  }

  /** Puts something off until the hit has landed. If it never does, that never happens. */
  onLanding(stage: Stage, action: () => void): void {
    (this.postponed ??= []).push([stage, action]);
  }

  runStage(stage: Stage): void {
    if (this.postponed) for (const [when, action] of this.postponed) if (when === stage) action();
  }

  /** Applies the modifiers gathered so far. */
  fold(): void {
    const { scaling } = this;
    if (!scaling) return;
    this.scaling = null;
    // Two reductions that each go past zero must not multiply back into damage.
    const scaled = this.amount + scaling.add <= 0 ? 0 : Math.max(0, scaling.applyTo(this.amount));
    if (Number.isFinite(scaled)) this.amount = scaled;
    if (this.trace) this.trace.at(-1)!.after = this.amount;
  }

  private keyOf(part: Part): number {
    return this.target.id * PARTS.length + PARTS.indexOf(part);
  }

  private note(by: string, buff: Buff | null, kind: TraceLine["kind"], value: number): void {
    this.trace?.push({
      order: this.order,
      by,
      cause: causeOf(buff),
      kind,
      value,
      after: this.scaling ? null : this.amount,
    });
  }
}
