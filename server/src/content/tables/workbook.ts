import { unzipSync, zipSync } from "fflate";
import readWorkbook from "read-excel-file/node";
import { mebibytes, PACK_LIMITS } from "../limits.ts";
import { emptyFile, normalizeText, type ParsedFile } from "../parse/parsed.ts";
import { errorAt, messageOf } from "../problems.ts";
import type { Cell } from "./cells.ts";
import { readGrid } from "./grid.ts";
import { surveyWorkbook } from "./survey.ts";

function unzip(bytes: Uint8Array): Record<string, Uint8Array> {
  let total = 0;
  return unzipSync(bytes, {
    filter: ({ name, originalSize }) => {
      if (!/\.(xml|rels)$/.test(name)) return false;
      total += originalSize;
      if (total <= PACK_LIMITS.workbookBytes) return true;
      throw new Error(`unzipped, it passes the limit of ${mebibytes(PACK_LIMITS.workbookBytes)}`);
    },
  });
}

/** Excel shows 15 digits, and so does its CSV: 0.1 + 0.2 is stored with more, but means 0.3. */
function parseNumber(text: string): number {
  return Number(Number(text).toPrecision(15));
}

export async function parseWorkbook(name: string, bytes: Uint8Array): Promise<ParsedFile> {
  try {
    const parts = unzip(bytes);
    const surveys = surveyWorkbook(parts);
    // The reader gets only the parts that have passed the limits.
    const sheets = await readWorkbook(Buffer.from(zipSync(parts, { level: 0 })), { parseNumber });
    const tables = sheets.map(({ sheet, data }) => {
      const rows = data.map((row) =>
        row.map((cell) => (typeof cell === "string" ? normalizeText(cell) : (cell as Cell))),
      );
      const layout = surveys.get(sheet)!;
      // The reader drops the last rows and columns if it finds no value in them.
      const height = layout.flaws.reduce((most, { row }) => Math.max(most, row + 1), rows.length);
      const width = layout.flaws.reduce(
        (most, { column }) => Math.max(most, column + 1),
        rows[0]?.length ?? 0,
      );
      for (let row = 0; row < height; row++) while ((rows[row] ??= []).length < width) rows[row]!.push(null);
      for (const { row, column, flaw } of layout.flaws) rows[row]![column] = flaw;
      return readGrid({ file: name, sheet, rows, layout });
    });
    return { ...emptyFile(name), tables };
  } catch (error) {
    const message = `this cannot be read as an .xlsx workbook without a password: ${messageOf(error)}`;
    return { ...emptyFile(name, errorAt({ file: name, line: 1 }, message)), guessedFrom: 1 };
  }
}
