// The top of a table: its header, and the rows of types and labels that often stand under it.
import { type Cell, trimCell } from "./cells.ts";
import type { Merges } from "./layout.ts";
import {
  breaksTypes,
  ID_LABEL,
  ID_TYPE,
  kindOf,
  mayDescribeColumns,
  type RowText,
  TYPE,
} from "./row-kinds.ts";
import { type ColumnUnit, unitNamed } from "./units.ts";

/** The header must be among this many first rows. */
export const HEADER_ROWS = 50;
/** How many rows of types, labels and the like may stand with it. */
const HEADING_ROWS = 5;

export const LITERAL = /^(script|(.*\.)?(name|description|icon))$/i;

/** In a first column of notes, these mark a row of types or labels, or one that is switched off. */
const ROW_MARKER = /^(#$|##)/;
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
  /** The rows of the body that may not be definitions, each with the reason. */
  doubts: Map<number, string>;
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
  return (
    ID_LABEL.test(text) ||
    /^(key|identifier)$|^\S*[ _-]id$|^id[ _-]\S*$/i.test(text) ||
    /^\w*[a-z]I[dD]$/.test(text)
  );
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

export function isMarked(headers: readonly Header[], cells: readonly Cell[]): boolean {
  return headers[0]!.name.startsWith("#") && ROW_MARKER.test(textOf(cells[0]));
}

const SKIP_IT = "put # before its id to skip it";
const looksLike = (what: string): string =>
  `this could be a row of ${what} or a definition; ${SKIP_IT}, or move it further down to keep it`;

export function readHeading(rows: readonly Cell[][], merges: Merges): Heading | undefined {
  const top = findHeader(rows);
  if (top < 0) return undefined;
  const idColumn = rows[top]!.findIndex(isIdHeader);
  const bottom = Math.min(merges.at(top, idColumn).bottom, top + HEADING_ROWS);
  const headers = headersOf(rows, top, bottom, merges);

  const heading: Heading = { top, body: bottom + 1, idColumn, headers, doubts: new Map() };
  findBody(rows, heading);
  return heading;
}

/** Moves `body` past the rows that surely describe the columns, and notes those that only may. */
function findBody(rows: readonly Cell[][], heading: Heading): void {
  const { headers, idColumn, doubts } = heading;
  const textAt = (row: number): RowText => ({
    id: textOf(rows[row]![idColumn]),
    cells: headers.flatMap(({ name: header }, at) => {
      const text = at !== idColumn && isField(header) ? textOf(rows[row]![at]) : "";
      return text ? { header, text, literal: LITERAL.test(header) } : [];
    }),
  });
  const filled = [...rows.keys()].slice(heading.body).filter((row) => {
    const cells = rows[row]!;
    return cells.some(textOf) && !isMarked(headers, cells) && !textOf(cells[idColumn]).startsWith("#");
  });

  let next = 0;
  for (; next < Math.min(filled.length, HEADING_ROWS); next++) {
    const [row, under] = [filled[next]!, filled[next + 1]];
    const kind = kindOf(textAt(row));
    if (kind === "values") break;
    if (kind === "words" || kind.endsWith("?")) {
      const overTypes = under !== undefined && kindOf(textAt(under)) === "types";
      if (!overTypes && kind === "words") break;
      if (!overTypes || (kind !== "labels?" && !breaksTypes(textAt(row), textAt(under)))) {
        doubts.set(row, looksLike(kind === "types?" ? "types" : "labels"));
        if (overTypes) doubts.set(under, `this looks like a row of types; ${SKIP_IT}`);
        next += overTypes ? 2 : 1;
        break;
      }
    }
    heading.body = row + 1;
  }
  // Sorting a sheet carries such rows in among the rest.
  for (const row of filled.slice(next)) {
    const cell = rows[row]![idColumn];
    const kind = mayDescribeColumns(textOf(cell)) && !isIdHeader(cell) && kindOf(textAt(row));
    if (kind === "types" || kind === "labels")
      doubts.set(row, `this looks like a row of ${kind} among the definitions; ${SKIP_IT}`);
  }
}

const NOTES = /^(#|(notes?|comments?|remarks?|备注)$)/i;

/** Whether a header names a field, and is neither missing nor that of a column of notes. */
export function isField(name: string): boolean {
  return name !== "" && !NOTES.test(name);
}
