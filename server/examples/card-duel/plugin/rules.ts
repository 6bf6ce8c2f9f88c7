import {
  announce as tell,
  applyBuff,
  type Battle,
  dealDamage,
  type ResultCode,
  STAT,
  summon,
  type Unit,
} from "fray-battle-server/engine";
import type { Card } from "./cards.ts";
import { announce } from "./events.ts";
import { contextOf, costOf, isMinion, isOnTurn, minionsOf, type Side, tableOf } from "./table.ts";

const HAND_SIZE = 10;
const BOARD_SIZE = 7;
const MOST_MANA = 10;

export function begin(first: Unit, second: Unit, mana = 1): Side[] {
  const table = tableOf(first.battle);
  table.sides = [first, second].map((hero) => ({ hero, deck: [], hand: [], fatigue: 0 }));
  for (const { hero } of table.sides) hero.stats.setBase(STAT.maxMana, mana - 1);
  startTurn(table.sides[0]!);
  return table.sides;
}

export function shuffle(side: Side): void {
  const left = side.deck;
  side.deck = [];
  while (left.length > 0) side.deck.push(...left.splice(side.hero.battle.random.below(left.length), 1));
}

export function draw(side: Side): void {
  const { hero, deck, hand } = side;
  const card = deck.shift();
  if (!card) {
    announce("fatigue", hero);
    dealDamage(hero, ++side.fatigue);
  } else if (hand.length >= HAND_SIZE) {
    announce("discard", hero, card.id);
  } else {
    hand.push(card);
    announce("draw", hero, card.id);
  }
}

export function discard({ hero, hand }: Side, position: number): ResultCode {
  const card = hand[position];
  if (!card) return "absent";
  hand.splice(position, 1);
  announce("discard", hero, card.id);
  return "ok";
}

/** Puts a minion on the board, named after its card: `wisp`, then `wisp2`. */
export function callMinion(hero: Unit, card: Card): Unit | null {
  if (minionsOf(hero).length >= BOARD_SIZE) return null;
  let name = card.id;
  for (let count = 2; hero.battle.named(name); count++) name = `${card.id}${count}`;
  const minion = summon(hero, { template: card.template, name, owned: false });
  if (minion) tableOf(hero.battle).spent.push(minion);
  return minion;
}

function refusalOf({ hero, hand }: Side, card: Card, target: Unit | null): ResultCode | undefined {
  if (!isOnTurn(hero)) return "cannotAct";
  if (!hand.includes(card)) return "absent";
  if (!(costOf(hero, card) <= hero.mana)) return "noMana";
  if (card.aimed && !target?.alive) return "badTarget";
  if (card.kind === "minion" && minionsOf(hero).length >= BOARD_SIZE) return "full";
  return card.kind === "secret" && hero.instancesOf(card.presence).length > 0 ? "atMax" : undefined;
}

export function play(side: Side, card: Card, aimedAt: Unit | null): ResultCode {
  const { hero, hand } = side;
  const { battle } = hero;
  const target = card.aimed ? aimedAt : null;
  const refusal = refusalOf(side, card, target);
  if (refusal) return refusal;
  hero.setMana(hero.mana - costOf(hero, card));
  hand.splice(hand.indexOf(card), 1);
  announce("play", hero, card.id, target);
  tell(battle, { word: "play", unit: hero, data: card.kind === "secret" ? null : card.id });

  if (card.kind === "minion") {
    const minion = callMinion(hero, card);
    if (minion && card.do) {
      announce("battlecry", minion, card.id, target);
      card.do(contextOf(battle, minion, target));
    }
  } else {
    announce("spellCast", hero, card.id, target);
    if (card.kind === "secret") applyBuff(hero, card.presence, { source: hero });
    card.do?.(contextOf(battle, hero, target));
    if (target) announce("spellHit", hero, card.id, target);
  }
  return settle(battle);
}

/** Two minions strike each other at once; a hero does not strike back. */
export function attack(minion: Unit, target: Unit): ResultCode {
  const { spent } = tableOf(minion.battle);
  if (!minion.alive) return "dead";
  if (!isMinion(minion) || !isOnTurn(minion) || !minion.can("attack")) return "cannotAct";
  if (spent.includes(minion)) return "cooldown";
  if (!target.alive || target.team === minion.team) return "badTarget";
  spent.push(minion);
  const back = target.stat(STAT.attack);
  dealDamage(target, minion.stat(STAT.attack), { source: minion });
  if (back > 0) dealDamage(minion, back, { source: target });
  return settle(minion.battle);
}

function startTurn({ hero }: Side): void {
  Object.assign(tableOf(hero.battle), { fallen: 0, spent: [] });
  hero.stats.setBase(STAT.maxMana, Math.min(MOST_MANA, hero.stats.base(STAT.maxMana) + 1));
  hero.setMana(Infinity);
  announce("turnStart", hero);
}

export function endTurn(battle: Battle): ResultCode {
  const { sides } = tableOf(battle);
  const [ending, next] = sides;
  if (!ending || !next) return "absent";
  announce("turnEnd", ending.hero);
  // What dies at the end of a turn has died in that turn.
  settle(battle);
  if (battle.outcome) return "ok";
  sides.reverse();
  startTurn(next);
  draw(next);
  return settle(battle);
}

/** Settles the deaths of one move, and ends the duel if a hero is among them. */
export function settle(battle: Battle): ResultCode {
  battle.settle();
  const { sides } = tableOf(battle);
  const standing = sides.filter(({ hero }) => hero.alive);
  if (standing.length < sides.length) battle.end(standing[0]?.hero.team ?? null, "victory");
  return "ok";
}
