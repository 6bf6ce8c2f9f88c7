import {
  checkShare,
  defineEffect,
  field,
  STAT,
  watch,
  type Formula,
  type Modifier,
} from "../../engine/index.ts";
import { scalingsOf, warnOfMissingPercent } from "../fields.ts";

export const stat = defineEffect({
  type: "stat",
  description: "Changes a stat of the owner. It is not scaled by stacks unless its formula says so.",
  fields: {
    stat: field.ref("stats").describe("The stat."),
    add: field.number().optional().describe("Added to the base."),
    increase: field.number().optional().describe("Summed with the other increases: two of 10% make 20%."),
    multiply: field.number().optional().describe("Multiplied with the other multipliers."),
    set: field.number().optional().describe("Replaces the value. The newest counts."),
    // Its own, so that the condition is part of the modifier and cannot see what it switches.
    while: field.condition().optional().describe("The effect holds only while this does."),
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
  create(config, buff) {
    const { stats, battle } = buff.owner;
    const holds = config.while;
    const parts: [Modifier["kind"], Formula][] = scalingsOf(config);
    if (config.set) parts.push(["set", config.set]);
    const plainly = buff.context.copy();
    plainly.plain = true;

    const modifiers = parts.map(([kind, formula]): Modifier => ({
      order: 0,
      age: battle.nextAge(),
      stat: config.stat,
      kind,
      dynamic: formula.readsUnit || holds?.readsUnit === true,
      buff,
      origin: null,
      value() {
        plainly.source = buff.source;
        return !holds || holds(plainly) ? formula(plainly) : NaN;
      },
    }));
    let last: number[] = [];
    const watcher = watch(buff, [holds, ...parts.map(([, formula]) => formula)], () => {
      const values = modifiers.map((modifier) => modifier.value());
      if (values.every((value, i) => Object.is(value, last[i]))) return;
      last = values;
      stats.invalidate(config.stat.index);
    });
    return {
      attach() {
        for (const modifier of modifiers) stats.add(modifier);
        watcher.attach();
      },
      detach() {
        watcher.detach();
        for (const modifier of modifiers) stats.remove(modifier);
      },
      update: watcher.update,
    };
  },
});
