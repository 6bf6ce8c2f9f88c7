import { Context } from "../context.ts";
import type { Answerer } from "../effects/answering.ts";
import type { Unit } from "../units/unit.ts";
import type { SkillConfig } from "./config.ts";

/** A skill that an effect puts on its owner's bar. */
export interface Grant {
  readonly skill: SkillConfig;
  /** Whose place it takes. Otherwise, or if that is not on the bar, it goes at the end. */
  readonly replaces?: SkillConfig;
  /** In place of the skill's own. */
  readonly level?: number;
}

/** Where two replace one skill, the newer does. */
export function withGrants(own: readonly SkillConfig[], grants: readonly Answerer[]): SkillConfig[] {
  const bar = own.slice();
  for (const { effect } of grants) {
    const { skill, replaces } = effect.hooks.grants!(effect) ?? {};
    if (!skill) continue;
    const original = own.indexOf(replaces!);
    const at = original >= 0 ? original : bar.indexOf(replaces!);
    if (at >= 0) bar[at] = skill;
    else if (!bar.includes(skill)) bar.push(skill);
  }
  return bar;
}

/** The level that the newest grant gives a skill, or else its own. */
export function skillLevel(unit: Unit, skill: SkillConfig): number {
  const grants = unit.answering.of("grants");
  for (let i = grants.length - 1; i >= 0; i--) {
    const { effect } = grants[i]!;
    const grant = effect.hooks.grants!(effect);
    if (grant?.skill === skill && grant.level !== undefined) return grant.level;
  }
  if (skill.level.constant !== undefined) return skill.level.constant;
  return skill.level(Object.assign(new Context(unit.battle), { owner: unit, source: unit })) || 0;
}
