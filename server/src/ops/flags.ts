import { Option, type Command } from "commander";
import { z } from "zod";
import { SETTINGS, flagOf, variableOf, type SettingName, type SettingsInput } from "./settings.ts";

function defaultOf(name: SettingName): unknown {
  const schema = SETTINGS[name];
  return schema instanceof z.ZodPrefault ? schema.def.defaultValue : undefined;
}

/** Gives a command a flag for each of these settings. */
export function addSettingFlags(command: Command, names: readonly SettingName[]): void {
  for (const name of names) {
    const [flag, variable, value] = [flagOf(name), variableOf(name), defaultOf(name)];
    const { description } = SETTINGS[name];
    const shown = String(value ?? "") && `, default ${String(value)}`;
    command.addOption(
      value === true
        ? new Option(flag.replace("--", "--no-"), `switch off ${description} (${variable}=false)`)
        : value === false
          ? new Option(flag, `${description} (${variable}=true)`)
          : new Option(`${flag} <value>`, `${description} (${variable}${shown})`),
    );
  }
}

/** What was given for these settings: the flag, or else the variable. An empty variable is not set. */
export function givenSettings(command: Command, names: readonly SettingName[]): SettingsInput {
  const given = names.map((name) => [
    name,
    command.getOptionValueSource(name) === "cli"
      ? command.getOptionValue(name)
      : process.env[variableOf(name)] || undefined,
  ]);
  return Object.fromEntries(given) as SettingsInput;
}
