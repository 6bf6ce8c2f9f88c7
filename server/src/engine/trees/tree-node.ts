import type { Context } from "../context.ts";
import type { Formula } from "../formulas/fields.ts";
import type { Mind } from "./mind.ts";
import type { Behavior, NodeSite, NodeSource } from "./node-type.ts";

export const RUNNING = 1;
export const SUCCESS = 2;
export const FAILURE = 3;
export type Status = typeof RUNNING | typeof SUCCESS | typeof FAILURE;

/** How a node's last tick ended, when not with a status of its own. 0 is a node that has never run. */
export const HALTED = 4;
export const FAILED_IF = 5;
export const FAILED_WHILE = 6;
export const COOLING = 7;
export const SPENT = 8;

/** A verdict takes the low bits of a mark, and the tick of the verdict the rest. */
export const VERDICT_BITS = 4;
export const VERDICT_MASK = (1 << VERDICT_BITS) - 1;

// V8 reads an exported constant through its module on each use, but folds these into the code that every node runs.
const MASK = VERDICT_MASK;
const UNDER_WAY = RUNNING;
const FAILED = FAILURE;

/** How much room a tree needs in each unit. */
export interface Layout {
  slots: number;
  objects: number;
}

/**
 * One node of a built tree, shared by every unit. It applies the guards that any node may have, and marks
 * how each tick ended. That mark is how it knows that it is running, so explanations cost nothing more.
 */
export class TreeNode implements NodeSite {
  /** Its position in its tree, parents first. */
  readonly index: number;
  readonly source: NodeSource;
  readonly children: readonly TreeNode[];
  /** The slot with the tick at which it may start again, or -1 without `cooldown` and `once`. */
  readonly readySlot: number;
  private readonly entryGuard: Formula<boolean> | undefined;
  private readonly steadyGuard: Formula<boolean> | undefined;
  /** It has an `if`, a `while`, a `cooldown` or `once`. */
  private readonly guarded: boolean;
  private readonly layout: Layout;
  private halted: ((mind: Mind) => void) | undefined;
  private readonly behavior: Behavior;

  constructor(index: number, source: NodeSource, children: readonly TreeNode[], layout: Layout) {
    const { config } = source;
    this.index = index;
    this.source = source;
    this.children = children;
    this.layout = layout;
    this.readySlot = config.once || config.cooldown ? this.slot() : -1;
    this.entryGuard = config.if;
    this.steadyGuard = config.while;
    this.guarded = this.readySlot >= 0 || config.if !== undefined || config.while !== undefined;
    this.behavior = source.type.build(config, this);
  }

  get stream(): string {
    return `${this.source.link.definition} ${this.label}`;
  }

  get written(): Readonly<Record<string, unknown>> {
    return this.source.written;
  }

  /** Its name, or else its type and subject. */
  get label(): string {
    const { type, subject } = this.source.type;
    return this.source.config.name ?? (subject ? `${type} ${String(this.written[subject])}` : type);
  }

  tick(mind: Mind): Status {
    const { marks } = mind;
    const entering = (marks[this.index]! & MASK) !== UNDER_WAY;
    const verdict =
      this.guarded || mind.unsettled ? this.decide(mind, entering) : this.behavior(mind, entering);
    marks[this.index] = mind.stamp | verdict;
    return verdict > FAILED ? FAILED : (verdict as Status);
  }

  isRunning(mind: Mind): boolean {
    return (mind.marks[this.index]! & VERDICT_MASK) === RUNNING;
  }

  /** Stops it and everything under it. Does nothing unless it is running. */
  halt(mind: Mind): void {
    if (!this.isRunning(mind)) return;
    mind.marks[this.index] = mind.stamp | HALTED;
    this.haltChildren(mind);
    this.halted?.(mind);
  }

  haltChildren(mind: Mind): void {
    for (const child of this.children) child.halt(mind);
  }

  onHalt(halted: (mind: Mind) => void): void {
    this.halted = halted;
  }

  fail(mind: Mind, reason: string): Status {
    mind.reasons[this.index] = reason;
    return FAILED;
  }

  slot(count = 1): number {
    return (this.layout.slots += count) - count;
  }

  state<T>(create: () => T): (mind: Mind) => T {
    const index = this.layout.objects++;
    return (mind) => (mind.objects[index] ??= create()) as T;
  }

  timer(ticks: (ctx: Context) => number): (mind: Mind, start: boolean) => boolean {
    const end = this.slot();
    return (mind, start) => {
      if (start) mind.slots[end] = mind.now + (ticks(mind.context) || 0);
      return mind.now >= mind.slots[end]!;
    };
  }

  private decide(mind: Mind, entering: boolean): number {
    // A leaf killed or transformed its own unit: unwind without doing more, to be halted from the root.
    if (mind.unsettled) return entering ? HALTED : RUNNING;
    if (entering) {
      if (this.readySlot >= 0 && mind.now < mind.slots[this.readySlot]!) {
        return this.source.config.once ? SPENT : COOLING;
      }
      if (this.entryGuard !== undefined && !this.entryGuard(mind.context)) return FAILED_IF;
    }
    if (this.steadyGuard !== undefined && !this.steadyGuard(mind.context)) {
      if (!entering) this.halt(mind);
      return FAILED_WHILE;
    }
    const status = this.behavior(mind, entering);
    if (status === SUCCESS && this.readySlot >= 0) {
      const { once, cooldown } = this.source.config;
      mind.slots[this.readySlot] = once ? Infinity : mind.now + (cooldown!(mind.context) || 0);
    }
    return status;
  }
}
