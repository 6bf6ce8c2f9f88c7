import { readYaml } from "../parse/yaml.ts";
import { type Marks, readNumeral } from "./numbers.ts";

/** Why a cell has no value that can be used. */
export interface Flaw {
  refusal: string;
}

/** A cell as its file holds it. Text is trimmed, and an empty cell is `null`. */
export type Cell = string | number | boolean | Date | Flaw | null;

export type Reading = { value: unknown } | Flaw;

/** Excel writes booleans to CSV in the language of its user. */
const TRUE = /^([Tt]rue|TRUE|WAHR|VRAI|VERDADERO|VERDADEIRO|VERO|WAAR|PRAWDA|ИСТИНА)$/;
const FALSE = /^([Ff]alse|FALSE|FALSCH|FAUX|FALSO|ONWAAR|FAŁSZ|ЛОЖЬ)$/;
const SPREADSHEET_ERROR = /^(#N\/[ABD]|#Н\/Д|#NV|#GETTING_DATA|#{4,}|#[¡¿]?[\p{Lu}_/0]+[!?]|Err:\d+)$/u;
/** As a formula, each of these would be a division or a subtraction. */
const DATE = /^((19|20)\d\d([-/])\d\d?\3\d\d?|\d\d?([-/])\d\d?\4(19|20)\d\d|\d\d?\/\d\d?\/\d\d)$/;
const INLINE_YAML = /^[[{"']/;

const MADE_A_DATE: Flaw = {
  refusal: "the spreadsheet made a date of this; format the cell as text and type it again",
};

export function trimCell(cell: Cell): Cell {
  return typeof cell === "string" ? cell.trim() || null : cell;
}

export function noValue(error: string): Flaw {
  return { refusal: `the spreadsheet has no value here (${error}); repair its formula and save it again` };
}

/** Set if a cell holds an error or a date, which no column takes. */
export function flawIn(cell: Cell): Flaw | undefined {
  if (cell instanceof Date) return MADE_A_DATE;
  if (typeof cell === "string") return SPREADSHEET_ERROR.test(cell) ? noValue(cell) : undefined;
  return typeof cell === "object" ? (cell ?? undefined) : undefined;
}

/** What a cell means. `literal` columns, such as a name, keep their text whatever it looks like. */
export function readCell(cell: Cell, literal: boolean, marks: Marks): Reading {
  const flaw = flawIn(cell);
  if (flaw) return flaw;
  if (typeof cell !== "string") return { value: literal && cell !== null ? String(cell) : cell };
  if (literal) return { value: cell };
  if (DATE.test(cell)) return MADE_A_DATE;
  if (TRUE.test(cell) || FALSE.test(cell)) return { value: TRUE.test(cell) };

  const numeral = readNumeral(cell);
  if (numeral?.doubtful && numeral.doubtful !== marks.decimal) {
    const whole = cell.normalize("NFKC").replace(numeral.doubtful, "");
    if (numeral.doubtful === marks.thousands) return { value: readNumeral(whole)?.value };
    const decimal = cell.replace(/[.,]\d{3}/, (fraction) => `${fraction}0`);
    return { refusal: `${cell} is ambiguous; write ${whole} for thousands, or ${decimal} for a decimal` };
  }
  if (numeral) return { value: numeral.value };
  if (!INLINE_YAML.test(cell)) return { value: cell };

  const { documents, mistakes } = readYaml(cell);
  const mistake = mistakes[0]?.message ?? (documents.length === 1 ? undefined : "it must be one value");
  return mistake
    ? { refusal: `this cell's YAML cannot be read: ${mistake}` }
    : { value: documents[0]?.value };
}
