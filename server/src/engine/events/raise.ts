import { COST } from "../budget.ts";
import type { Buff } from "../buffs/buff.ts";
import { mergeOrdered, OrderedList, type Ordered } from "../support/ordered-list.ts";
import type { Unit } from "../units/unit.ts";
import type { EventType, GameEvent } from "./event.ts";

export interface Listener extends Ordered {
  readonly buff: Buff;
  /** `subject` is the unit that the event is about. */
  hear(event: GameEvent, subject: Unit): void;
}

const NOBODY: readonly Listener[] = [];

/** Listeners by event. Each unit has a table for events about itself, and the battle one for those about anyone. */
export class Listeners {
  /** Most units never have one. */
  private tables: Map<EventType, OrderedList<Listener>> | null = null;

  of(type: EventType): readonly Listener[] {
    return this.tables?.get(type)?.items ?? NOBODY;
  }

  table(type: EventType): OrderedList<Listener> {
    this.tables ??= new Map();
    let table = this.tables.get(type);
    if (!table) this.tables.set(type, (table = new OrderedList()));
    return table;
  }

  get size(): number {
    return [...(this.tables?.values() ?? [])].reduce((sum, table) => sum + table.items.length, 0);
  }
}

/** Whether an event about `subject` would reach anyone, and so is worth building. */
export function isHeard(type: EventType, subject: Unit): boolean {
  return subject.listeners.of(type).length > 0 || subject.battle.listeners.of(type).length > 0;
}

export function raise(type: EventType, event: GameEvent): void {
  const subject = type.about === "source" ? event.source : event.target;
  if (subject === null) return;
  const { listeners, budget } = subject.battle;
  for (const listener of mergeOrdered(subject.listeners.of(type), listeners.of(type))) {
    if (budget.spent) return;
    budget.charge(COST.listener);
    const { buff } = listener;
    if (!listener.listed || buff === event.unheardBy) continue;
    // A unit that is dead, or was until a moment ago, hears only the killing hit and its own death.
    if ((buff.owner.alive && !buff.doomed) || buff.owner.lastEvents.includes(event))
      listener.hear(event, subject);
  }
}
