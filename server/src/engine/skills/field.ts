import type { z } from "zod";
import type { Context } from "../context.ts";
import { type Formula, linkTyped } from "../formulas/fields.ts";
import { deferred, word } from "../pack/custom-field.ts";
import type { SkillConfig } from "./config.ts";

export interface SkillChoice {
  /** Null if its formula names no skill just now. */
  (ctx: Context): SkillConfig | null;
  /** Set if an id was written. */
  readonly constant?: SkillConfig;
  readonly formula?: Formula<string>;
}

/** A skill's id, or a formula that gives one, such as `event.skill`. */
export function skill(): z.ZodType<SkillChoice, string | number> {
  return deferred(word(), (text, link): SkillChoice => {
    const { skills } = link.pack;
    if (skills.get(text) || !/[.(?]/.test(text)) {
      const constant = link.find("skills", text);
      return Object.assign(() => constant!, { constant });
    }
    const formula = linkTyped<string>(text, link, "string");
    return Object.assign((ctx: Context) => skills.get(formula(ctx)) ?? null, { formula });
  }).meta({ kind: "skill" });
}
