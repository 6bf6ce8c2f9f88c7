import { cast as castSkill, defineStep, field } from "../../engine/index.ts";

export const cast = defineStep({
  type: "cast",
  description: "The actor casts a skill at `to`, through the same gate, cost and cooldown as any cast.",
  fields: { skill: field.ref("skills").describe("The skill.") },
  untargeted: true,
  check({ skill, to }, { scope }) {
    if (!to && scope.to === "target") scope.aim.passedTo.push(skill);
  },
  run({ skill }, ctx, target) {
    const { actor, point, battle } = ctx;
    const aim = { target, point: target === ctx.target ? point : null };
    if (actor) battle.cascade.run(skill.id, () => castSkill(actor, skill, aim), ctx);
  },
});
