import type { Stats } from "node:fs";
import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { basename, dirname, extname, join, resolve } from "node:path";
import { mebibytes, PACK_LIMITS } from "./limits.ts";
import { errorAt, PackError, type PackProblem } from "./problems.ts";

/** One file of a pack. Its name is relative to the pack's folder, with `/` on every system. */
export type PackFile = { name: string; text: string } | { name: string; bytes: Uint8Array };

export type Format = "yaml" | "json" | "csv" | "xlsx" | "otherWorkbook" | "misnamed";

const FORMATS = new Map<string, Format>([
  [".yaml", "yaml"],
  [".yml", "yaml"],
  [".json", "json"],
  [".csv", "csv"],
  [".tsv", "csv"],
  [".xlsx", "xlsx"],
  [".xlsm", "xlsx"],
  // Listed so that a table saved in one of these is refused instead of passed over.
  ...[".xls", ".xlsb", ".xlt", ".xltx", ".xltm", ".ods", ".fods", ".ots", ".numbers", ".et", ".gsheet"].map(
    (ending) => [ending, "otherWorkbook"] as const,
  ),
]);

/** Hidden files, Excel's lock files, and what a project keeps beside a pack. */
const NOT_CONTENT = /^(\.|~\$|node_modules$|package(-lock)?\.json$|tsconfig.*\.json$)|\.schema\.json$/i;

export const FORMAT_LIST = ".yaml, .yml, .json, .csv, .tsv, .xlsx or .xlsm";

export function formatOf(name: string): Format | undefined {
  // Notepad and TextEdit add their own ending to the one typed, and the desktop then hides it.
  if (/\.(ya?ml|json|[ct]sv)\.(txt|rtf)$/i.test(name)) return "misnamed";
  return FORMATS.get(extname(name).toLowerCase());
}

/** Tiled's maps, tilesets and templates. They are read only when an arena leads to them. */
export function isMapFile(name: string): boolean {
  return /\.(tm[xj]|ts[xj]|t[xj])$/i.test(name);
}

export function isWorkbook(name: string): boolean {
  return formatOf(name) === "xlsx" || formatOf(name) === "otherWorkbook";
}

/** Whether a file of this name is read as part of a pack. */
export function isPackFile(name: string): boolean {
  return formatOf(name) !== undefined && !NOT_CONTENT.test(basename(name));
}

interface Sized {
  name: string;
  size: number;
}

interface Listed extends Sized {
  info: Stats;
}

/** Refuses files that pass a limit, before any is parsed. */
export function checkSizes(files: readonly Sized[], folder: string): void {
  const problems: PackProblem[] = [];
  const refuse = (file: string, message: string): void => {
    problems.push(errorAt({ file, line: 1 }, message));
  };
  let total = 0;
  for (const [index, { name, size }] of files.entries()) {
    if (index === PACK_LIMITS.files) refuse(name, `a pack may have at most ${PACK_LIMITS.files} files`);
    if (size > PACK_LIMITS.fileBytes) {
      const limit = mebibytes(PACK_LIMITS.fileBytes);
      refuse(name, `this file has ${mebibytes(size)} and the limit is ${limit}; split it into several`);
    } else if (total <= PACK_LIMITS.packBytes && total + size > PACK_LIMITS.packBytes) {
      refuse(name, `with this file the pack passes its limit of ${mebibytes(PACK_LIMITS.packBytes)}`);
    }
    total += size;
  }
  if (problems.length > 0) throw new PackError(problems, folder);
}

/** Turns a failure of the file system into a mistake at that file. */
function unreadable(file: string, folder = ""): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    const message = error.code === "ENOENT" ? "there is no such file or folder" : error.message;
    throw new PackError([errorAt({ file, line: 1 }, message)], folder);
  };
}

async function list(root: string, prefix: string, found: Listed[], visited: Set<string>): Promise<void> {
  const folder = await realpath(join(root, prefix));
  if (visited.has(folder)) return;
  visited.add(folder);
  const entries = await readdir(folder, { withFileTypes: true }).catch(unreadable(prefix, root));
  // The order of files decides the order of definitions, so it must not depend on the file system.
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (found.length > PACK_LIMITS.files) return;
    if (NOT_CONTENT.test(entry.name) || (entry.isFile() && !formatOf(entry.name))) continue;
    const name = prefix + entry.name;
    // A link to nothing matters only if its name is a pack file's.
    const info = await stat(join(root, name)).catch(
      formatOf(name) ? unreadable(name, root) : () => undefined,
    );
    if (info?.isDirectory()) await list(root, `${name}/`, found, visited);
    else if (info?.isFile() && formatOf(name)) found.push({ name, size: info.size, info });
  }
}

/** Finds the files of a pack's folder, or its one file, without reading them. */
export async function listPackFiles(path: string): Promise<{ folder: string; listed: Listed[] }> {
  const full = resolve(path);
  const info = await stat(full).catch(unreadable(path));
  const folder = info.isDirectory() ? full : dirname(full);
  const listed: Listed[] = [];
  if (info.isDirectory()) await list(full, "", listed, new Set());
  else if (formatOf(full)) listed.push({ name: basename(full), size: info.size, info });
  if (listed.length === 0) {
    const message = `a pack is a ${FORMAT_LIST} file, or a folder that has some`;
    throw new PackError([errorAt({ file: path, line: 1 }, message)]);
  }
  return { folder, listed };
}

/** Reads a pack's folder, or its one file. */
export async function readPackFiles(path: string): Promise<{ folder: string; files: PackFile[] }> {
  const { folder, listed } = await listPackFiles(path);
  checkSizes(listed, folder);

  const files: PackFile[] = [];
  for (const { name } of listed) {
    const bytes = await readFile(join(folder, name)).catch(unreadable(name, folder));
    // Bytes that are not UTF-8 become U+FFFD, which the parsers refuse at its line or cell.
    files.push(isWorkbook(name) ? { name, bytes } : { name, text: new TextDecoder().decode(bytes) });
  }
  return { folder, files };
}
