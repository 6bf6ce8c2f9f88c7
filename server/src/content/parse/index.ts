import { FORMAT_LIST, formatOf, isMapFile, type PackFile } from "../files.ts";
import { errorAt } from "../problems.ts";
import { parseCsv } from "../tables/csv.ts";
import { parseDocument } from "./document.ts";
import { emptyFile, normalizeText, type ParsedFile } from "./parsed.ts";

/** Whether it is one of Tiled's, which also saves maps and tilesets as plain `.json`. */
export function isTiled(file: PackFile): boolean {
  const isJson = formatOf(file.name) === "json" && "text" in file;
  return isMapFile(file.name) || (isJson && /"tiledversion"\s*:\s*"/.test(file.text));
}

async function parseFile(file: PackFile): Promise<ParsedFile> {
  const { name } = file;
  if (isTiled(file)) return emptyFile(name);
  const format = formatOf(name);
  const place = { file: name, line: 1 };
  if (format === "otherWorkbook" || format === "misnamed") {
    const message =
      format === "misnamed"
        ? "this file cannot be read; save it as plain text, without the last ending of its name"
        : "this kind of workbook cannot be read; save it as .xlsx, and keep this file outside the pack";
    return { ...emptyFile(name, errorAt(place, message)), guessedFrom: 1 };
  }
  if (format === "xlsx" && "bytes" in file) {
    const { parseWorkbook } = await import("../tables/workbook.ts");
    return parseWorkbook(name, file.bytes);
  }
  if (format === undefined || format === "xlsx" || !("text" in file)) {
    return emptyFile(name, errorAt(place, `this cannot be read as a ${FORMAT_LIST} file`));
  }
  const text = normalizeText(file.text);
  return format === "csv" ? parseCsv(name, text) : parseDocument(name, text, format);
}

/** The slow half of loading. It needs neither the engine nor plug-ins, so any thread can do it. */
export async function parseFiles(files: readonly PackFile[]): Promise<ParsedFile[]> {
  const parsed: ParsedFile[] = [];
  for (const file of files) parsed.push(await parseFile(file));
  return parsed;
}
