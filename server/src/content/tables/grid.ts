import { inBatches, type ParsedTable, type Row } from "../parse/parsed.ts";
import { errorAt, type Place, warningAt } from "../problems.ts";
import { type Cell, flawIn, type Reading, readCell, trimCell } from "./cells.ts";
import {
  HEADER_ROWS,
  type Heading,
  isField,
  isIdHeader,
  isMarked,
  LITERAL,
  readHeading,
  resemblesIdHeader,
} from "./heading.ts";
import { cellKey, type Layout, Merges } from "./layout.ts";
import { type Mark, type Marks, marksFrom, readNumeral } from "./numbers.ts";
import { inUnit } from "./units.ts";

/** The cells of a CSV file or of one sheet. */
export interface Grid {
  file: string;
  sheet?: string;
  rows: Cell[][];
  /** The line on which each row starts, where a cell may span lines. */
  lines?: number[];
  usualMark?: Mark;
  layout?: Layout | undefined;
}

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

/** What shows that a grid with no header was meant as a table. */
function signsOfTable(grid: Grid): Pick<ParsedTable, "nearId" | "hasColumns"> {
  const hasColumns =
    grid.rows.filter((row) => row.filter((cell) => trimCell(cell) !== null).length > 1).length > 1;
  for (const [row, cells] of grid.rows.slice(0, HEADER_ROWS).entries()) {
    const column = cells.findIndex(resemblesIdHeader);
    if (column >= 0)
      return { hasColumns, nearId: { text: String(cells[column]), place: placeIn(grid, row, column) } };
  }
  return { hasColumns };
}

/** Reads the rows under a header. */
class Body {
  private readonly grid: Grid;
  private readonly heading: Heading;
  private readonly merges: Merges;
  private readonly table: ParsedTable;
  private readonly cells: Cell[][];
  /** The columns that hold fields, and those of them whose text is kept as it is. */
  private readonly used: number[];
  private readonly literal: Set<number>;
  private readonly marks: Marks;

  constructor(grid: Grid, heading: Heading, merges: Merges, table: ParsedTable) {
    const { headers, idColumn, body } = heading;
    this.grid = grid;
    this.heading = heading;
    this.merges = merges;
    this.table = table;
    this.used = [...headers.keys()].filter((at) => at !== idColumn && isField(headers[at]!.name));
    this.literal = new Set(this.used.filter((at) => LITERAL.test(headers[at]!.name)));
    // A merged range may keep values that nobody sees, behind that of its first cell.
    const shown = (row: number, column: number): boolean => {
      const { top, left } = merges.at(row, column);
      return top === row && left === column;
    };
    this.cells = grid.rows.map((cells, row) =>
      row < body
        ? []
        : cells.map((cell, column) => (cell !== null && shown(row, column) ? trimCell(cell) : null)),
    );
    const numeric = this.used.filter((at) => !this.literal.has(at));
    this.marks = marksOf(this.cells, numeric, grid.usualMark);
  }

  read(): void {
    const { grid, table, used } = this;
    const { top, headers, idColumn } = this.heading;
    table.header = { row: top + 1, line: placeIn(grid, top, 0).line, idLetters: columnLetters(idColumn) };
    table.columns = used.map((at) => ({ header: headers[at]!.name, letters: columnLetters(at) }));
    for (const [column, cell] of grid.rows[top]!.entries()) {
      // An error starts with #, as the header of a column of notes does.
      const flaw = /^\s*#+\s*$/.test(String(cell)) ? undefined : flawIn(trimCell(cell));
      if (flaw) this.refuse(top, column, flaw.refusal);
    }

    const last = this.cells.findLastIndex((row) => row.some((cell) => cell !== null));
    const rows: Row[] = [];
    for (let row = this.heading.body; row <= last; row++) {
      const id = this.idOf(row, row === last);
      if (id === undefined) continue;
      const values = used.map((column) => {
        const reading = this.readField(row, column);
        return "value" in reading ? reading.value : (this.refuse(row, column, reading.refusal) ?? null);
      });
      rows.push([id, row + 1, grid.lines?.[row] ?? row + 1, values]);
    }
    this.warnOfHidden(rows);
    table.batches = inBatches(rows, (batch) => JSON.stringify(batch));
  }

  private refuse(row: number, column: number, message: string): undefined {
    this.table.problems.push(errorAt(placeIn(this.grid, row, column), message));
  }

  /** Undefined for a row that defines nothing. */
  private idOf(row: number, isLast: boolean): string | undefined {
    const { headers, idColumn, top, doubts } = this.heading;
    const cells = this.cells[row]!;
    const first = cells.find((cell) => cell !== null);
    if (first === undefined) return undefined;
    if (isMarked(headers, cells)) return undefined;
    const id = readCell(cells[idColumn] ?? null, true, this.marks);
    if ("refusal" in id) return this.refuse(row, idColumn, id.refusal);
    if (String(id.value ?? (flawIn(first) ? "" : first)).startsWith("#")) return undefined;

    if (isIdHeader(cells[idColumn])) {
      const same = this.grid.rows[top]!.every((header, at) => trimCell(header) === (cells[at] ?? null));
      if (same) return undefined;
      return this.refuse(
        row,
        idColumn,
        "this looks like a second header; give each table a sheet or a file of its own",
      );
    }
    if (doubts.has(row)) return this.refuse(row, idColumn, doubts.get(row)!);
    const stray = cells.findIndex((cell, at) => cell !== null && !headers[at]?.name);
    if (stray >= 0) {
      this.refuse(
        row,
        stray,
        "this column has no header; name it, or quote a value that holds the separator",
      );
    }
    const span = this.merges.at(row, idColumn);
    if (typeof id.value !== "string") {
      if (this.used.every((at) => (cells[at] ?? null) === null)) return undefined;
      const message =
        span.top < row
          ? "this row shares its id with the one above; a definition is one row, with columns such as effects.1.type"
          : "this row has no id; give it one, or put # here to keep the row as a note";
      return this.refuse(row, idColumn, message);
    }
    if (this.used.some((at) => at > idColumn && at <= span.right)) {
      const message = `"${id.value}" is merged across the fields, like a heading; put # before it to skip the row`;
      return this.refuse(row, idColumn, message);
    }
    if (!isLast || !TOTALS.test(id.value)) return id.value;
    return this.refuse(
      row,
      idColumn,
      `"${id.value}" looks like a row of totals; put # before it to skip the row`,
    );
  }

  /** A merged range gives its value to every cell that it covers. */
  private readField(row: number, column: number): Reading {
    const { top, left } = this.merges.at(row, column);
    const cell = this.cells[top]?.[left] ?? null;
    const literal = this.literal.has(column);
    const reading = readCell(cell, literal, this.marks);
    const { unit } = this.heading.headers[column]!;
    if (!unit || literal || "refusal" in reading) return reading;
    return inUnit(unit, cell, reading.value, this.grid.layout?.percents.has(cellKey(top, left)) ?? false);
  }

  /** People hide both what they have cut and what is only in their way, and a CSV export keeps it all. */
  private warnOfHidden(rows: readonly Row[]): void {
    const { grid, heading } = this;
    if (!grid.layout) return;
    const { hiddenRows, hiddenColumns } = grid.layout;
    const warn = (row: number, column: number, what: string, count: number, mark: string): void => {
      const subject = count === 1 ? `this ${what} is` : `this ${what} and ${count - 1} more are`;
      const message = `${subject} hidden, and loaded all the same; unhide or group what is in use, and start the ${mark} of the rest with #`;
      this.table.problems.push(warningAt(placeIn(grid, row, column), message));
    };
    const unseen = rows.filter(([, row]) => hiddenRows.has(row - 1));
    if (unseen[0]) warn(unseen[0][1] - 1, heading.idColumn, "row", unseen.length, "id");
    const columns = this.used.filter((at) =>
      hiddenColumns.some(([first, last]) => first <= at && at <= last),
    );
    if (columns[0] !== undefined) warn(heading.top, columns[0], "column", columns.length, "header");
  }
}

/** Finds a grid's header and reads the rows under it. Which fields the headers name is decided later. */
export function readGrid(grid: Grid): ParsedTable {
  const { sheet, rows, layout } = grid;
  const table: ParsedTable = { sheet, hidden: layout?.hidden, columns: [], batches: [], problems: [] };
  const merges = new Merges(layout?.merges ?? [], rows.length, rows[0]?.length ?? 0);
  const heading = readHeading(rows, merges);
  if (!heading) return { ...table, ...signsOfTable(grid) };
  new Body(grid, heading, merges, table).read();
  return table;
}
