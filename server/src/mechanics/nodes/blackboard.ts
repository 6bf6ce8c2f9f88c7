import {
  type Context,
  declareWord,
  defineFunction,
  defineStep,
  field,
  type FormulaFunction,
  type Linked,
  type Note,
  z,
} from "../../engine/index.ts";
import { checkedName } from "./names.ts";

const fields = {
  key: field.word().describe("The entry's name."),
  set: field.number().optional().describe("Its new value."),
  add: field.number().optional().describe("Added to its value, which starts at 0."),
  unit: field.unit().optional().describe("A unit to keep in it."),
  place: field.place().optional().describe("A place to keep in it, as it is now."),
  skill: field.skill().optional().describe("A skill to keep in it, such as `event.skill`."),
  keep: z
    .int()
    .min(1)
    .max(100)
    .optional()
    .describe("Keeps a list of this many of the latest numbers, units or skills, for `recallCount`."),
};

const listIn = (note: Note | undefined): readonly (number | string)[] => (Array.isArray(note) ? note : []);

function noteOf(
  { set, add, unit, place, skill }: Linked<typeof fields>,
  before: Note | undefined,
  ctx: Context,
): Note {
  if (unit) return unit(ctx)?.id ?? 0;
  if (skill) return skill(ctx)?.id ?? "";
  if (!place) return set ? set(ctx) : (Number(before) || 0) + add!(ctx);
  const found = place(ctx);
  return found ? { x: found.x, y: found.y } : 0;
}

export const remember = defineStep({
  type: "remember",
  description: "Writes on a unit's blackboard, for `recall` and its kin to read.",
  fields,
  bodiless: true,
  check({ key, set, add, unit, place, skill, keep }, link) {
    if (keep && (add || place)) link.at("keep").error("a list holds values of `set`, `unit` or `skill`");
    declareWord("blackboard key", key, link);
    if ([set, add, unit, place, skill].filter(Boolean).length !== 1)
      link.error("give exactly one of `set`, `add`, `unit`, `place` and `skill`");
  },
  run(config, ctx, { mind: { blackboard } }) {
    const { key, keep } = config;
    const before = blackboard.get(key);
    const note = noteOf(config, before, ctx);
    if (typeof note === "number" && !Number.isFinite(note)) return;
    blackboard.set(key, keep ? [...listIn(before), note as number | string].slice(-keep) : note);
  },
});

function recalling(
  name: string,
  returns: string,
  description: string,
  read: (note: Note | undefined, ctx: Context) => unknown,
): FormulaFunction {
  return defineFunction({
    name,
    description,
    parameters: ["unit", "string"],
    returns,
    compile([unit, written], link) {
      const key = checkedName(written, "blackboard key", link);
      return (ctx) => read(unit(ctx)?.mind.blackboard.get(key), ctx);
    },
  });
}

export const recall = recalling(
  "recall",
  "number",
  "A number on a unit's blackboard; 0 until it is written.",
  (note) => (typeof note === "number" ? note : 0),
);

export const recallUnit = recalling(
  "recallUnit",
  "unit",
  "A unit kept on a unit's blackboard; nobody until it is written, or once it has left the battle.",
  (note, { battle }) => battle.unit(note as number) ?? null,
);

export const recallPlace = recalling(
  "recallPlace",
  "place",
  "A place kept on a unit's blackboard; nowhere until it is written.",
  (note) => (typeof note === "object" && "x" in note ? note : null),
);

export const recallSkill = recalling(
  "recallSkill",
  "string",
  "The id of a skill kept on a unit's blackboard; empty until it is written.",
  (note) => (typeof note === "string" ? note : ""),
);

export const recallCount = defineFunction({
  name: "recallCount",
  description: "How often a number, a unit or a skill's id is in a list on a unit's blackboard.",
  parameters: ["unit", "string", "any"],
  returns: "number",
  compile([unit, written, value], link) {
    const key = checkedName(written, "blackboard key", link);
    return (ctx) => {
      const given = value(ctx);
      const wanted = (given as { id?: number } | null)?.id ?? given;
      return listIn(unit(ctx)?.mind.blackboard.get(key)).filter((note) => note === wanted).length;
    };
  },
});
