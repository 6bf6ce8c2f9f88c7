import { applyBuff, type Battle, dispel, removeBuff } from "../../engine/index.ts";
import { type ConsoleCommand, defineCommand } from "../command.ts";
import { arg } from "../parameters.ts";

const buff = arg.ref("buffs", "BUFF");
const from = arg.unit({ departed: true });

export const buffCommands: ConsoleCommand[] = [
  defineCommand({
    name: "buff",
    description: "Applies a buff, from the unit itself unless told otherwise.",
    args: { unit: arg.unit(), buff },
    options: {
      from,
      stacks: arg.number({ min: 1, whole: true }),
      level: arg.number({ min: 0 }),
      for: arg.duration(),
    },
    run: ({ unit, buff, from = unit, stacks, level, for: duration }) =>
      applyBuff(unit, buff, { source: from, stacks, level, duration }),
  }),
  defineCommand({
    name: "unbuff",
    description: "Removes every instance of a buff, or those of one source.",
    args: { unit: arg.unit(), buff },
    options: { from },
    run({ unit, buff, from }) {
      const found = unit.instancesOf(buff).filter(({ source }) => from === undefined || source === from);
      for (const instance of found) removeBuff(instance);
      return found.length > 0 ? "ok" : "absent";
    },
  }),
  defineCommand({
    name: "dispel",
    description: "Dispels every buff that has a tag.",
    args: {
      unit: arg.unit(),
      tag: {
        ...arg.word("TAG"),
        complete: ({ pack }: Battle) => pack.buffs.list.flatMap(({ tags }) => tags),
      },
    },
    run: ({ unit, tag }) => (dispel(unit, [tag]) > 0 ? "ok" : "absent"),
  }),
];
