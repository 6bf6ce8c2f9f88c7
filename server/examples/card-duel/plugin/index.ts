import { definePlugin } from "fray-battle-server";
import { cardSection } from "./cards.ts";
import { commands } from "./commands.ts";
import { CARD_EVENTS } from "./events.ts";
import { effects, nodes, steps } from "./mechanics.ts";
import { playerCommands, values } from "./players.ts";
import { functions, properties, variables } from "./words.ts";

export default definePlugin({
  name: "card-duel",
  sections: [cardSection],
  events: Object.values(CARD_EVENTS),
  effects,
  steps,
  nodes,
  functions,
  properties,
  variables,
  commands,
  playerCommands,
  values,
});
