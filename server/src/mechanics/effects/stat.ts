import {
  checkShare,
  defineEffect,
  field,
  type Formula,
  type LiveEffect,
  type Modifier,
  STAT,
} from "../../engine/index.ts";
import { scalingsOf, warnOfMissingPercent } from "../fields.ts";

export const stat = defineEffect({
  type: "stat",
  description: "Changes a stat of the owner. It is not scaled by stacks unless its formula says so.",
  fields: {
    stat: field.ref("stats").describe("The stat."),
    add: field.steady(field.number()).optional().describe("Added to the base."),
    increase: field
      .steady(field.number())
      .optional()
      .describe("Summed with the other increases: two of 10% make 20%."),
    multiply: field.steady(field.number()).optional().describe("Multiplied with the other multipliers."),
    set: field.steady(field.number()).optional().describe("Replaces the value. The newest counts."),
    // Its own, so that the condition is part of the modifier and cannot see what it switches.
    while: field.steady(field.condition()).optional().describe("The effect holds only while this does."),
  },
  check(config, link) {
    const formulas = [config.add, config.increase, config.multiply, config.set];
    if (!formulas.some(Boolean)) link.error("a stat effect needs `add`, `increase`, `multiply` or `set`");
    if (
      config.stat.index === STAT.maxHp &&
      [...formulas, config.while].some((formula) => formula?.properties.includes("hp"))
    ) {
      link.error("a maxHp modifier may not read hp, which follows maxHp");
    }
    warnOfMissingPercent(config, link);
    for (const kind of ["add", "set"] as const) {
      const value = config[kind]?.constant;
      if (value !== undefined) checkShare(config.stat, value, link.at(kind));
    }
  },
  // The values of its modifiers at the last look.
  state: (): number[] => [],
  hooks(config) {
    const holds = config.while;
    const parts: [Modifier["kind"], Formula][] = scalingsOf(config);
    if (config.set) parts.push(["set", config.set]);
    const modifiers = parts.map(([kind, formula]) => ({
      stat: config.stat,
      kind,
      dynamic: formula.readsUnit || holds?.readsUnit === true,
      value({ buff: { context } }: LiveEffect): number {
        const { plain } = context;
        context.plain = true;
        const value = !holds || holds(context) ? formula(context) : NaN;
        context.plain = plain;
        return value;
      },
    }));
    const check = (self: LiveEffect<number[]>): void => {
      const values = modifiers.map((modifier) => modifier.value(self));
      if (values.every((value, i) => Object.is(value, self.state[i]))) return;
      self.state = values;
      self.owner.stats.invalidate(config.stat.index);
    };
    return { modifiers, watches: { formulas: [holds, ...parts.map(([, formula]) => formula)], check } };
  },
});
