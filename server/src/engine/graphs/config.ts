import type { ClipData, GraphData, InterruptData, Shape } from "../../../../shared/motion/index.ts";
import type { Origin } from "../context.ts";
import type { Formula } from "../formulas/fields.ts";
import type { Config } from "../pack/section.ts";
import type { Steps } from "../steps/step.ts";

export interface Interrupt extends InterruptData {
  readonly holds: Formula<boolean>;
  /** It reads `wasHit` or `wasBlocked`, so it gets a second check once the tick's hits are resolved. */
  readonly reacts: boolean;
  /** It cannot hold without a press or a hit, so most ticks need not evaluate it. */
  readonly dormant: boolean;
}

export interface ClipHit extends Shape {
  /** Where the pack defines its clip. */
  readonly place: string;
  /** What a client draws; `reachOf` decides. */
  readonly reach: number;
  readonly reachOf: Formula;
  readonly height: number;
  readonly tags: readonly string[];
  readonly hitstun: number | null;
  readonly blockstun: number | null;
  readonly hitstop: { readonly self: number; readonly target: number };
  readonly steps: Steps;
  readonly onBlock: Steps;
}

export interface Clip extends ClipData {
  readonly origin: Origin;
  readonly interrupts: readonly Interrupt[];
  /** Those of its interrupts that react. */
  readonly reactions: readonly Interrupt[];
  /** Set when its length is a formula; `length` is then only a client's guess. */
  readonly lengthOf: Formula | null;
  readonly hit: ClipHit | null;
  readonly guard: { readonly arc: number; readonly damage: number } | null;
  readonly busy: boolean;
  readonly stun: boolean;
  /** Infinity for super armor. */
  readonly poise: number;
  readonly onEnter: Steps | null;
  readonly pulse: { readonly every: number; readonly do: Steps } | null;
  readonly finish: Steps | null;
}

export interface GraphConfig extends GraphData, Config {
  /** Such as `graphs.hero`. */
  readonly place: string;
  readonly base: GraphConfig | null;
  readonly clips: readonly Clip[];
  readonly clipsById: ReadonlyMap<string, Clip>;
  /** A clip's index, or -1. */
  readonly opening: number;
  readonly death: number;
  readonly poiseRecovery: number;
}
