import { defineFunction, defineStep, field, type Pack } from "../../engine/index.ts";
import { checkedName } from "./names.ts";

const writtenKeys = new WeakMap<Pack, Set<string>>();

/** The keys that a pack's steps write, which are all that its formulas may read. */
function keysOf(pack: Pack): Set<string> {
  if (!writtenKeys.has(pack)) writtenKeys.set(pack, new Set());
  return writtenKeys.get(pack)!;
}

export const remember = defineStep({
  type: "remember",
  description: "Writes on a unit's blackboard, for `recall` and `recallUnit` to read.",
  fields: {
    key: field.word().describe("The entry's name."),
    set: field.number().optional().describe("Its new value."),
    add: field.number().optional().describe("Added to its value, which starts at 0."),
    unit: field.unit().optional().describe("A unit to keep in it."),
  },
  check({ key, set, add, unit }, link) {
    keysOf(link.pack).add(key);
    if ([set, add, unit].filter(Boolean).length !== 1)
      link.error("give exactly one of `set`, `add` and `unit`");
  },
  run({ key, set, add, unit }, ctx, { mind: { blackboard } }) {
    const value = unit ? (unit(ctx)?.id ?? 0) : set ? set(ctx) : (blackboard.get(key) ?? 0) + add!(ctx);
    if (Number.isFinite(value)) blackboard.set(key, value);
  },
});

export const recall = defineFunction({
  name: "recall",
  description: "A number on a unit's blackboard; 0 until it is written.",
  parameters: ["unit", "string"],
  returns: "number",
  compile([unit, name], link) {
    const key = checkedName(name, "blackboard key", link, () => keysOf(link.pack));
    return (ctx) => unit(ctx)?.mind.blackboard.get(key) ?? 0;
  },
});

export const recallUnit = defineFunction({
  name: "recallUnit",
  description:
    "A unit kept on a unit's blackboard; nobody until it is written, or once it has left the battle.",
  parameters: ["unit", "string"],
  returns: "unit",
  compile(args, link) {
    const idOf = recall.compile(args, link);
    return (ctx) => ctx.battle.unit(idOf(ctx) as number) ?? null;
  },
});
