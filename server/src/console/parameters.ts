import { type Battle, type Sections, type Unit, unknownName, wholeTicks } from "../engine/index.ts";
import { ConsoleError, type Parameter } from "./command.ts";
import { departedFrom } from "./memory.ts";

const NUMBER = /^([+-]?(?:\d+\.?\d*|\.\d+))(?:e([+-]?\d{1,3}))?(%)?$/i;
const DURATION = /^(\d+\.?\d*|\.\d+)(s|ms|t)?$/;
/** Far beyond any game, and far below where sums lose whole numbers. */
const LARGEST = 1e12;
/** Metres from the origin. */
const FURTHEST = 100_000;

/** A unit's name, or `@ID` where another unit has the name first. */
function handleOf(unit: Unit): string {
  return unit.battle.named(unit.name) === unit || unit.gone ? unit.name : `@${unit.id}`;
}

function unitNames(battle: Battle): string[] {
  return battle.units.map(handleOf);
}

function unit({ departed = false } = {}): Parameter<Unit> {
  return {
    label: "NAME",
    parse(word, battle) {
      const found =
        (/^@\d+$/.test(word) ? battle.unit(Number(word.slice(1))) : undefined) ?? battle.named(word);
      if (found) return found;
      const gone = departedFrom(battle).get(word);
      if (gone && departed) return gone;
      throw new ConsoleError(
        gone ? `${word} has left the battle` : unknownName("unit", word, unitNames(battle)),
      );
    },
    complete: unitNames,
  };
}

function ref<S extends keyof Sections>(section: S, label: string): Parameter<Sections[S]> {
  return {
    label,
    parse(word, { pack }) {
      const table = pack.table(section);
      const found = table.get(word);
      if (!found)
        throw new ConsoleError(unknownName(pack.registry.sections.get(section)!.noun, word, table.ids()));
      return found;
    },
    complete: ({ pack }) => pack.table(section).ids(),
  };
}

function choice(label: string, noun: string, names: (battle: Battle) => Iterable<string>): Parameter<string> {
  return {
    label,
    parse(word, battle) {
      const known = [...names(battle)];
      if (!known.includes(word)) throw new ConsoleError(unknownName(noun, word, known));
      return word;
    },
    complete: names,
  };
}

function number({ label = "N", min = -LARGEST, max = LARGEST, whole = false } = {}): Parameter<number> {
  return {
    label,
    parse(word) {
      const [, digits, exponent = 0, percent] = NUMBER.exec(word) ?? [];
      const value = Number(`${digits}e${Number(exponent) - (percent ? 2 : 0)}`);
      if (Number.isNaN(value) || (whole && !Number.isInteger(value))) {
        throw new ConsoleError(`expected a ${whole ? "whole " : ""}number, got "${word}"`);
      }
      if (value < min) throw new ConsoleError(`expected at least ${min}, got ${word}`);
      if (value > max) throw new ConsoleError(`expected at most ${max}, got ${word}`);
      return value;
    },
  };
}

function duration(): Parameter<number> {
  return {
    label: "DURATION",
    parse(word, { pack }) {
      const [, digits, suffix] = DURATION.exec(word) ?? [];
      const amount = Number(digits);
      if (digits === undefined)
        throw new ConsoleError(`expected a duration such as 2s, 500ms or 12t, got "${word}"`);
      if (!suffix && amount !== 0)
        throw new ConsoleError(`a duration needs a unit: write ${word}s, ${word}ms or ${word}t`);
      return wholeTicks(
        suffix === "t" ? amount : (amount * pack.settings.tickRate) / (suffix === "ms" ? 1000 : 1),
      );
    },
  };
}

/** The kinds of word that commands take. */
export const arg = {
  /** A unit by its name or `@ID`. With `departed`, also one that the console has despawned. */
  unit,
  /** The id of a definition in a section, read as its config. */
  ref,
  /** One of a list of words. */
  choice,
  /** Such as `3`, `-0.5` or `30%`. */
  number,
  /** Such as `2s`, read as ticks. */
  duration,
  /** Any word. */
  word: (label: string): Parameter<string> => ({ label, parse: (word) => word }),
  /** The rest of the line. */
  rest: (label: string): Parameter<string> => ({ label, parse: (text) => text, rest: true }),
  optional: <T>(parameter: Parameter<T>): Parameter<T | undefined> => ({ ...parameter, optional: true }),
};

export function coordinate(label: string): Parameter<number> {
  return number({ label, min: -FURTHEST, max: FURTHEST });
}
