import { inBatches, type ParsedTable, type Row } from "../parse/parsed.ts";
import { errorAt, type Place } from "../problems.ts";
import { type Cell, readCell, trimCell } from "./cells.ts";
import { type Mark, type Marks, marksFrom, readNumeral } from "./numbers.ts";

/** The cells of a CSV file or of one sheet. */
export interface Grid {
  file: string;
  sheet?: string;
  rows: Cell[][];
  /** The line on which each row starts, where a cell may span lines. */
  lines?: number[];
  usualMark?: Mark;
}

/** The header must be among this many first rows. */
export const HEADER_ROWS = 50;

const NOTES = /^(#|(notes?|comments?|remarks?|备注)$)/i;
const LITERAL = /^(script|(.*\.)?(name|description|icon))$/i;
const TOTALS = /^((grand |sub)?totals?|sum|summe|gesamt|合计|总计):?$/i;

export function columnLetters(index: number): string {
  const letter = String.fromCharCode(65 + (index % 26));
  return index < 26 ? letter : columnLetters(Math.floor(index / 26) - 1) + letter;
}

export function cellName(sheet: string | undefined, letters: string, row: number): string {
  return `${sheet === undefined ? "" : `${sheet}!`}${letters}${row}`;
}

export function placeIn(grid: Grid, row: number, column: number): Place {
  const cell = cellName(grid.sheet, columnLetters(column), row + 1);
  return { file: grid.file, line: grid.lines?.[row] ?? row + 1, cell };
}

function isIdHeader(cell: Cell): boolean {
  return typeof cell === "string" && cell.trim().toLowerCase() === "id";
}

/** The header is the first row with an `id` column; titles and notes may stand above it. */
export function findHeader(rows: readonly Cell[][]): number {
  return rows.slice(0, HEADER_ROWS).findIndex((row) => row.some(isIdHeader));
}

function marksOf(rows: readonly Cell[][], columns: readonly number[], usual?: Mark): Marks {
  const proved = new Set<Mark>();
  for (const row of rows) {
    for (const column of columns) {
      const cell = row[column];
      const proves = typeof cell === "string" ? readNumeral(cell)?.proves : undefined;
      if (proves) proved.add(proves);
    }
  }
  return marksFrom(proved, usual);
}

/** Finds a grid's header and reads the rows under it. Which fields the headers name is decided later. */
export function readGrid(grid: Grid): ParsedTable {
  const table: ParsedTable = { sheet: grid.sheet, columns: [], batches: [], problems: [] };
  const refuse = (row: number, column: number, message: string): void => {
    table.problems.push(errorAt(placeIn(grid, row, column), message));
  };
  const top = findHeader(grid.rows);
  const headers = grid.rows[top]?.map((cell) => String(trimCell(cell) ?? ""));
  if (!headers) return table;

  const idColumn = headers.findIndex(isIdHeader);
  const used = [...headers.keys()].filter((at) => at !== idColumn && headers[at] && !NOTES.test(headers[at]));
  const literal = new Set(used.filter((at) => LITERAL.test(headers[at] ?? "")));
  table.header = { row: top + 1, line: placeIn(grid, top, 0).line, idLetters: columnLetters(idColumn) };
  table.columns = used.map((at) => ({ header: headers[at] ?? "", letters: columnLetters(at) }));

  const body = grid.rows.slice(top + 1).map((row) => row.map(trimCell));
  const numeric = used.filter((at) => !literal.has(at));
  const marks = marksOf(body, numeric, grid.usualMark);
  const last = body.findLastIndex((row) => row.some((cell) => cell !== null));
  const rows: Row[] = [];
  for (const [offset, cells] of body.entries()) {
    const row = top + 1 + offset;
    const id = readCell(cells[idColumn] ?? null, true, marks);
    const first = cells.find((cell) => cell !== null);
    if (first === undefined) continue;
    if ("refusal" in id) {
      refuse(row, idColumn, id.refusal);
      continue;
    }
    if (String(id.value ?? first).startsWith("#")) continue;

    const stray = cells.findIndex((cell, at) => cell !== null && !headers[at]);
    if (stray >= 0) {
      refuse(row, stray, "this column has no header; name it, or quote a value that holds the separator");
    }
    if (typeof id.value !== "string") {
      if (used.some((at) => (cells[at] ?? null) !== null)) {
        refuse(row, idColumn, "this row has no id; give it one, or put # here to keep the row as a note");
      }
    } else if (offset === last && TOTALS.test(id.value)) {
      refuse(row, idColumn, `"${id.value}" looks like a row of totals; put # before it to skip the row`);
    } else {
      const values = used.map((at) => {
        const reading = readCell(cells[at] ?? null, literal.has(at), marks);
        if ("value" in reading) return reading.value;
        refuse(row, at, reading.refusal);
        return null;
      });
      rows.push([id.value, row + 1, grid.lines?.[row] ?? row + 1, values]);
    }
  }
  table.batches = inBatches(rows, (batch) => JSON.stringify(batch));
  return table;
}
