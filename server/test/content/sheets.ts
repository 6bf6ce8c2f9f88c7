import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import writeWorkbook from "write-excel-file/node";
import { loadPack } from "../../src/content/index.ts";
import { folderWith, problemsFrom } from "../support/packs.ts";

type Files = Record<string, string | Uint8Array>;

export const dataOf = async (files: Files) => (await loadPack(folderWith(files))).data;

export async function report(files: Files): Promise<string[]> {
  return (await problemsFrom(loadPack(folderWith(files)))).map(({ cell, message }) => `${cell}: ${message}`);
}

export function workbook(sheets: Record<string, unknown[][]>): Promise<Uint8Array> {
  const list = Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }));
  return writeWorkbook(list as never).toBuffer();
}

export function withXml(bytes: Uint8Array, name: string, edit: (xml: string) => string): Uint8Array {
  const parts = unzipSync(bytes);
  const xml = strFromU8(parts[name]!);
  const edited = edit(xml);
  if (edited === xml) throw new Error(`the edit changes nothing in ${xml}`);
  return zipSync({ ...parts, [name]: strToU8(edited) }, { level: 1 });
}

export function withSheetXml(bytes: Uint8Array, edit: (xml: string) => string): Uint8Array {
  return withXml(bytes, "xl/worksheets/sheet1.xml", edit);
}
