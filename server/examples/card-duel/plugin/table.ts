import { type Battle, Context, defineState, type Unit } from "fray-battle-server/engine";
import type { Card } from "./cards.ts";

export interface Side {
  readonly hero: Unit;
  /** The next card to be drawn comes first. */
  deck: Card[];
  readonly hand: Card[];
  /** The damage of its last draw from an empty deck. */
  fatigue: number;
}

interface Table {
  /** The side whose turn it is comes first. */
  sides: Side[];
  /** Minions that have died this turn. */
  fallen: number;
  /** Minions that have attacked or arrived this turn. */
  spent: Unit[];
}

export const tableOf = defineState<Table>("card-duel", () => ({ sides: [], fallen: 0, spent: [] }));

/** The side of a hero or a minion. */
export function sideOf(unit: Unit | null): Side | undefined {
  return unit ? tableOf(unit.battle).sides.find(({ hero }) => hero.team === unit.team) : undefined;
}

export function isOnTurn(unit: Unit): boolean {
  return tableOf(unit.battle).sides[0]?.hero.team === unit.team;
}

export function isMinion(unit: Unit): boolean {
  return unit.template.tags.includes("minion");
}

export function minionsOf({ battle, team }: Unit): Unit[] {
  return battle.units.filter((unit) => unit.alive && unit.team === team && isMinion(unit));
}

/** What a card's cost and steps see. */
export function contextOf(battle: Battle, actor: Unit, target: Unit | null = null): Context {
  const ctx = new Context(battle);
  ctx.source = ctx.actor = actor;
  ctx.target = target;
  return ctx;
}

export function costOf(hero: Unit, card: Card): number {
  return Math.max(0, card.cost(contextOf(hero.battle, hero)));
}
