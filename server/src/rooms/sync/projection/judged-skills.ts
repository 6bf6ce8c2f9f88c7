// What a skill's formulas make of it now. Nobody reports when that changes, so it is asked again and again.
import { isUnmet, type SkillConfig, type Unit } from "../../../engine/index.ts";

export function isJudged(skill: SkillConfig): boolean {
  return skill.if !== null || skill.charges.constant === undefined;
}

/** The text that `skillsOf` reads; empty for a unit with no such skill. */
export function judgeSkills(unit: Unit): string {
  const { skills } = unit;
  let text = "";
  for (let place = 0; place < skills.length; place++) {
    const skill = skills[place]!;
    if (!isJudged(skill)) continue;
    const { charges, readyAt } = unit.cooldowns.of(skill);
    text += `${text && ";"}${place},${Number(isUnmet(unit, skill))},${charges},${readyAt}`;
  }
  return text;
}
