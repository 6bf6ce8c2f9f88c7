// What an encounter's script reads and does.
import {
  announce as tell,
  AUDIENCES,
  battleVar,
  bodyOf,
  defineFunction,
  defineStep,
  defineVariable,
  field,
  requireWord,
  roundDown,
  z,
} from "../../engine/index.ts";
import { checkedName } from "../nodes/names.ts";

export const scriptVariables = [
  defineVariable({
    name: "battle",
    type: "set of vars",
    description: "The encounter's `vars`, as `battle.NAME`.",
    read: () => null,
    member(name, link) {
      requireWord("battle var", name, link);
      return { type: "number", run: ({ battle }) => battleVar(battle, name) };
    },
  }),
  defineVariable({
    name: "ended",
    type: "boolean",
    description: "The battle is over, or a step has just decided it.",
    read: ({ battle }) => (battle.outcome ?? battle.verdict) !== null,
  }),
  defineVariable({
    name: "winner",
    type: "number",
    description: "The team that has won; 0 if none has.",
    read: ({ battle }) => (battle.outcome ?? battle.verdict)?.winner ?? 0,
  }),
];

export const teamVar = defineFunction({
  name: "teamVar",
  description: "One of a team's `teamVars`.",
  parameters: ["number", "string"],
  returns: "number",
  compile([team, written], link) {
    const name = checkedName(written, "team var", link);
    return (ctx) => battleVar(ctx.battle, name, Math.max(0, team(ctx)));
  },
});

export const endBattle = defineStep({
  type: "endBattle",
  description: "Ends the battle once the tick, or the command, has finished. The first to run decides.",
  fields: { winner: field.number().prefault(0).describe("The team that wins; 0 for a draw.") },
  untargeted: true,
  run({ winner }, ctx) {
    const team = roundDown(winner(ctx));
    if (team >= 0 && team <= 255) ctx.battle.verdict ??= { winner: team || null };
  },
});

export const announce = defineStep({
  type: "announce",
  description:
    "Sends clients a word and some numbers: a boss's line, a new wave. It is about `to` if that is written.",
  fields: {
    word: field.word().describe("What a client knows it by."),
    numbers: field.list(field.number()).prefault([]).describe("At most 8."),
    text: z
      .string()
      .max(200)
      .optional()
      .describe("Words for a client to show. `{1}` stands for the first number."),
    team: field.number().optional().describe("Only this team is told."),
    visibleTo: z.enum(AUDIENCES).default("everyone").describe("Who is told, as for a buff on `to`."),
  },
  untargeted: true,
  check({ numbers, visibleTo, to }, link) {
    if (numbers.length > 8) link.at("numbers").error("an announcement takes at most 8 numbers");
    if (visibleTo !== "everyone" && !to) link.at("visibleTo").error("say with `to` whose it is");
  },
  run(config, ctx, to) {
    const { word, text, visibleTo } = config;
    const numbers = config.numbers.map((number) => number(ctx) || 0);
    tell(ctx.battle, {
      word,
      numbers,
      text,
      visibleTo,
      unit: "to" in config ? bodyOf(to) : null,
      team: config.team?.(ctx),
    });
  },
});
