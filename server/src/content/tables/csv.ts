import Papa from "papaparse";
import { PACK_LIMITS } from "../limits.ts";
import { emptyFile, indexOfBadText, type ParsedFile } from "../parse/parsed.ts";
import { errorAt } from "../problems.ts";
import { type Grid, placeIn, readGrid } from "./grid.ts";
import { findHeader, HEADER_ROWS } from "./heading.ts";
import type { Mark } from "./numbers.ts";

/** Excel separates with semicolons where the comma is the decimal mark. Tabs say nothing about it. */
const SEPARATORS = new Map<string, Mark | undefined>([
  [",", "."],
  [";", ","],
  ["\t", undefined],
]);

function split(text: string, delimiter: string, preview: number): Papa.ParseResult<string[]> {
  return Papa.parse<string[]>(text, { delimiter, newline: "\n", preview });
}

function startingLines(rows: readonly string[][]): number[] {
  let next = 1;
  return rows.map((row) => {
    const line = next;
    next += row.join("").split("\n").length;
    return line;
  });
}

export function parseCsv(name: string, text: string): ParsedFile {
  // The separator is the one that makes `id` a column, which a title above the header cannot mislead.
  const tried = [...SEPARATORS.keys()].map((separator) => {
    const first = split(text, separator, HEADER_ROWS).data;
    const top = findHeader(first);
    return { separator, top, width: first[top]?.length ?? 1 };
  });
  const { separator, top, width } = tried.find((each) => each.top >= 0) ?? tried[0]!;
  const mostRows = Math.floor(PACK_LIMITS.sheetCells / width);
  const { data: rows, errors } = split(text, separator, mostRows + 1);
  const grid: Grid = {
    file: name,
    rows,
    lines: startingLines(rows),
    usualMark: SEPARATORS.get(separator),
  };
  const refusal = (row: number, column: number, message: string): ParsedFile => ({
    ...emptyFile(name, errorAt(placeIn(grid, row, column), message)),
    guessedFrom: 1,
  });

  if (rows.length > mostRows) {
    return refusal(0, 0, `a table may have at most ${PACK_LIMITS.sheetCells} cells; split it into several`);
  }
  const isBad = (cell: string): boolean => indexOfBadText(cell) >= 0;
  if (isBad(text)) {
    const row = rows.findIndex((cells) => cells.some(isBad));
    const message = `this is not UTF-8 text; in Excel, save the table as "CSV UTF-8" or as .xlsx`;
    return refusal(row, rows[row]?.findIndex(isBad) ?? 0, message);
  }
  if (text.startsWith("```")) return refusal(0, 0, "remove the ``` lines around the table");
  if (errors[0]) {
    const row = errors[0].row ?? 0;
    const message = `a quote in this row is not closed; inside a quoted cell, write a quote as ""`;
    return refusal(row, Math.max(0, (rows[row]?.length ?? 1) - 1), message);
  }

  const file = { ...emptyFile(name), tables: [readGrid(grid)] };
  // An unquoted `1,5` pushes the cells after it to the right. If the last is empty, only the count shows it.
  for (const [row, cells] of rows.entries()) {
    if (separator !== "," || row <= top || cells.length <= width || cells.slice(width).join("").trim())
      continue;
    const column = cells.findIndex((cell, at) => /^-?\d+,\d+%?$/.test(`${cell.trim()},${cells[at + 1]}`));
    if (column < 0) continue;
    const message =
      "this row has more cells than the header; write decimals with a point, or drop the last comma";
    file.problems.push(errorAt(placeIn(grid, row, column), message));
  }
  return file;
}
