import {
  cast as castSkill,
  defineNode,
  field,
  type Mind,
  type ResultCode,
  type Unit,
} from "../../engine/index.ts";
import { playing } from "./playing.ts";

export const cast = defineNode({
  type: "cast",
  description:
    "Casts a skill through the gate, and fails if the gate refuses. With a `clip`, it runs until the move " +
    "has been played, and fails if that is interrupted.",
  fields: {
    skill: field.ref("skills").describe("The skill."),
    to: field
      .targets()
      .optional()
      .describe("A unit, or a search whose first unit that the gate allows is taken. The target by default."),
  },
  subject: "skill",
  build({ skill, to }, node) {
    const castAt = (mind: Mind, target: Unit | null): ResultCode =>
      castSkill(mind.unit, skill, {
        target,
        point: target && skill.aim === "ground" ? mind.placeOf(target) : null,
      });
    return playing(node, skill.clip !== null, (mind) => {
      // A skill that is cooling down is refused whoever it is aimed at, so the search can be spared.
      if (!to || !mind.unit.cooldowns.ready(skill)) return castAt(mind, mind.target);
      let code: ResultCode = "badTarget";
      for (const candidate of to(mind.context)) if ((code = castAt(mind, candidate)) === "ok") break;
      return code;
    });
  },
});
