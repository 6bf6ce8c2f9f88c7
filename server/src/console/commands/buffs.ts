import { applyBuff, type Battle, dispel, removeBuff, unknownName } from "../../engine/index.ts";
import { type ConsoleCommand, defineCommand } from "../command.ts";
import { arg } from "../parameters.ts";

const buff = arg.ref("buffs", "BUFF");
const from = arg.unit({ departed: true });

function buffTags({ pack }: Battle): Set<string> {
  return new Set(pack.buffs.list.flatMap(({ tags }) => tags));
}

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
        complete: buffTags,
      },
    },
    run({ unit, tag }, battle) {
      if (dispel(unit, [tag]) > 0) return "ok";
      // Tags are free words, so one that no buff has is worth a word but is no mistake.
      const known = buffTags(battle);
      return known.has(tag) ? "absent" : { code: "absent", output: unknownName("buff tag", tag, known) };
    },
  }),
];
