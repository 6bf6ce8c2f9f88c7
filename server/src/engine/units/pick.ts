import { z } from "zod";
import type { Context, Point } from "../context.ts";
import { linkNumber } from "../formulas/fields.ts";
import { deferred } from "../pack/custom-field.ts";
import type { Linker } from "../pack/linker.ts";
import { unknownName } from "../support/names.ts";
import { distanceBetween } from "./relations.ts";
import type { Unit } from "./unit.ts";

/** How much a unit is wanted. */
type Score = (unit: Unit, centre: Point, ctx: Context) => number;

/** One way to choose among units, for searches and trees alike. */
export interface Picker {
  /** Its word, or its formula. */
  readonly name: string;
  readonly score: Score;
}

const SCORES: Record<string, (stream: string) => Score> = {
  nearest: () => (unit, centre) => -distanceBetween(unit.body, centre),
  farthest: () => (unit, centre) => distanceBetween(unit.body, centre),
  weakest: () => (unit) => -unit.hp,
  random: (stream) => (_unit, _centre, ctx) => ctx.battle.stream(stream).next(),
};

/** One of the words, or of `more` that pick the nearest unless the caller knows better; or a formula of `target`. */
export function pickField(...more: string[]): z.ZodType<Picker, string> {
  const words = [...more, ...Object.keys(SCORES)];
  return deferred(z.union([z.enum(words), z.string()]), (name, link): Picker => {
    if (words.includes(name))
      return { name, score: (SCORES[name] ?? SCORES.nearest!)(`${link.definition} pick`) };
    if (/^\w*$/.test(name)) link.error(unknownName("value", name, words));
    return { name, score: /^\w*$/.test(name) ? () => 0 : byFormula(name, link) };
  });
}

function byFormula(text: string, link: Linker): Score {
  const formula = linkNumber(text, link.within({ add: ["target", "outer"] }));
  return (target, _centre, ctx) => formula(ctx.about(target));
}

/** The most wanted first. Ties keep their order. With `most`, only so many. */
export function inPickOrder(
  units: readonly Unit[],
  { score }: Picker,
  centre: Point,
  ctx: Context,
  most = Infinity,
): Unit[] {
  const scored = units.map((unit) => ({ unit, wanted: score(unit, centre, ctx) || 0 }));
  if (most === 1 && units.length > 0) return [scored.reduce((a, b) => (b.wanted > a.wanted ? b : a)).unit];
  return scored
    .sort((a, b) => b.wanted - a.wanted)
    .slice(0, most)
    .map(({ unit }) => unit);
}
