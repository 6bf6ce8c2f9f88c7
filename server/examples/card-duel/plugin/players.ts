// What seated players may ask for, and what their clients are sent.
import {
  definePlayerCommand,
  defineValue,
  type ResultCode,
  STAT,
  type Unit,
  z,
} from "fray-battle-server/engine";
import { attack, endTurn, play } from "./rules.ts";
import { costOf, isMinion, isOnTurn, type Side, sideOf } from "./table.ts";

function ledBy(unit: Unit): Side | undefined {
  const side = sideOf(unit);
  return side?.hero === unit ? side : undefined;
}

const onTurn = (unit: Unit, move: (side: Side) => ResultCode): ResultCode => {
  const side = ledBy(unit);
  return side && isOnTurn(unit) ? move(side) : "cannotAct";
};

export const playerCommands = [
  definePlayerCommand({
    name: "play",
    description: "Plays a card from the hand, at a unit if it is aimed.",
    schema: z.strictObject({ card: z.string().max(60), target: z.int().default(0) }),
    run: ({ card: id, target }, unit) =>
      onTurn(unit, (side) => {
        const card = side.hand.find((held) => held.id === id);
        return card ? play(side, card, unit.battle.unit(target) ?? null) : "absent";
      }),
  }),
  definePlayerCommand({
    name: "attack",
    description: "Attacks with one of the player's minions.",
    schema: z.strictObject({ minion: z.int(), target: z.int() }),
    run: (message, unit) =>
      onTurn(unit, () => {
        const [minion, target] = [message.minion, message.target].map((id) => unit.battle.unit(id));
        return minion && target ? attack(minion, target) : "badTarget";
      }),
  }),
  definePlayerCommand({
    name: "endTurn",
    description: "Passes the turn.",
    schema: z.strictObject({}),
    run: (_message, unit) => onTurn(unit, () => endTurn(unit.battle)),
  }),
];

export const values = [
  defineValue({
    name: "hand",
    description: "A hero's cards, with what they cost now.",
    visibleTo: "owner",
    read: (unit) => ledBy(unit)?.hand.map((card) => ({ card: card.id, cost: costOf(unit, card) })),
  }),
  defineValue({
    name: "table",
    description: "What both players know of a hero: whether it is on turn, and how many cards it has.",
    read(unit) {
      const side = ledBy(unit);
      return side && { onTurn: isOnTurn(unit), hand: side.hand.length, deck: side.deck.length };
    },
  }),
  defineValue({
    name: "minion",
    description: "A minion's card, and its attack now.",
    read: (unit) => (isMinion(unit) ? { card: unit.template.id, attack: unit.stat(STAT.attack) } : undefined),
  }),
];
