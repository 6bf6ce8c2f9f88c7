import { type Act, ACTS } from "../../../../shared/codes.ts";
import { Change } from "../observer.ts";
import { OrderedList, type Ordered } from "../support/ordered-list.ts";
import { followCompulsion, followForm } from "../units/overrides.ts";
import type { Unit } from "../units/unit.ts";
import type { Answers } from "./hooks.ts";
import type { LiveEffect } from "./live-effect.ts";

export type Question = keyof Answers;

/** An effect's place among those that answer one question. */
export interface Answerer extends Ordered {
  readonly effect: LiveEffect;
}

interface QuestionRule {
  /** Its answers go by the effects' `order`, and not by age alone. */
  readonly ordered?: true;
  /** Brings the unit up to date when one of them has come or gone. */
  follow?(unit: Unit): void;
}

export const QUESTIONS: Record<Question, QuestionRule> = {
  blocks: {
    follow(unit) {
      recount(unit);
      unit.changed(Change.control);
    },
  },
  refusesCast: {},
  refusesBuff: {},
  hidesFrom: {
    follow(unit) {
      recount(unit);
      unit.changed(Change.hidden);
    },
  },
  phase: {
    follow(unit) {
      recount(unit);
      // What it sees changes too, and not only who sees it.
      for (const other of unit.battle.units) other.changed(Change.hidden);
    },
  },
  immovable: {},
  deflect: { ordered: true },
  shield: { ordered: true, follow: (unit) => unit.changed(Change.shield) },
  taunter: {},
  grants: { follow: (unit) => unit.changed(Change.cooldowns | Change.stats) },
  compels: { follow: (unit) => followCompulsion(unit) },
  form: { follow: (unit) => followForm(unit) },
};

const NONE: readonly Answerer[] = [];

/** The effects that hold on one unit, by the question that they answer. */
export class Answering {
  private lists: Map<Question, OrderedList<Answerer>> | null = null;

  /** Oldest first. */
  of(question: Question): readonly Answerer[] {
    return this.lists === null ? NONE : (this.lists.get(question)?.items ?? NONE);
  }

  newest(question: Question): LiveEffect | null {
    return this.of(question).at(-1)?.effect ?? null;
  }

  list(question: Question): OrderedList<Answerer> {
    this.lists ??= new Map();
    let list = this.lists.get(question);
    if (!list) this.lists.set(question, (list = new OrderedList()));
    return list;
  }
}

export function actBit(act: Act): number {
  return 1 << ACTS.indexOf(act);
}

/** Puts on the unit itself the answers that every tick asks for. */
export function recount(unit: Unit): void {
  const { answering } = unit;
  const phased = answering.newest("phase");
  unit.phase = phased ? phased.hooks.phase!(phased) : "";
  unit.veiled = answering.of("hidesFrom").length > 0;
  unit.blocked = 0;
  for (const { effect } of answering.of("blocks"))
    for (const act of effect.hooks.blocks!) unit.blocked |= actBit(act);
}
