import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import readWorkbook from "read-excel-file/node";
import { mebibytes, PACK_LIMITS } from "../limits.ts";
import { emptyFile, normalizeText, type ParsedFile } from "../parse/parsed.ts";
import { errorAt, messageOf } from "../problems.ts";
import type { Cell } from "./cells.ts";
import { readGrid } from "./grid.ts";

const ERROR_CELL = /(<(?:\w+:)?c\s[^<>]*\bt=["'])e(["'])/g;
const UNCALCULATED_CELL =
  /<c (r="\w+")(?![^<>]*t="str")[^<>]*><f[^<>]*(?:\/>|>[^<>]*<\/f>)(?:<v ?\/>|<v><\/v>)?<\/c>/g;
const ADDRESS = /\sr=["']([A-Z]*)(\d+)["']/g;

/** The reader fills in every empty cell up to the furthest one, which a stray value can put far away. */
function checkExtent(xml: string): void {
  let rows = 0;
  let columns = 0;
  for (const [, letters = "", row] of xml.replace(/<c\s[^<>]*\/>/g, "").matchAll(ADDRESS)) {
    rows = Math.max(rows, Number(row));
    columns = Math.max(
      columns,
      [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0),
    );
  }
  if (rows * Math.max(1, columns) <= PACK_LIMITS.sheetCells) return;
  const extent = `${rows} rows and ${columns} columns`;
  throw new Error(
    `a sheet spans ${extent}, past the limit of ${PACK_LIMITS.sheetCells} cells; delete the unused ones`,
  );
}

/**
 * Applies the limits, and turns errors and formulas with no saved result into error texts.
 * The reader gives both as empty cells, so a `#REF!` would silently become a default.
 */
function prepare(bytes: Uint8Array): Buffer {
  let total = 0;
  const parts = unzipSync(bytes, {
    filter: ({ name, originalSize }) => {
      if (!/\.(xml|rels)$/.test(name)) return false;
      total += originalSize;
      if (total <= PACK_LIMITS.workbookBytes) return true;
      throw new Error(`unzipped, it passes the limit of ${mebibytes(PACK_LIMITS.workbookBytes)}`);
    },
  });
  for (const [name, content] of Object.entries(parts)) {
    const xml = strFromU8(content);
    if (!xml.includes("sheetData")) continue;
    checkExtent(xml);
    const marked = xml.replace(ERROR_CELL, "$1str$2");
    parts[name] = strToU8(marked.replace(UNCALCULATED_CELL, `<c $1 t="str"><v>#UNCALCULATED!</v></c>`));
  }
  return Buffer.from(zipSync(parts, { level: 0 }));
}

/** Excel shows 15 digits, and so does its CSV: 0.1 + 0.2 is stored with more, but means 0.3. */
function parseNumber(text: string): number {
  return Number(Number(text).toPrecision(15));
}

export async function parseWorkbook(name: string, bytes: Uint8Array): Promise<ParsedFile> {
  try {
    const sheets = await readWorkbook(prepare(bytes), { parseNumber });
    const tables = sheets.map(({ sheet, data }) => {
      const rows = data.map((row) =>
        row.map((cell) => (typeof cell === "string" ? normalizeText(cell) : (cell as Cell))),
      );
      return readGrid({ file: name, sheet, rows });
    });
    return { ...emptyFile(name), tables };
  } catch (error) {
    const message = `this cannot be read as an .xlsx workbook without a password: ${messageOf(error)}`;
    return { ...emptyFile(name, errorAt({ file: name, line: 1 }, message)), guessedFrom: 1 };
  }
}
