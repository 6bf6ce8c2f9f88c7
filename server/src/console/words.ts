import { type Battle, unknownName } from "../engine/index.ts";
import { ConsoleError, type ConsoleCommand } from "./command.ts";
import { arg } from "./parameters.ts";

export const LONGEST_LINE = 4000;

/** A `#` starts a comment, except inside quotes. */
const BEFORE_COMMENT = /^(?:"[^"]*"|'[^']*'|[^#])*/;
const WORD = /(?:"[^"]*"|[^\s])+/g;
const OPTION = /^([^"=]+)=(.*)$/;

interface Word {
  /** Without its quotes, and without the `name=` of an option. */
  text: string;
  option?: string;
  start: number;
}

export function withoutComment(line: string): string {
  return BEFORE_COMMENT.exec(line)?.[0] ?? "";
}

export function splitWords(line: string): Word[] {
  return [...line.matchAll(WORD)].map(({ 0: written, index: start }) => {
    const [, option, value = written] = OPTION.exec(written) ?? [];
    return { text: value.replaceAll('"', ""), option, start };
  });
}

/** A name as one word of a command. */
export function quoted(name: string): string {
  return /[\s#=']/.test(name) ? `"${name}"` : name;
}

export function optionNames(command: ConsoleCommand, battle: Battle): string[] {
  return [...Object.keys(command.options), ...(command.extras?.names(battle) ?? [])];
}

interface Bound {
  values: Record<string, unknown>;
  extras: Map<string, number>;
}

/** Reads every word before the command runs, so that a line with a mistake changes nothing. */
export function bind(command: ConsoleCommand, line: string, words: readonly Word[], battle: Battle): Bound {
  const wrong = (cause: string): ConsoleError => new ConsoleError(`${cause} (usage: ${command.usage})`);
  const values: Record<string, unknown> = {};
  const extras = new Map<string, number>();
  const waiting = Object.entries(command.args);
  for (const { text, option, start } of words) {
    const [key, parameter] = waiting[0] ?? [];
    if (key !== undefined && parameter && (parameter.rest || option === undefined)) {
      values[key] = parameter.parse(parameter.rest ? line.slice(start).trim() : text, battle);
      waiting.shift();
      if (parameter.rest) break;
    } else if (option === undefined) {
      throw wrong(`"${text}" is one word too many`);
    } else if (!optionNames(command, battle).includes(option)) {
      throw wrong(unknownName("option", option, optionNames(command, battle)));
    } else if (Object.hasOwn(values, option) || extras.has(option)) {
      throw wrong(`${option}= is given twice`);
    } else if (Object.hasOwn(command.options, option)) {
      values[option] = command.options[option]!.parse(text, battle);
    } else {
      extras.set(option, arg.number().parse(text, battle));
    }
  }
  const missing = waiting.find(([, parameter]) => !parameter.optional);
  if (missing) throw wrong(`${missing[1].label} is missing`);
  return { values, extras };
}
