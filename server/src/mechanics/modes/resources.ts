import {
  defineFunction,
  defineStep,
  field,
  FormulaError,
  resourceMax,
  setResource,
} from "../../engine/index.ts";

export const resource = defineStep({
  type: "resource",
  description: "Changes a resource of a unit that has it, between 0 and its maximum.",
  fields: {
    resource: field.ref("resources").describe("The resource."),
    amount: field.number().optional().describe("Added to it; negative to take."),
    set: field.number().optional().describe("Its new value."),
  },
  check({ amount, set }, link) {
    if (!amount === !set) link.error("a resource step needs either `amount` or `set`");
  },
  run({ resource: which, amount, set }, ctx, to) {
    setResource(to, which, set ? set(ctx) : (to.resources?.get(which) ?? 0) + amount!(ctx) * ctx.scale);
  },
});

export const maxOf = defineFunction({
  name: "maxOf",
  description: "The most that a unit can have of a resource; 0 if it has none.",
  parameters: ["unit", "resources"],
  returns: "number",
  compile([unit, which], link) {
    if (link.path[0] === "resources" && link.path[2] === "max")
      throw new FormulaError("a maximum cannot be read from another's");
    return (ctx) => {
      const found = unit(ctx);
      return found?.resources?.has(which.constant!) ? resourceMax(found, which.constant!) : 0;
    };
  },
});
