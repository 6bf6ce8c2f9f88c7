import type { Buff } from "../buffs/buff.ts";
import { Timer } from "../support/schedule.ts";
import type { Unit } from "../units/unit.ts";
import { QUESTIONS } from "./answering.ts";
import type { Effect } from "./closure.ts";
import { type Entry, entriesOf } from "./entries.ts";
import type { Hooks } from "./hooks.ts";
import type { EffectConfig } from "./type.ts";
import { Watcher } from "./watch.ts";

/** One effect on one buff instance: its state, and its places in the lists that call its hooks. */
export class LiveEffect<S = unknown> {
  readonly config: EffectConfig;
  readonly buff: Buff;
  /** Lower is older, among all the effects of a battle. */
  readonly age: number;
  state!: S;
  /** Its buff has its effects, and its `while` holds. */
  holds = false;
  timer: Timer<LiveEffect> | null = null;

  // The rest is worked out from those.
  owner!: Unit;
  hooks!: Hooks;
  /** What `create` gave, for a type that has no hooks. */
  closure: Effect | null = null;
  private entries!: readonly Entry[];
  private watcher: Watcher | null = null;
  /** Watches its `while`. */
  private guard: Watcher | null = null;

  constructor(config: EffectConfig, buff: Buff, age: number) {
    this.config = config;
    this.buff = buff;
    this.age = age;
  }

  static begin(config: EffectConfig, buff: Buff): LiveEffect {
    const effect = new LiveEffect(config, buff, buff.owner.battle.nextAge());
    effect.state = config.state?.(buff);
    effect.wire();
    effect.closure = config.create?.(buff) ?? null;
    return effect;
  }

  /** Has its `wake` hook run in a tick; Infinity cancels that, and so does ceasing to hold. */
  wakeAt(tick: number): void {
    this.owner.battle.pulses.set((this.timer ??= new Timer<LiveEffect>(this.age, this)), tick);
  }

  fire(): void {
    this.hooks.wake!(this);
  }

  attach(): void {
    if (!this.guard) return this.hold(true);
    this.guard.subscribe();
    this.guard.check();
  }

  detach(): void {
    this.guard?.unsubscribe();
    this.hold(false);
  }

  update(): void {
    this.guard?.update();
    if (!this.holds) return;
    this.hooks.update?.(this);
    this.watcher?.update();
  }

  hold(wanted: boolean): void {
    if (wanted === this.holds) return;
    const { hooks, owner, watcher } = this;
    this.holds = wanted;
    if (!wanted) watcher?.unsubscribe();
    if (!wanted && this.timer) this.wakeAt(Infinity);
    for (const entry of this.entries) entry.list[wanted ? "add" : "remove"](entry);
    if (hooks.modifiers) for (const { stat } of hooks.modifiers) owner.stats.invalidate(stat.index);
    for (const question of this.config.questions) QUESTIONS[question].follow?.(owner);
    // What has just been announced may have switched it over again.
    if (wanted !== this.holds) return;
    if (!wanted) return hooks.detach?.(this);
    watcher?.subscribe();
    hooks.attach?.(this);
    if (this.holds) watcher?.check();
  }

  /** Takes its places again after a restore. No hook runs. */
  reindex(): void {
    this.wire();
    if (this.buff.attached) this.guard?.subscribe();
    if (!this.holds) return;
    for (const entry of this.entries) entry.list.add(entry);
    this.watcher?.subscribe();
  }

  private wire(): void {
    const { hooks, interest, guard } = this.config;
    this.owner = this.buff.owner;
    this.hooks = hooks;
    this.entries = entriesOf(this);
    this.watcher = interest && new Watcher(this, interest, this.age);
    this.guard = guard && new Watcher(this, guard, this.age + 0.5);
  }
}
