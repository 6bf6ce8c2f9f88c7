import {
  defineEffect,
  defineNode,
  defineStep,
  EVENTS,
  FAILURE,
  field,
  SUCCESS,
  z,
} from "fray-battle-server/engine";
import { announce } from "./events.ts";
import { attack, begin, callMinion, discard, draw, endTurn, play, shuffle } from "./rules.ts";
import { isOnTurn, minionsOf, sideOf, tableOf } from "./table.ts";

const count = z.int().min(1).max(10).default(1).describe("How many.");

export const steps = [
  defineStep({
    type: "deal",
    description: "In an encounter's `onStart`, begins a duel between its first two seats.",
    fields: {
      deck: field.list(field.ref("cards")).describe("What each side's deck is shuffled from."),
      count,
    },
    untargeted: true,
    // A duel's rules end the battle themselves, which `fray check` cannot see.
    check: (_config, link) => void link.pack.features.add("endBattle"),
    run(config, { battle }) {
      const [first, second] = battle.seats;
      for (const side of first && second ? begin(first.unit, second.unit) : []) {
        side.deck = [...config.deck];
        shuffle(side);
        for (let drawn = 0; drawn < config.count; drawn++) draw(side);
      }
    },
  }),
  defineStep({
    type: "draw",
    description: "The unit's hero draws cards.",
    fields: { count },
    run(config, _ctx, to) {
      const side = sideOf(to);
      for (let drawn = 0; side && drawn < config.count; drawn++) draw(side);
    },
  }),
  defineStep({
    type: "discard",
    description: "The unit's hero discards a card at random.",
    fields: {},
    run(_config, { battle }, to) {
      const side = sideOf(to);
      if (side?.hand.length) discard(side, battle.random.below(side.hand.length));
    },
  }),
  defineStep({
    type: "callMinion",
    description: "Puts minions on the actor's side, without their battlecries.",
    fields: { card: field.ref("cards").describe("A minion card."), count },
    untargeted: true,
    check({ card }, link) {
      link.afterAll(() => {
        if (card.kind !== "minion") link.at("card").error(`${card.id} is a ${card.kind}, not a minion`);
      });
    },
    run(config, { actor }) {
      const side = sideOf(actor);
      for (let called = 0; side && called < config.count; called++) callMinion(side.hero, config.card);
    },
  }),
  defineStep({
    type: "reveal",
    description: "In a secret's steps, raises `secret`.",
    fields: {},
    run: (_config, { buff }, to) => announce("secret", to, buff?.config.id),
  }),
];

export const effects = [
  defineEffect({
    type: "mortal",
    description: "Counts its owner's death towards `fallen`. Every minion has it.",
    fields: {},
    order: -100,
    hooks: () => ({
      listens: { event: EVENTS.died, hear: (_event, { battle }) => tableOf(battle).fallen++ },
    }),
  }),
  defineEffect({
    type: "deathrattle",
    description: "Raises `deathrattle` and runs steps when its owner dies.",
    fields: { do: field.steps().describe("The steps.") },
    hooks: (config) => ({
      listens: {
        event: EVENTS.died,
        hear(_event, owner, { buff }) {
          announce("deathrattle", owner, buff.config.id);
          owner.battle.cascade.run(buff.config.id, config.do, buff.context);
        },
      },
    }),
  }),
];

export const nodes = [
  defineNode({
    type: "takeTurn",
    description:
      "On its hero's turn, plays what it can, sends every minion at the other hero, and ends the turn.",
    fields: {},
    build: () => (mind) => {
      const { unit } = mind;
      const [side, other] = tableOf(unit.battle).sides;
      if (!side || !other || !isOnTurn(unit)) return FAILURE;
      const moves = [
        ...side.hand.map((card) => () => play(side, card, other.hero)),
        ...minionsOf(unit).map((minion) => () => attack(minion, other.hero)),
        () => endTurn(unit.battle),
      ];
      for (const move of moves) if (!unit.battle.outcome) move();
      return SUCCESS;
    },
  }),
];
