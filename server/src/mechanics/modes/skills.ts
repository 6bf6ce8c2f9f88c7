import {
  Change,
  defineEffect,
  defineFunction,
  field,
  FormulaError,
  type Grant,
  type LiveEffect,
  skillLevel,
} from "../../engine/index.ts";

export const grantSkill = defineEffect({
  type: "grantSkill",
  description: "Puts a skill on the owner's bar. A skill keeps its cooldown while it is off the bar.",
  fields: {
    skill: field.steady(field.skill()).describe("The skill. A formula is followed as it changes."),
    replaces: field
      .ref("skills")
      .optional()
      .describe("The skill whose place it takes. It goes at the end by default."),
    level: field.steady(field.number()).optional().describe("Its level, in place of its own."),
  },
  state: (): Grant | null => null,
  hooks({ skill: chosen, replaces, level: levelOf }) {
    const check = (self: LiveEffect<Grant | null>): void => {
      const skill = chosen(self.buff.context);
      const level = levelOf && (levelOf(self.buff.context) || 0);
      if (skill === (self.state?.skill ?? null) && (!skill || level === self.state?.level)) return;
      self.state = skill && { skill, replaces, level };
      self.owner.changed(Change.cooldowns | Change.stats);
    };
    return { grants: ({ state }) => state, watches: { formulas: [chosen.formula, levelOf], check } };
  },
});

export const skillFunctions = [
  defineFunction({
    name: "knows",
    description: "Whether a skill is on a unit's bar.",
    tracked: true,
    parameters: ["unit", "skills"],
    returns: "boolean",
    compile:
      ([unit, skill]) =>
      (ctx) =>
        unit(ctx)?.skills.includes(skill.constant!) ?? false,
  }),
  defineFunction({
    name: "skillLevel",
    description: "A unit's level in a skill.",
    parameters: ["unit", "skills"],
    returns: "number",
    compile([unit, skill], link) {
      if (link.path[0] === "skills" && link.path[2] === "level")
        throw new FormulaError("a skill's level cannot be read from another's");
      return (ctx) => {
        const found = unit(ctx);
        return found ? skillLevel(found, skill.constant!) : NaN;
      };
    },
  }),
];
