import type { RemovalReason } from "../../../../shared/codes.ts";
import { Context, type Origin } from "../context.ts";
import type { LiveEffect } from "../effects/live-effect.ts";
import type { GameEvent } from "../events/event.ts";
import type { StatSnapshot } from "../stats/sheet.ts";
import type { Timer } from "../support/schedule.ts";
import type { Unit } from "../units/unit.ts";
import type { BuffConfig } from "./config.ts";

/** A timer with its vars. A buff has one, or under `independent` one for each stack, oldest first. */
export interface Layer {
  endsAt: number;
  readonly vars: Map<string, number> | null;
}

/** One instance of a buff on one unit. */
export class Buff {
  /** Counts up from 1 in each battle, so lower is older. 0 until it is active. */
  id = 0;
  readonly config: BuffConfig;
  readonly owner: Unit;
  state: "pending" | "active" | "removing" | "removed" = "pending";
  stacks: number;
  level: number;
  readonly startedAt: number;
  /** The tick in which its last stack expires; Infinity if it lasts until removed. */
  endsAt = Infinity;
  /** The ticks that it had left when its time last grew: the whole of a countdown's sweep. */
  duration = Infinity;
  reason: RemovalReason | null = null;
  layers: Layer[] = [];
  /** The source's stats at the last application, for a `snapshot`. */
  sourceStats: StatSnapshot | null = null;
  effects: readonly LiveEffect[] = [];
  /** Its effects hold: it is not waiting under another of its `exclusive` group. */
  attached = false;
  /** Its owner has died with it, so it will go even if the owner is revived first. */
  doomed = false;
  /** Whatever applied it keeps it on, as an aura does, and will take it off. */
  kept = false;
  expiry: Timer<Buff> | null = null;
  /** What its formulas and steps see. The actor is its source. */
  readonly context: Context;

  constructor(config: BuffConfig, owner: Unit, stacks: number, level: number) {
    this.config = config;
    this.owner = owner;
    this.stacks = stacks;
    this.level = level;
    this.startedAt = owner.battle.tick;
    this.context = new Context(owner.battle);
    this.context.owner = owner;
    this.context.buff = this;
  }

  get source(): Unit | null {
    return this.context.source;
  }

  get origin(): Origin | null {
    return this.context.origin;
  }

  /** Its numbers by name, for display. */
  get vars(): Record<string, number> {
    return Object.fromEntries([...this.config.vars.keys()].map((name) => [name, this.readVar(name)]));
  }

  readVar(name: string): number {
    let sum = 0;
    for (const layer of this.layers) sum += layer.vars?.get(name) ?? 0;
    return sum;
  }

  /** Records who applied it, and with what. */
  credit(source: Unit | null, origin: Origin | null): void {
    const bound = this.state === "active" && this.config.endsWithSource;
    if (bound) this.source?.bound.delete(this);
    this.context.source = this.context.actor = source;
    this.context.origin = origin;
    this.sourceStats = this.config.snapshot && source ? source.stats.snapshot() : null;
    if (bound) source?.bound.add(this);
  }

  /** What a trigger or a damage effect sees. The actor is the owner. */
  contextFor(event: GameEvent): Context {
    const ctx = this.context.copy();
    ctx.event = event;
    ctx.actor = this.owner;
    return ctx;
  }
}
