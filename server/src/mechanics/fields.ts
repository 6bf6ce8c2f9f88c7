// Fields that several mechanics have in common.

import {
  expectWord,
  field,
  SCALINGS,
  z,
  type Formula,
  type Linker,
  type ScalingKind,
} from "../engine/index.ts";

const HEARING = { add: ["event"] };

/** A number that may read `event`. */
export const eventNumber = (): ReturnType<typeof field.number> => field.scoped(HEARING, field.number());
export const eventChance = (): ReturnType<typeof field.chance> => field.scoped(HEARING, field.chance());

export const eventCondition = field
  .scoped(HEARING, field.condition())
  .optional()
  .describe("It applies only to events for which this holds.");
export const schools = field
  .list(field.ref("schools"))
  .optional()
  .describe("Only damage of these schools, or their children.");
/** Tags that pick buffs out. */
export const buffTags = field.list(
  field.custom(field.word(), (tag, link) => {
    expectWord("buff tag", tag, link);
    return tag;
  }),
);
export const charges = field
  .number()
  .optional()
  .describe("How often it works before its buff ends as `depleted`.");
export const smooth = z
  .boolean()
  .default(false)
  .describe("Each miss makes the next try likelier, at the same long-run chance.");

type Scalings = Partial<Record<ScalingKind, Formula>>;

/** Those of `add`, `increase` and `multiply` that were written. */
export function scalingsOf(config: Scalings): [ScalingKind, Formula][] {
  return SCALINGS.flatMap((kind) => (config[kind] ? [[kind, config[kind]] as [ScalingKind, Formula]] : []));
}

/** Whole numbers this large are nearly always a percentage without its sign. */
const SUSPICIOUS = 5;

export function warnOfMissingPercent({ increase }: Scalings, link: Linker): void {
  const value = increase?.constant;
  if (value === undefined || Math.abs(value) < SUSPICIOUS || increase!.text.includes("%")) return;
  link.at("increase").warn(`an increase of ${value} is ${value * 100}%; did you mean ${value}%?`);
}
