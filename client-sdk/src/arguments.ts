// Plain JavaScript has no compiler to catch these mistakes, and a validator would weigh on the browser bundle.
import { isMap } from "../../shared/is-map.ts";
import { MOST_COMMAND } from "../../shared/wire/index.ts";
import { FrayError } from "./errors.ts";
import type { BattleEvents } from "./types.ts";

/** What a value should be, in words and as a test. */
export type Rule = readonly [wanted: string, fits: (value: unknown) => boolean];

/** A rule for every option, so that a new option cannot be left out. */
export type Rules<Options> = Record<keyof Options, Rule>;

export const TEXT: Rule = ["a string", (value) => typeof value === "string"];
export const NUMBER: Rule = ["a number", (value) => typeof value === "number"];
export const FLAG: Rule = ["true or false", (value) => typeof value === "boolean"];
export const FUNCTION: Rule = ["a function", (value) => typeof value === "function"];

export const orNull = ([wanted, fits]: Rule): Rule => [wanted, (value) => value === null || fits(value)];

/** Goes by a method and not by class, so that polyfills and stand-ins pass. */
export const having = (method: string, wanted: string): Rule => [
  wanted,
  (value) => isMap(value) && typeof value[method] === "function",
];

function describe(value: unknown): string {
  if (typeof value === "string") return `"${value}"`;
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return "an array";
  return isMap(value) ? "an object" : String(value);
}

export function check(what: string, value: unknown, [wanted, fits]: Rule): void {
  if (!fits(value)) throw new FrayError("badRequest", `${what} must be ${wanted}, not ${describe(value)}`);
}

export function unknownName(noun: string, name: string, known: readonly string[]): FrayError {
  return new FrayError("badRequest", `There is no ${noun} "${name}"; expected one of ${known.join(", ")}`);
}

/** An option that is `undefined` counts as left out. */
export function checkOptions(options: unknown, rules: Record<string, Rule>): void {
  const known = Object.keys(rules);
  check("The options", options, [`an object such as { ${known.join(", ")} }`, isMap]);
  for (const [name, value] of Object.entries(options as object)) {
    if (!known.includes(name)) throw unknownName("option", name, known);
    if (value !== undefined) check(`The option "${name}"`, value, rules[name]!);
  }
}

export const EVENTS = Object.keys({
  tick: true,
  unitAdded: true,
  unitRemoved: true,
  spawned: true,
  despawned: true,
  buffChanged: true,
  combat: true,
  announcement: true,
  offer: true,
  custom: true,
  lobby: true,
  chat: true,
  ping: true,
  rematch: true,
  ended: true,
  loot: true,
  status: true,
  closed: true,
  acknowledged: true,
  corrected: true,
} satisfies Record<keyof BattleEvents, true>);

export const TARGET: Rule = [
  "a unit, a unit's id or { x, y }",
  (at) => (isMap(at) ? Number.isInteger(at.id) || [at.x, at.y].every(Number.isFinite) : Number.isInteger(at)),
];

export const UNIT: Rule = ["a unit or a unit's id", (unit) => Number.isInteger(isMap(unit) ? unit.id : unit)];

export const COMMAND: Rule = [
  `at most ${MOST_COMMAND} characters as JSON`,
  (message) => JSON.stringify(message).length <= MOST_COMMAND,
];

export const SEAT: Rule = [
  "a seat or a seat's index",
  (seat) => Number.isInteger(isMap(seat) ? seat.index : seat),
];

export const POINT: Rule = ["{ x, y }", (at) => isMap(at) && [at.x, at.y].every(Number.isFinite)];

export const LISTENERS: Rule = ['"team" or "all"', (to) => to === "team" || to === "all"];

export const RESERVATION: Rule = [
  "what `matchMaker` gave the server",
  (value) => isMap(value) && typeof value.sessionId === "string",
];
