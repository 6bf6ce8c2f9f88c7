import { cast as castSkill, defineStep, field, z } from "../../engine/index.ts";

export const cast = defineStep({
  type: "cast",
  description: "The actor casts a skill at `to`, through the same gate, cost and cooldown as any cast.",
  fields: {
    skill: field.skill().describe("The skill."),
    at: field.place().optional().describe("Where a skill that is aimed at the ground goes."),
    level: field.number().optional().describe("In place of the actor's level in it."),
    free: z
      .boolean()
      .default(false)
      .describe("No cost, cooldown or cast time: a clip's steps run at once, without its `hit`."),
  },
  untargeted: true,
  check({ skill, to, at }, { scope }) {
    if (!to && !at && scope.to === "target" && skill.constant) scope.aim.passedTo.push(skill.constant);
  },
  run({ skill: chosen, at, level, free }, ctx, target) {
    const { actor, battle } = ctx;
    const skill = chosen(ctx);
    const point = at ? at(ctx) : target === ctx.target ? ctx.point : null;
    const options = { target, point, free, level: level?.(ctx) };
    if (actor && skill) battle.cascade.run(skill.id, () => castSkill(actor, skill, options), ctx);
  },
});
