import { changeVar, defineStep, field, unknownName, z } from "../../engine/index.ts";
import { from, instancesFrom } from "./instances.ts";

export const setVar = defineStep({
  type: "setVar",
  description: "Changes a var of the instance whose steps these are, or of `buff` on `to`.",
  fields: {
    var: z.string().describe("Its name."),
    add: field.number().optional().describe("Added to it."),
    set: field.number().optional().describe("Its new value."),
    buff: field.ref("buffs").optional().describe("Another buff, whose var it is."),
    from,
  },
  untargeted: ({ buff }) => buff === undefined,
  check({ var: name, add, set, buff }, link) {
    if (!add === !set) link.error("setVar needs either `add` or `set`");
    if (!buff && !link.scope.variables.includes("vars"))
      return link.error("outside a buff, setVar needs `buff`");
    link.afterAll(() => {
      const known = buff ? [...buff.vars.keys()] : link.scope.vars;
      if (!known.includes(name)) link.at("var").error(unknownName("var", name, known), "undefinedName");
    });
  },
  run(config, ctx, to) {
    const instances = config.buff ? instancesFrom(to!, config.buff, config.from, ctx) : [ctx.buff!];
    for (const buff of instances) {
      changeVar(buff, config.var, (value) => (config.set ? config.set(ctx) : value + config.add!(ctx)));
    }
  },
});
