// An effect's places in the lists that the rules look through. They are indexes: a snapshot holds none of them.
import type { Buff } from "../buffs/buff.ts";
import type { Handler, Hit } from "../damage/hit.ts";
import type { GameEvent } from "../events/event.ts";
import type { Listener } from "../events/raise.ts";
import type { StatConfig } from "../stats/config.ts";
import type { Modifier } from "../stats/sheet.ts";
import type { Ordered, OrderedList } from "../support/ordered-list.ts";
import type { Unit } from "../units/unit.ts";
import { QUESTIONS } from "./answering.ts";
import { type HitHook, type ModifierHook, PIPELINES } from "./hooks.ts";
import type { LiveEffect } from "./live-effect.ts";

export class Entry implements Ordered {
  readonly order: number;
  readonly age: number;
  listed = false;
  readonly effect: LiveEffect;
  readonly list: OrderedList<Ordered>;

  constructor(effect: LiveEffect, list: OrderedList<Ordered>, order: number) {
    this.order = order;
    this.age = effect.age;
    this.effect = effect;
    this.list = list;
  }
}

class HandlerEntry extends Entry implements Handler {
  readonly scales: boolean;
  private readonly hook: HitHook<unknown>;

  constructor(effect: LiveEffect, list: OrderedList<Handler>, hook: HitHook<unknown>) {
    super(effect, list, effect.config.order);
    this.scales = effect.hooks.scales ?? false;
    this.hook = hook;
  }

  handle(hit: Hit): void {
    this.hook(hit, this.effect);
  }
}

class ListenerEntry extends Entry implements Listener {
  get buff(): Buff {
    return this.effect.buff;
  }

  hear(event: GameEvent, subject: Unit): void {
    this.effect.hooks.listens!.hear(event, subject, this.effect);
  }
}

class ModifierEntry extends Entry implements Modifier {
  readonly stat: StatConfig;
  readonly kind: Modifier["kind"];
  readonly dynamic: boolean;
  readonly buff: Buff;
  readonly origin = null;
  private readonly hook: ModifierHook;

  constructor(effect: LiveEffect, hook: ModifierHook) {
    super(effect, effect.owner.stats.listOf(hook.stat.index), 0);
    this.stat = hook.stat;
    this.kind = hook.kind;
    this.dynamic = hook.dynamic;
    this.buff = effect.buff;
    this.hook = hook;
  }

  value(): number {
    return this.hook.value(this.effect);
  }
}

export function entriesOf(effect: LiveEffect): Entry[] {
  const { hooks, owner, config } = effect;
  const { battle } = owner;
  const entries: Entry[] = [];
  for (const pipeline of PIPELINES) {
    const hook = hooks[pipeline];
    if (hook) entries.push(new HandlerEntry(effect, owner[pipeline], hook));
  }
  if (hooks.listens) {
    const table = (hooks.listens.anyone ? battle : owner).listeners.table(hooks.listens.event);
    entries.push(new ListenerEntry(effect, table, config.order));
  }
  if (hooks.modifiers) for (const hook of hooks.modifiers) entries.push(new ModifierEntry(effect, hook));
  for (const question of config.questions)
    entries.push(
      new Entry(effect, owner.answering.list(question), QUESTIONS[question].ordered ? config.order : 0),
    );
  const everywhere = battle.effectsByType.get(config.type);
  if (everywhere) entries.push(new Entry(effect, everywhere, 0));
  return entries;
}
