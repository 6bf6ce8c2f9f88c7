import { defineFunction, defineProperty, defineVariable } from "fray-battle-server/engine";
import { costOf, isMinion, isOnTurn, minionsOf, sideOf, tableOf } from "./table.ts";

export const variables = [
  defineVariable({
    name: "fallen",
    type: "number",
    description: "Minions that have died this turn, on either side.",
    read: ({ battle }) => tableOf(battle).fallen,
  }),
];

export const properties = [
  defineProperty({ name: "minion", type: "boolean", description: "It is a minion.", read: isMinion }),
  defineProperty({ name: "onTurn", type: "boolean", description: "It is its side's turn.", read: isOnTurn }),
  defineProperty({
    name: "hand",
    type: "number",
    description: "Cards in its hero's hand.",
    read: (unit) => sideOf(unit)?.hand.length ?? 0,
  }),
  defineProperty({
    name: "deck",
    type: "number",
    description: "Cards in its hero's deck.",
    read: (unit) => sideOf(unit)?.deck.length ?? 0,
  }),
  defineProperty({
    name: "board",
    type: "number",
    description: "Living minions on its side.",
    read: (unit) => minionsOf(unit).length,
  }),
];

export const functions = [
  defineFunction({
    name: "holds",
    description: "How many of a card are in a hero's hand.",
    parameters: ["unit", "cards"],
    returns: "number",
    compile:
      ([unit, card]) =>
      (ctx) =>
        sideOf(unit(ctx))?.hand.filter((held) => held === card(ctx)).length ?? 0,
  }),
  defineFunction({
    name: "cost",
    description: "What a card would cost a hero now.",
    parameters: ["unit", "cards"],
    returns: "number",
    compile: ([unit, card], link) => {
      if (link.path[2] === "cost") link.error("one cost cannot depend on another");
      return (ctx) => {
        const side = sideOf(unit(ctx));
        return side ? costOf(side.hero, card(ctx)) : NaN;
      };
    },
  }),
];
