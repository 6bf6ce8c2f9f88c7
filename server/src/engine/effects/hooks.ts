import type { Act } from "../../../../shared/codes.ts";
import type { BuffConfig } from "../buffs/config.ts";
import type { Hit } from "../damage/hit.ts";
import type { EventType, GameEvent } from "../events/event.ts";
import type { Formula } from "../formulas/fields.ts";
import type { Grant } from "../skills/bar.ts";
import type { SkillConfig } from "../skills/config.ts";
import type { Modifier } from "../stats/sheet.ts";
import type { TreeConfig } from "../trees/tree.ts";
import type { Form } from "../units/form.ts";
import type { Unit } from "../units/unit.ts";
import type { LiveEffect } from "./live-effect.ts";

/** What an effect answers about its owner while it holds. A question changes nothing, unless it says so. */
export interface Answers<S = unknown> {
  /** The acts that the owner cannot do. */
  readonly blocks?: readonly Act[];
  /** The gate refuses this skill as `cannotAct`. */
  refusesCast?(skill: SkillConfig, self: LiveEffect<S>): boolean;
  /** This buff is refused as `immune`. */
  refusesBuff?(buff: BuffConfig, self: LiveEffect<S>): boolean;
  /** The owner is hidden, and this says from which enemies. */
  hidesFrom?(viewer: Unit, self: LiveEffect<S>): boolean;
  /** The owner sees and reaches only units that give the same answer, and only they it. The newest counts. */
  phase?(self: LiveEffect<S>): string;
  /** Only the owner can displace itself. */
  readonly immovable?: boolean;
  /** Where a skill aimed at the owner goes: the owner, another unit, or with null nowhere. It may run steps. */
  deflect?(event: GameEvent, self: LiveEffect<S>): Unit | null;
  /** The hp that it can still absorb. Announce a change with `owner.changed(Change.shield)`. */
  shield?(self: LiveEffect<S>): number;
  /** Whom the owner must attack, if anyone. The newest answer that can be aimed at counts. */
  taunter?(self: LiveEffect<S>): Unit | null;
  /** The tree that plays the owner, and whether it fights for the buff's source meanwhile. The newest counts. */
  readonly compels?: { readonly tree: TreeConfig; readonly team: boolean };
  /** A skill for the owner's bar. Announce a change with `owner.changed(Change.cooldowns | Change.stats)`. */
  grants?(self: LiveEffect<S>): Grant | null;
  /** What the owner is transformed into. The newest counts. */
  form?(self: LiveEffect<S>): Form;
}

export const PIPELINES = ["outgoing", "incoming", "outgoingHeals", "incomingHeals"] as const;
export type Pipeline = (typeof PIPELINES)[number];

/** Handlers of the hits and the heals that the owner gives and gets, each at the effect's `order`. */
type Handlers<S> = { [P in Pipeline]?: HitHook<S> };
export type HitHook<S> = { hook(hit: Hit, self: LiveEffect<S>): void }["hook"];

export interface ModifierHook<S = unknown> extends Pick<Modifier, "stat" | "kind" | "dynamic"> {
  /** NaN while it does not apply. */
  value(self: LiveEffect<S>): number;
}

/** What one effect of a pack does. All its instances share these, and keep what differs in `self.state`. */
export interface Hooks<S = unknown> extends Answers<S>, Handlers<S> {
  /** It starts to hold. This may happen again after `detach`, as `while` and `exclusive` decide. Runs no steps. */
  attach?(self: LiveEffect<S>): void;
  detach?(self: LiveEffect<S>): void;
  /** The buff was applied again. Called even while it does not hold. */
  refresh?(self: LiveEffect<S>): void;
  /** Its buff's stacks, level, source, vars or time changed. */
  update?(self: LiveEffect<S>): void;
  /** Its handlers only call `hit.scale`, so they combine with the others of their order. */
  readonly scales?: boolean;
  /** Hears an event about the owner, or with `anyone` about any `subject`. */
  readonly listens?: {
    readonly event: EventType;
    readonly anyone?: boolean;
    hear(event: GameEvent, subject: Unit, self: LiveEffect<S>): void;
  };
  /** `check` runs as it starts to hold, on each update, and whenever what `formulas` read may have changed. */
  readonly watches?: {
    readonly formulas: readonly (Formula<unknown> | undefined)[];
    check(self: LiveEffect<S>): void;
  };
  /** Runs among the pulses of the tick that was given to `self.wakeAt`. */
  wake?(self: LiveEffect<S>): void;
  readonly modifiers?: readonly ModifierHook<S>[];
}
