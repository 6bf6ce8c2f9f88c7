import { readYaml } from "../parse/yaml.ts";
import { type Marks, readNumeral } from "./numbers.ts";

/** A cell as its file holds it. Text is trimmed, and an empty cell is `null`. */
export type Cell = string | number | boolean | Date | null;

export type Reading = { value: unknown } | { refusal: string };

/** Excel writes booleans to CSV in the language of its user. */
const TRUE = /^([Tt]rue|TRUE|WAHR|VRAI|VERDADERO|VERDADEIRO|VERO|WAAR|PRAWDA|ИСТИНА)$/;
const FALSE = /^([Ff]alse|FALSE|FALSCH|FAUX|FALSO|ONWAAR|FAŁSZ|ЛОЖЬ)$/;
const SPREADSHEET_ERROR = /^(#N\/A|#NV|#{4,}|#[\p{Lu}_/0]+[!?]|Err:\d+)$/u;
const INLINE_YAML = /^[[{"']/;

export function trimCell(cell: Cell): Cell {
  return typeof cell === "string" ? cell.trim() || null : cell;
}

/** What a cell means. `literal` columns, such as a name, keep their text whatever it looks like. */
export function readCell(cell: Cell, literal: boolean, marks: Marks): Reading {
  if (cell instanceof Date) {
    return { refusal: "the spreadsheet made a date of this; format the cell as text and type it again" };
  }
  if (typeof cell !== "string") return { value: literal && cell !== null ? String(cell) : cell };
  if (SPREADSHEET_ERROR.test(cell)) {
    return { refusal: `the spreadsheet has no value here (${cell}); repair its formula and save it again` };
  }
  if (literal) return { value: cell };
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
