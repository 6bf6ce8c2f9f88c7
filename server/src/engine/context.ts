import type { Area } from "./areas/area.ts";
import type { Battle } from "./battle.ts";
import type { Buff } from "./buffs/buff.ts";
import type { GameEvent } from "./events/event.ts";
import type { SkillConfig } from "./skills/config.ts";
import type { Unit } from "./units/unit.ts";

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** What began a hit or a buff. */
export interface Origin {
  readonly kind: "skill" | "clip" | "item" | "set" | "unit";
  readonly id: string;
  readonly skill: SkillConfig | null;
}

/** What rounding has left over from a run of pulses, by unit and by kind of amount. */
export type Fractions = Map<number, number>;

export const NO_TAGS: readonly string[] = [];

/** Everything that a formula or a step can see. */
export class Context {
  readonly battle: Battle;
  /** Who carries the buff, or runs the tree or graph. A skill has none. */
  owner: Unit | null = null;
  source: Unit | null = null;
  target: Unit | null = null;
  /** Where `target` has been given a new meaning, who it was before. */
  outer: Unit | null = null;
  /** The source of the damage and buffs that steps give. */
  actor: Unit | null = null;
  /** Who the actor was before a step's `as` chose another. */
  caster: Unit | null = null;
  /** The unit that a step with a `to` is acting on. */
  recipient: Unit | null = null;
  buff: Buff | null = null;
  area: Area | null = null;
  /** The unit that `countOf` and its kin are looking at. */
  other: Unit | null = null;
  /** A skill's. */
  level = 1;
  event: GameEvent | null = null;
  origin: Origin | null = null;
  /** The tags of the skill or clip, which its hits carry. */
  tags: readonly string[] = NO_TAGS;
  /** The place on the ground that is aimed at. */
  point: Point | null = null;
  /** Set in a pulse. */
  fractions: Fractions | null = null;
  /** Scales damage, healing and mana: below 1 in a partial last pulse. */
  scale = 1;
  found = 0;
  jump = 0;
  index = 0;
  taken = 0;
  /** Stats are read without the modifiers that themselves read a unit. */
  plain = false;

  constructor(battle: Battle) {
    this.battle = battle;
  }

  get periodic(): boolean {
    return this.fractions !== null;
  }

  /** A copy for steps or a filter that have a `target` of their own. */
  about(target: Unit | null): Context {
    const copy = this.copy();
    copy.outer = this.target;
    copy.target = target;
    return copy;
  }

  copy(): Context {
    const copy = new Context(this.battle);
    copy.owner = this.owner;
    copy.source = this.source;
    copy.target = this.target;
    copy.outer = this.outer;
    copy.actor = this.actor;
    copy.caster = this.caster;
    copy.recipient = this.recipient;
    copy.buff = this.buff;
    copy.area = this.area;
    copy.other = this.other;
    copy.level = this.level;
    copy.event = this.event;
    copy.origin = this.origin;
    copy.tags = this.tags;
    copy.point = this.point;
    copy.fractions = this.fractions;
    copy.scale = this.scale;
    copy.found = this.found;
    copy.jump = this.jump;
    copy.index = this.index;
    copy.taken = this.taken;
    copy.plain = this.plain;
    return copy;
  }
}
