import {
  area,
  chance,
  condition,
  constant,
  duration,
  number,
  place,
  steady,
  ticks,
  unit,
} from "../formulas/fields.ts";
import { skill } from "../skills/field.ts";
import { steps } from "../steps/link.ts";
import { search } from "../steps/search.ts";
import { targets } from "../steps/targets.ts";
import { custom, keyedBy, list, ref, scoped, word } from "./custom-field.ts";

/** Zod schemas for the fields of a definition. What they parse arrives compiled and linked. */
export const field = {
  number,
  constant,
  condition,
  chance,
  duration,
  ticks,
  unit,
  place,
  area,
  skill,
  steady,
  word,
  ref,
  list,
  keyedBy,
  steps,
  targets,
  search,
  scoped,
  custom,
};
