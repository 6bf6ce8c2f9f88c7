import {
  type Battle,
  compileQuery,
  explainTree,
  FormulaError,
  type Query,
  type QueryValue,
  type Unit,
} from "../../engine/index.ts";
import { type ConsoleCommand, ConsoleError, defineCommand, type Parameter } from "../command.ts";
import { formatNumber, formatTicks, formatValue, lineUp } from "../format.ts";
import { departedFrom, lastResults } from "../memory.ts";
import { arg } from "../parameters.ts";
import { describeHit, describeStat } from "../why.ts";

const STRING_OR_HANDLE = /"[^"]*"|'[^']*'|@(\d+)/g;
const UNSPELLABLE = /^\d|[-\s.]/;

const formula: Parameter<Query> = {
  label: "FORMULA",
  rest: true,
  parse(text, battle) {
    const result = lastResults.get(battle) ?? "ok";
    const names: Record<string, QueryValue> = { ...Object.fromEntries(departedFrom(battle)), result };
    // Formulas have no `@`, so a unit given by its id gets a name that they accept.
    const named = text.replace(STRING_OR_HANDLE, (written, id?: string) => {
      if (id === undefined) return written;
      names[`$${id}`] = arg.unit().parse(written, battle);
      return `$${id}`;
    });
    try {
      return compileQuery(battle, named, names);
    } catch (error) {
      if (!(error instanceof FormulaError)) throw error;
      const unit = battle.units.find(({ name }) => UNSPELLABLE.test(name) && named.includes(name));
      const cure = unit ? `; a formula cannot spell "${unit.name}", so write @${unit.id}` : "";
      throw new ConsoleError(withHandles(error.message) + cure);
    }
  },
};

/** Puts back the `@4` that a formula had to spell `$4`. */
function withHandles(text: string): string {
  return text.replace(/\$(?=\d)/g, "@");
}

function describeFailures(query: Query): string {
  const lines = query.failures().map(({ text, sides }) => {
    const values = sides.map((side) => formatValue(side.value));
    return values.length === 2
      ? `${text} is false: left is ${values[0]}, right is ${values[1]}`
      : `${text} is ${values[0]}`;
  });
  return withHandles(lines.join("\n")) || `it is ${formatValue(query.value())}`;
}

function describeUnit(unit: Unit): string[] {
  const { id, name, team, hp, maxHp, body, action, buffs } = unit;
  return [
    `@${id}`,
    name,
    `team ${team}`,
    unit.alive ? `hp ${hp}/${maxHp}` : "dead",
    `at ${formatNumber(body.x, 2)} ${formatNumber(body.y, 2)}`,
    action.clip?.id ?? "",
    buffs.map(({ config, stacks }) => config.id + (stacks > 1 ? ` x${stacks}` : "")).join(", "),
  ];
}

function describeBuffs(unit: Unit, battle: Battle): string {
  const rows = unit.buffs.map(({ id, config, stacks, level, endsAt, source }) => [
    `${config.id} #${id}`,
    `stacks ${stacks}`,
    `level ${level}`,
    endsAt === Infinity ? "permanent" : `${formatTicks(endsAt - battle.tick, battle)} left`,
    `from ${source?.name ?? "nobody"}`,
  ]);
  return lineUp(rows) || `${unit.name} has no buffs`;
}

function describeTree(unit: Unit, battle: Battle): string {
  const report = explainTree(unit);
  if (!report) return `no tree is playing ${unit.name}; one starts on the tick after its unit appears`;
  const { tree, compelled, returning, target, path, declined, blackboard } = report;
  const notes = [compelled ? " (compelled)" : "", returning ? " (going home)" : ""].join("");
  return [
    `${unit.name} runs ${tree}${notes}: ${path.map(({ label }) => label).join(" > ") || "nothing is running"}`,
    ...declined.map(({ label, reason }) => `  ${label} declined: ${reason}`),
    ...(target === null ? [] : [`  target: ${battle.unit(target)?.name ?? "gone"}`]),
    ...Object.entries(blackboard).map(([name, value]) => `  ${name} = ${formatValue(value)}`),
  ].join("\n");
}

export const inspectingCommands: ConsoleCommand[] = [
  defineCommand({
    name: "show",
    description: "Prints the value of a formula.",
    afterEnd: true,
    args: { formula },
    run: ({ formula }) => ({ output: formatValue(formula.value()) }),
  }),
  defineCommand({
    name: "expect",
    description: "Fails the scenario unless a formula holds.",
    check: true,
    args: { formula },
    run: ({ formula }) =>
      formula.holds() ? "ok" : { code: "unmet", failed: true, output: describeFailures(formula) },
  }),
  defineCommand({
    name: "why",
    description: "Explains the last hit or heal handler by handler, or a unit's stat modifier by modifier.",
    afterEnd: true,
    args: { unit: arg.optional(arg.unit()), stat: arg.optional(arg.ref("stats", "STAT")) },
    run({ unit, stat }, battle) {
      if (unit && !stat) throw new ConsoleError(`name a stat too, as in: why ${unit.name} attack`);
      if (unit && stat) return { output: describeStat(unit, stat) };
      if (battle.lastHit) return { output: describeHit(battle.lastHit) };
      const output = battle.explain
        ? "nothing has been hit yet"
        : "hits are traced from now on; ask again after the next";
      battle.explain = true;
      return { code: "absent", output };
    },
  }),
  defineCommand({
    name: "units",
    description: "Lists the units with their ids, hp, places, clips and buffs.",
    afterEnd: true,
    run: (_values, battle) => ({ output: lineUp(battle.units.map(describeUnit)) || "there are no units" }),
  }),
  defineCommand({
    name: "buffs",
    description: "Lists a unit's buffs with their stacks, time left and sources.",
    afterEnd: true,
    args: { unit: arg.unit() },
    run: ({ unit }, battle) => ({ output: describeBuffs(unit, battle) }),
  }),
  defineCommand({
    name: "tree",
    description: "Shows the running path of a unit's behavior tree, and why each higher branch declined.",
    afterEnd: true,
    args: { unit: arg.unit() },
    run: ({ unit }, battle) => ({ output: describeTree(unit, battle) }),
  }),
];
