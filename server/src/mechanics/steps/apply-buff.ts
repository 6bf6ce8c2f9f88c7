import {
  applyBuff as apply,
  defineStep,
  field,
  noteApplication,
  unknownName,
  z,
} from "../../engine/index.ts";

export const applyBuff = defineStep({
  type: "applyBuff",
  description: "Adds a buff, or refreshes it. Its source is the actor.",
  fields: {
    buff: field.ref("buffs").describe("The buff."),
    stacks: field.number().prefault(1).describe("The stacks to add."),
    level: field
      .number()
      .prefault(1)
      .describe("A higher level replaces the instance's; a lower one is refused."),
    for: field.duration().optional().describe("In place of the buff's duration."),
    at: field.place().optional().describe("A place for it to keep, which is `point` in its steps."),
    vars: z.record(z.string(), field.number()).optional().describe("Added to the instance's."),
  },
  check({ buff, for: duration, vars = {} }, link) {
    noteApplication(buff, duration !== undefined, link);
    link.afterAll(() => {
      for (const name of Object.keys(vars)) {
        if (!buff.vars.has(name))
          link.at("vars", name).error(unknownName("var", name, buff.vars.keys()), "undefinedName");
      }
    });
  },
  run({ buff, stacks, level, for: duration, at, vars }, ctx, to) {
    apply(to, buff, {
      source: ctx.actor,
      origin: ctx.origin,
      stacks: stacks(ctx),
      level: level(ctx),
      at: at?.(ctx),
      duration: duration?.(ctx),
      vars: vars && new Map(Object.entries(vars).map(([name, value]) => [name, value(ctx)])),
    });
  },
});
