// Tells a definition from the rows of types, labels and the like that often stand under a header.
import { readNumeral } from "./numbers.ts";

const NUMBERS = "u?int(eger|8|16|32|64)?|(big|small|tiny)int|u?long|num(ber|eric)?";
const FIGURES = `${NUMBERS}|u?short|byte|float(32|64)?|double|decimal|real|bool(ean)?`;
const TEXTS = "str(ing)?|text|n?(var)?char|uuid|guid";
const typeAmong = (names: string): RegExp => new RegExp(`^\\(?(${names})([?!)]|\\[\\]|\\s*[<(#,].*)?$`, "i");

export const TYPE = typeAmong(`${FIGURES}|${TEXTS}|enum|list|array|map|dict|json|yaml|duration|formula|any`);
export const ID_TYPE = typeAmong(`${NUMBERS}|${TEXTS}|(primary )?key|pk`);
const FIGURE_TYPE = typeAmong(FIGURES);
/** Unlike `int` or `text`, these are seldom the id of anything. */
const SURE_TYPE = typeAmong("string|n?varchar");
/** Which side of a game a column is exported to, or whether it must be filled in. */
const FLAGS = [/^(c|s|cs|sc|c[,|]s|client|server|both|all)$/i, /^(required|optional|unique)$/i];
/** What only a row of labels calls the id column. */
export const ID_LABEL =
  /^(((unique|row|buff|item|skill|unit|set|stat|encounter) |\P{ASCII}+ ?)?id|\P{ASCII}*(编号|編號|序号|主键|番号|識別子|아이디))$/iu;
/** What a row of labels may call it, and a definition may be called too. */
const ID_WORD =
  /^(identifi(er|ant|cador)|((unique|row|buff|item|skill|unit) )?(key|code)|number|nummer|n[or]\.?|kennung|schlüssel|clé|clave|código|код|ключ)$/i;

export interface RowText {
  id: string;
  /** Its cells that are not empty, under the fields. A `literal` one is free text, such as a name. */
  cells: { header: string; text: string; literal: boolean }[];
}

/** `words` is a definition, unless the row under it shows otherwise. A kind with `?` could as well be a definition. */
export type RowKind = "types" | "types?" | "flags" | "labels" | "labels?" | "words" | "values";

const squeezed = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, "");

function asTypes({ id, cells }: RowText): RowKind | undefined {
  if (!ID_TYPE.test(id)) return undefined;
  const typed = cells.filter(({ text }) => TYPE.test(text));
  // Some may be types of the studio's own; but a name is always text.
  if (2 * typed.length < cells.length || cells.some((cell) => cell.literal && !typed.includes(cell)))
    return undefined;
  // `int,INT` is a stat with its name, and `string,String,hand` an item.
  const telling = typed.filter(
    ({ text, literal }) => !literal || (text === id ? SURE_TYPE.test(id) : squeezed(text) !== squeezed(id)),
  );
  if (telling.length === 0) return SURE_TYPE.test(id) && typed.length === cells.length ? "types?" : undefined;
  return 2 * typed.length > cells.length ? "types" : "types?";
}

function asLabels({ id, cells }: RowText): RowKind | undefined {
  if (ID_LABEL.test(id)) return "labels";
  const fieldOf = (header: string): string => squeezed(header.split(".").at(-1)!);
  const same = cells.filter(({ header, text }) => squeezed(text) === fieldOf(header));
  if (!ID_WORD.test(id)) return same.length > 0 ? "labels?" : undefined;
  const alike = cells.filter(({ header, text }) => squeezed(text).includes(fieldOf(header)));
  if (same.length > 0 && 2 * alike.length > cells.length) return "labels";
  // `key,Key` and `key,Old key` are items.
  const named = cells.some(({ text, literal }) => literal && squeezed(text).includes(squeezed(id)));
  return same.length > 0 || (!named && id !== id.toLowerCase()) ? "labels?" : undefined;
}

export function kindOf(row: RowText): RowKind {
  const { id, cells } = row;
  if (id === "" || readNumeral(id) || cells.some(({ text }) => readNumeral(text))) return "values";
  const flagged = (flag: RegExp): boolean => flag.test(id) && cells.every(({ text }) => flag.test(text));
  const telling = cells.some(({ text, literal }) => !literal || squeezed(text) !== squeezed(id));
  return asTypes(row) ?? (telling && FLAGS.some(flagged) ? "flags" : (asLabels(row) ?? "words"));
}

/** Whether a row with this id could be anything but a definition. It spares most rows a closer look. */
export function mayDescribeColumns(id: string): boolean {
  return ID_TYPE.test(id) || ID_LABEL.test(id) || ID_WORD.test(id);
}

/** Whether a row has plain words where the types under it ask for a number, as no definition can. */
export function breaksTypes(row: RowText, types: RowText): boolean {
  if (FIGURE_TYPE.test(types.id)) return true;
  return row.cells.some(
    ({ header, text }) =>
      /^(?!(true|false|yes|no)$)[\p{L} ]+$/iu.test(text) &&
      types.cells.some((type) => type.header === header && FIGURE_TYPE.test(type.text)),
  );
}
