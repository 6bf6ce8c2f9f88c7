import type { Buff } from "../buffs/buff.ts";
import { NO_TAGS, type Origin } from "../context.ts";
import type { SchoolConfig } from "../damage/schools.ts";
import type { Unit } from "../units/unit.ts";

export interface EventType {
  readonly name: string;
  readonly description: string;
  /** Which of its units a trigger's `of` is matched against. */
  readonly about: "source" | "target";
  /** More fields for `event.NAME`, with their types. Their values go in the event's `data`. */
  readonly fields?: Readonly<Record<string, "number" | "string" | "boolean" | "unit">>;
}

export function defineEvent(type: EventType): EventType {
  return type;
}

/** Something that happened, as triggers see it. */
export class GameEvent {
  readonly source: Unit | null;
  readonly target: Unit | null;
  amount = 0;
  raw = 0;
  absorbed = 0;
  overkill = 0;
  school: SchoolConfig | null = null;
  crit = false;
  blocked = false;
  periodic = false;
  origin: Origin | null = null;
  buff: Buff | null = null;
  tags: readonly string[] = NO_TAGS;
  data: Readonly<Record<string, number | string | boolean | Unit | null>> | null = null;
  /** A buff whose triggers it passes by: none hears of its own arrival. */
  unheardBy: Buff | null = null;

  constructor(source: Unit | null, target: Unit | null) {
    this.source = source;
    this.target = target;
  }

  /** Takes on what kind of hit another event was, and what began it. */
  inherit(from: GameEvent): this {
    this.school = from.school;
    this.crit = from.crit;
    this.periodic = from.periodic;
    this.origin = from.origin;
    this.buff = from.buff;
    this.tags = from.tags;
    return this;
  }
}
