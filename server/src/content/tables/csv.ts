import Papa from "papaparse";
import { PACK_LIMITS } from "../limits.ts";
import { emptyFile, indexOfBadText, type ParsedFile } from "../parse/parsed.ts";
import { errorAt } from "../problems.ts";
import { findHeader, type Grid, HEADER_ROWS, placeIn, readGrid } from "./grid.ts";
import type { Mark } from "./numbers.ts";

/** Excel separates with semicolons where the comma is the decimal mark. Tabs say nothing about it. */
const SEPARATORS = new Map<string, Mark | undefined>([
  [",", "."],
  [";", ","],
  ["\t", undefined],
]);

function split(text: string, delimiter: string, preview = 0): Papa.ParseResult<string[]> {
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
  const separator = [...SEPARATORS.keys()].find(
    (each) => findHeader(split(text, each, HEADER_ROWS).data) >= 0,
  );
  const { data: rows, errors } = split(text, separator ?? ",");
  const grid: Grid = {
    file: name,
    rows,
    lines: startingLines(rows),
    usualMark: SEPARATORS.get(separator ?? ","),
  };
  const refusal = (row: number, column: number, message: string): ParsedFile => ({
    ...emptyFile(name, errorAt(placeIn(grid, row, column), message)),
    guessedFrom: 1,
  });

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
  const top = findHeader(rows);
  const width = rows[top]?.length ?? 0;
  if (rows.length * width > PACK_LIMITS.sheetCells) {
    return refusal(top, 0, `a table may have at most ${PACK_LIMITS.sheetCells} cells; split it into several`);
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
