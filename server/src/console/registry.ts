import { type Pack, unknownName } from "../engine/index.ts";
import { type ConsoleCommand, ConsoleError, type ConsolePlugin, defineCommand } from "./command.ts";
import { actingCommands } from "./commands/acting.ts";
import { buffCommands } from "./commands/buffs.ts";
import { clockCommands } from "./commands/clock.ts";
import { inspectingCommands } from "./commands/inspecting.ts";
import { modeCommands } from "./commands/modes.ts";
import { unitCommands } from "./commands/units.ts";
import { arg } from "./parameters.ts";

const help = defineCommand({
  name: "help",
  description: "Lists the commands, or explains one.",
  afterEnd: true,
  args: { name: arg.optional(arg.choice("COMMAND", "command", ({ pack }) => commandsOf(pack).keys())) },
  run({ name }, { pack }) {
    if (name === undefined)
      return { output: [...commandsOf(pack).values()].map(({ usage }) => usage).join("\n") };
    const { usage, description } = commandNamed(pack, name);
    return { output: `${usage}\n${description}` };
  },
});

const BUILT_IN = [
  ...unitCommands,
  ...buffCommands,
  ...actingCommands,
  ...modeCommands,
  ...clockCommands,
  ...inspectingCommands,
  help,
];

function collect(plugins: readonly ConsolePlugin[]): {
  commands: Map<string, ConsoleCommand>;
  clashes: string[];
} {
  const commands = new Map(BUILT_IN.map((command) => [command.name, command]));
  const clashes: string[] = [];
  for (const plugin of plugins) {
    for (const command of plugin.commands ?? []) {
      // A command that Fray has gained gives way, so that it breaks no pack.
      const taken = commands.get(command.name);
      if (!taken || modeCommands.includes(taken)) commands.set(command.name, command);
      else clashes.push(`plug-in "${plugin.name}" adds the command "${command.name}", which exists already`);
    }
  }
  return { commands, clashes };
}

export function commandClashes(plugins: readonly ConsolePlugin[]): string[] {
  return collect(plugins).clashes;
}

const tables = new WeakMap<Pack, ReadonlyMap<string, ConsoleCommand>>();

/** Fray's own commands and those of the pack's plug-ins. */
export function commandsOf(pack: Pack): ReadonlyMap<string, ConsoleCommand> {
  let table = tables.get(pack);
  if (!table) tables.set(pack, (table = collect(pack.plugins).commands));
  return table;
}

export function commandNamed(pack: Pack, name: string): ConsoleCommand {
  const command = commandsOf(pack).get(name);
  if (!command) throw new ConsoleError(unknownName("command", name, commandsOf(pack).keys()));
  return command;
}
