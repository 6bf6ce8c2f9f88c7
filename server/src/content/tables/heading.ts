// The top of a table: its header, and the rows of types and labels that often stand under it.
import { type Cell, trimCell } from "./cells.ts";
import type { Merges } from "./layout.ts";
import { readNumeral } from "./numbers.ts";
import { type ColumnUnit, unitNamed } from "./units.ts";

/** The header must be among this many first rows. */
export const HEADER_ROWS = 50;
/** How many rows of types, labels and the like may stand with it. */
const HEADING_ROWS = 5;

export const LITERAL = /^(script|(.*\.)?(name|description|icon))$/i;

const SCALARS =
  "u?int(eger|8|16|32|64)?|u?long|u?short|byte|float(32|64)?|double|decimal|num(ber)?|str(ing)?|text";
const TYPE = new RegExp(
  `^\\(?(${SCALARS}|bool(ean)?|enum|list|array|map|dict|json|yaml|duration|formula|any)([?!]|\\[\\]|\\s*[<(#,].*)?$`,
  "i",
);
const ID_TYPE = /^(u?int(eger|8|16|32|64)?|u?long|num(ber)?|str(ing)?|text)([?!]|\s*[(#].*)?$/i;
/** Which side of a game a column is exported to. */
const SIDE = /^(c|s|cs|sc|c[,|]s|client|server|both|all)$/i;
/** What a row of labels calls the id column. */
const ID_LABEL =
  /^(identifier|((unique|row|buff|item|skill|unit|set|stat|encounter) |\P{ASCII}+ ?)?id|\P{ASCII}*(编号|編號|序号|主键|番号|識別子|아이디))$/iu;
const SUFFIX = /^(.*\S)\s*(?:[([（]\s*([^()[\]（）]{1,20}?)\s*[)\]）]|[:|]\s*(\S{1,20}))$/;
const LONGEST_HEADER = 1000;

export interface Header {
  /** Without its unit or type. Empty if the column has none. */
  name: string;
  unit?: ColumnUnit | undefined;
}

export interface Heading {
  top: number;
  /** The first row that may be a definition. */
  body: number;
  idColumn: number;
  headers: Header[];
}

function textOf(cell: Cell | undefined): string {
  const trimmed = trimCell(cell ?? null);
  return trimmed === null || (typeof trimmed === "object" && "refusal" in trimmed) ? "" : String(trimmed);
}

function readHeader(text: string): Header {
  const [, name, bracketed, typed] = (text.length <= LONGEST_HEADER && SUFFIX.exec(text)) || [];
  if (name === undefined) return { name: text };
  const suffix = bracketed ?? typed ?? "";
  const unit = unitNamed(suffix);
  return unit || TYPE.test(suffix) ? { name, unit } : { name: text };
}

export function isIdHeader(cell: Cell | undefined): boolean {
  return typeof cell === "string" && /^\s*id/i.test(cell) && /^id$/i.test(readHeader(cell.trim()).name);
}

/** Whether a cell may have been meant as the `id` header, as `Item ID` or `key` may. */
export function resemblesIdHeader(cell: Cell): boolean {
  const text = textOf(cell);
  return ID_LABEL.test(text) || /^key$|^\S*[ _-]id$|^id[ _-]\S*$/i.test(text) || /^\w*[a-z]I[dD]$/.test(text);
}

/** The header is the first row with an `id` column; titles and notes may stand above it. */
export function findHeader(rows: readonly Cell[][]): number {
  const first = rows.slice(0, HEADER_ROWS).findIndex((row) => row.some(isIdHeader));
  const column = rows[first]?.findIndex(isIdHeader) ?? -1;
  // A row of labels that starts with `ID` may stand over the names of the fields, and types between them.
  const idAt = (row: number): string => textOf(rows[row]?.[column]);
  const next = first + (ID_TYPE.test(idAt(first + 1)) ? 2 : 1);
  return idAt(first) !== "id" && idAt(next) === "id" ? next : first;
}

/** Where `id` is merged over several rows, `stats` merged over `attack` and `speed` names two fields. */
function headersOf(rows: readonly Cell[][], top: number, bottom: number, merges: Merges): Header[] {
  return rows[top]!.map((_cell, column) => {
    const parts: string[] = [];
    if (merges.at(bottom, column).left < column) return { name: "" };
    for (let row = top; row <= bottom; row = Math.max(row, merges.at(row, column).bottom) + 1) {
      const range = merges.at(row, column);
      parts.push(textOf(rows[range.top]?.[range.left]));
    }
    return readHeader(parts.filter(Boolean).join("."));
  });
}

type RowKind = "types" | "sides" | "labels" | "words" | "values";

/** What a row near the header holds, from its id and its cells under the fields. */
function kindOf(id: string, cells: { text: string; literal: boolean }[]): RowKind {
  if (cells.some(({ text }) => readNumeral(text))) return "values";
  // `int,INT` is a stat with its name, so a name that repeats the id proves nothing.
  const telling = cells.filter(({ text, literal }) => !literal || text.toLowerCase() !== id.toLowerCase());
  const isType = ({ text }: { text: string }): boolean => TYPE.test(text);
  const proved = /^string$/i.test(id) || (ID_TYPE.test(id) && telling.some(isType));
  // Half are enough, as the rest may be types of the studio's own; but a name is always text.
  const typed = 2 * cells.filter(isType).length >= cells.length;
  if (proved && typed && cells.every((cell) => !cell.literal || isType(cell))) return "types";
  if (SIDE.test(id) && telling.length > 0 && cells.every(({ text }) => SIDE.test(text))) return "sides";
  if (ID_LABEL.test(id)) return "labels";
  return id === "" || readNumeral(id) ? "values" : "words";
}

export function readHeading(rows: readonly Cell[][], merges: Merges): Heading | undefined {
  const top = findHeader(rows);
  if (top < 0) return undefined;
  const idColumn = rows[top]!.findIndex(isIdHeader);
  const bottom = Math.min(merges.at(top, idColumn).bottom, top + HEADING_ROWS);
  const headers = headersOf(rows, top, bottom, merges);

  let body = bottom + 1;
  for (let row = body; row <= bottom + HEADING_ROWS && row < rows.length; row++) {
    const texts = rows[row]!.map(textOf);
    if (texts.every((text) => text === "")) continue;
    const cells = headers.flatMap(({ name }, at) =>
      at !== idColumn && isField(name) && texts[at] ? { text: texts[at], literal: LITERAL.test(name) } : [],
    );
    const kind = kindOf(texts[idColumn] ?? "", cells);
    if (kind === "values") break;
    // One row of other words counts as labels only right above the types.
    if (kind === "words" && row > body) break;
    if (kind === "words") continue;
    if (kind !== "types" && rows.slice(body, row).some((between) => between.some(textOf))) break;
    body = row + 1;
  }
  return { top, body, idColumn, headers };
}

const NOTES = /^(#|(notes?|comments?|remarks?|备注)$)/i;

/** Whether a header names a field, and is neither missing nor that of a column of notes. */
export function isField(name: string): boolean {
  return name !== "" && !NOTES.test(name);
}
