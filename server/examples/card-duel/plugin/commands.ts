import { arg, type CommandParameter, ConsoleError, defineCommand } from "fray-battle-server";

import type { Card } from "./cards.ts";
import { attack, begin, discard, draw, endTurn, play, settle, shuffle } from "./rules.ts";
import { costOf, type Side, sideOf } from "./table.ts";

const card = arg.ref("cards", "CARD");

const cards: CommandParameter<Card[]> = {
  label: "CARD...",
  rest: true,
  parse: (text, battle) => text.split(/\s+/).map((id) => card.parse(id, battle)),
  complete: card.complete,
};

const side: CommandParameter<Side> = {
  ...arg.unit(),
  label: "HERO",
  parse(word, battle) {
    const unit = arg.unit().parse(word, battle);
    const found = sideOf(unit);
    if (found?.hero !== unit) throw new ConsoleError(`${word} is not a hero in a duel`);
    return found;
  },
};

export const commands = [
  defineCommand({
    name: "duel",
    description: "Starts a duel between two units, with the first one's turn.",
    args: { first: arg.unit(), second: arg.unit() },
    options: { mana: arg.number({ min: 1, max: 10, whole: true }) },
    run({ first, second, mana }) {
      if (first.team === second.team) throw new ConsoleError("the heroes must be on different teams");
      begin(first, second, mana);
    },
  }),
  defineCommand({
    name: "deck",
    description: "Puts cards under a hero's deck, in order.",
    args: { side, cards },
    run: ({ side, cards }) => void side.deck.push(...cards),
  }),
  defineCommand({
    name: "shuffle",
    description: "Shuffles a hero's deck, from the battle's seed.",
    args: { side },
    run: ({ side }) => shuffle(side),
  }),
  defineCommand({
    name: "give",
    description: "Puts cards straight into a hero's hand.",
    args: { side, cards },
    run: ({ side, cards }) => void side.hand.push(...cards),
  }),
  defineCommand({
    name: "hand",
    description: "Lists a hero's cards with what they cost now.",
    args: { side },
    run: ({ side: { hero, hand } }) => ({
      output: hand.map((held) => `${held.id} (${costOf(hero, held)})`).join(", ") || "no cards",
    }),
  }),
  defineCommand({
    name: "draw",
    description: "Draws a card.",
    args: { side },
    run({ side }, battle) {
      draw(side);
      return settle(battle);
    },
  }),
  defineCommand({
    name: "discard",
    description: "Discards a card.",
    args: { side, card },
    run: ({ side, card }) => discard(side, side.hand.indexOf(card)),
  }),
  defineCommand({
    name: "play",
    description: "Plays a card from a hero's hand.",
    args: { side, card, target: arg.optional({ ...arg.unit(), label: "TARGET" }) },
    run: ({ side, card, target = null }) => play(side, card, target),
  }),
  defineCommand({
    name: "attack",
    description: "Attacks with a minion, once a turn and not on the turn it arrives.",
    args: { minion: arg.unit(), target: { ...arg.unit(), label: "TARGET" } },
    run: ({ minion, target }) => attack(minion, target),
  }),
  defineCommand({
    name: "endturn",
    description: "Passes the turn. The other hero gains a mana crystal, refills and draws.",
    run: (_values, battle) => endTurn(battle),
  }),
];
