import {
  cast as castSkill,
  defineNode,
  field,
  type Mind,
  type ResultCode,
  type SkillConfig,
  type Unit,
} from "../../engine/index.ts";
import { playing } from "./playing.ts";

export const cast = defineNode({
  type: "cast",
  description:
    "Casts a skill through the gate, and fails if the gate refuses. With a `clip`, it runs until the move " +
    "has been played, and fails if that is interrupted.",
  fields: {
    skill: field.skill().describe("The skill."),
    to: field
      .targets()
      .optional()
      .describe("A unit, or a search whose first unit that the gate allows is taken. The target by default."),
    at: field
      .place()
      .optional()
      .describe("Where a skill that is aimed at the ground goes. At `to` by default."),
  },
  subject: "skill",
  build({ skill: chosen, to, at }, node) {
    const castAt = (mind: Mind, skill: SkillConfig, target: Unit | null): ResultCode => {
      const place = skill.aim === "ground" ? (at ? at(mind.context) : target?.body) : null;
      return castSkill(mind.unit, skill, { target, point: place ? mind.believed(place) : null });
    };
    return playing(node, (mind) => {
      const skill = chosen.constant ?? chosen(mind.context);
      if (!skill) return "unknown";
      // A skill that is cooling down is refused whoever it is aimed at, so the search can be spared.
      if (!to || !mind.unit.cooldowns.ready(skill)) return played(castAt(mind, skill, mind.target), skill);
      let code: ResultCode = "badTarget";
      for (const candidate of to(mind.context)) if ((code = castAt(mind, skill, candidate)) === "ok") break;
      return played(code, skill);
    });
  },
});

function played(code: ResultCode, { clip }: SkillConfig): ResultCode | "done" {
  return code === "ok" && clip === null ? "done" : code;
}
