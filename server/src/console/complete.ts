import type { Battle } from "../engine/index.ts";
import { commandsOf } from "./registry.ts";
import { LONGEST_LINE, optionNames, quoted, splitWords, withoutComment } from "./words.ts";

export interface Completion {
  /** Each option replaces the line from this offset on. */
  from: number;
  options: string[];
}

const MOST_OPTIONS = 200;

function startingWith(typed: string, from: number, names: Iterable<string>, write = quoted): Completion {
  const options = [...new Set(names)].filter((name) => name.toLowerCase().startsWith(typed.toLowerCase()));
  return { from, options: options.slice(0, MOST_OPTIONS).map(write) };
}

function inFormula(battle: Battle, line: string): Completion {
  const { pack } = battle;
  const typed = /[\p{L}\p{N}_]*$/u.exec(line)?.[0] ?? "";
  const from = line.length - typed.length;
  if (line.split('"').length % 2 === 0) {
    const start = line.lastIndexOf('"') + 1;
    const ids = [pack.buffs, pack.skills, pack.units].flatMap((table) => [...table.ids()]);
    return startingWith(line.slice(start), start, ids, (id) => `${id}"`);
  }
  if (line[from - 1] === ".")
    return startingWith(typed, from, [...pack.stats.ids(), ...pack.registry.properties.keys()]);
  const functions = [...pack.registry.functions.keys()].map((name) => `${name}(`);
  return startingWith(typed, from, [...battle.units.map(({ name }) => name), "result", ...functions]);
}

/** What may come next, given a line up to the cursor. */
export function complete(battle: Battle, line: string): Completion {
  const nothing = { from: line.length, options: [] };
  if (line.length > LONGEST_LINE || withoutComment(line) !== line) return nothing;
  const words = splitWords(line);
  const current = /\S$/.test(line) ? words.pop()! : { text: "", option: undefined, start: line.length };
  const [first, ...before] = words;
  if (!first) return startingWith(current.text, current.start, commandsOf(battle.pack).keys());
  const command = commandsOf(battle.pack).get(first.text);
  if (!command) return nothing;

  const given = before.filter(({ option }) => option === undefined).map(({ text }) => text);
  const parameters = Object.values(command.args);
  const rest = parameters.slice(0, given.length + 1).find((parameter) => parameter.rest);
  if (rest?.complete) return startingWith(current.text, current.start, rest.complete(battle, given));
  if (rest) return inFormula(battle, line);
  if (current.option !== undefined) {
    const values = command.options[current.option]?.complete?.(battle, given) ?? [];
    return startingWith(current.text, current.start + current.option.length + 1, values);
  }
  const next = parameters[given.length];
  const found = startingWith(current.text, current.start, next?.complete?.(battle, given) ?? []);
  if (next && !next.optional) return found;
  const unused = optionNames(command, battle).filter((name) => !before.some(({ option }) => option === name));
  found.options.push(...startingWith(current.text, current.start, unused, (name) => `${name}=`).options);
  return found;
}
