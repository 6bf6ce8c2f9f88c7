import { battleVar, changeBattleVar, type Json, runPlayerCommand, varsOf } from "../../engine/index.ts";
import { choose, interact, offerTo } from "../../mechanics/index.ts";
import { type ConsoleCommand, ConsoleError, defineCommand, type Parameter } from "../command.ts";
import { formatNumber } from "../format.ts";
import { arg } from "../parameters.ts";

const varName = arg.choice("VAR", "var", ({ pack }) =>
  pack.encounters.list.flatMap(({ vars, teamVars }) => [...vars.keys(), ...teamVars.keys()]),
);

const json: Parameter<Json> = {
  label: "JSON",
  rest: true,
  parse(text) {
    try {
      return JSON.parse(text) as Json;
    } catch {
      throw new ConsoleError(`expected JSON, got ${text}`);
    }
  },
};

const listed = (vars: Record<string, number>): string =>
  Object.entries(vars)
    .map(([name, value]) => `${name} ${formatNumber(value)}`)
    .join(", ");

export const modeCommands: ConsoleCommand[] = [
  defineCommand({
    name: "choose",
    description: "Takes an option of a unit's open offer, counted from 1. Without a number, lists them.",
    args: { unit: arg.unit(), option: arg.optional(arg.number({ min: 1, whole: true })) },
    run({ unit, option }) {
      if (option !== undefined) return choose(unit, option);
      const options = offerTo(unit)?.options.map(({ id }, i) => `${i + 1} ${id}`);
      return options ? { output: options.join("\n") } : "absent";
    },
  }),
  defineCommand({
    name: "interact",
    description: "Has a unit use another that is in reach.",
    args: { unit: arg.unit(), thing: { ...arg.unit(), label: "THING" } },
    run: ({ unit, thing }) => interact(unit, thing),
  }),
  defineCommand({
    name: "send",
    description: "Runs a plug-in's player command for a unit, as its player's client would.",
    args: {
      unit: arg.unit(),
      name: arg.choice("COMMAND", "player command", ({ pack }) => pack.registry.playerCommands.keys()),
      message: arg.optional(json),
    },
    run: ({ unit, name, message }) => runPlayerCommand(unit, name, message),
  }),
  defineCommand({
    name: "var",
    description:
      "Sets a var of the encounter, or of a team. Without a value it shows that var, and without a name, all.",
    afterEnd: true,
    args: { name: arg.optional(varName), value: arg.optional(arg.number()) },
    options: { team: arg.number({ min: 0, max: 255, whole: true }) },
    run({ name, value, team }, battle) {
      if (name !== undefined && value !== undefined)
        return battle.outcome ? "ended" : changeBattleVar(battle, name, () => value, team);
      if (name !== undefined) return { output: formatNumber(battleVar(battle, name, team)) };
      const { vars, teamVars } = varsOf(battle, { secret: true });
      const lines = [
        listed(vars),
        ...Object.entries(teamVars).map(([side, own]) => `team ${side}: ${listed(own)}`),
      ];
      return { output: lines.filter(Boolean).join("\n") || "this battle has no vars" };
    },
  }),
];
