import type { PackProblem, Place } from "../problems.ts";

/*
 * What parsing gives. It may cross from a worker thread, so the bulk is JSON text in small batches:
 * text is copied at once, and the receiver can take the batches one at a time between ticks.
 */

export const BATCH_SIZE = 100;

export interface Batch {
  /** JSON of `[id, definition][]`. */
  entries: string;
  /** JSON of one `Position` per entry, read only to report something. Bytes burden no garbage collector. */
  positions: Uint8Array;
}

export interface ParsedSection {
  name: string;
  place: Place;
  batches: Batch[];
}

export interface Column {
  header: string;
  /** Its letters in a spreadsheet. */
  letters: string;
}

/** One value per column, `null` where the cell is empty. */
export type Row = [id: string, row: number, line: number, values: unknown[]];

export interface ParsedTable {
  /** The sheet's name, in a workbook. */
  sheet?: string;
  hidden?: boolean;
  /** Missing when no row has an `id` column. */
  header?: { row: number; line: number; idLetters: string };
  /** Without a header: a cell that may have been meant as `id`, and whether the cells stand in columns. */
  nearId?: { text: string; place: Place };
  hasColumns?: boolean;
  columns: Column[];
  /** JSON of `Row[]`. */
  batches: string[];
  /** They count only if the table turns out to be part of the pack. */
  problems: PackProblem[];
}

export interface PluginRequest {
  specifier: string;
  place: Place;
}

/** An arena that names a map. */
export interface MapRequest {
  arena: string;
  /** Its field `map`, where that is, and where the entries of its legend are. */
  written: unknown;
  place: Place;
  legendPlaces: Place[];
  /** JSON of `MapFields`, once the map has been read; and whether some of it could not be. */
  fields?: string;
  failed?: boolean;
}

export interface ParsedFile {
  name: string;
  sections: ParsedSection[];
  /** The offsets at which its lines start, if it has sections. */
  lines: ArrayLike<number>;
  tables: ParsedTable[];
  plugins: PluginRequest[];
  maps: MapRequest[];
  problems: PackProblem[];
  /** After a syntax error, the line from which the definitions are only the parser's guess. */
  guessedFrom?: number;
}

export function emptyFile(name: string, ...problems: PackProblem[]): ParsedFile {
  return { name, sections: [], lines: [], tables: [], plugins: [], maps: [], problems };
}

export function inBatches<Item, Result>(items: readonly Item[], pack: (batch: Item[]) => Result): Result[] {
  const batches: Result[] = [];
  for (let at = 0; at < items.length; at += BATCH_SIZE) batches.push(pack(items.slice(at, at + BATCH_SIZE)));
  return batches;
}

/** One spelling for line ends and accents, so that a pack is the same whichever system saved it. */
export function normalizeText(text: string): string {
  return text
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .normalize();
}

/** Where decoding met bytes that were not UTF-8 text, or -1. */
export function indexOfBadText(text: string): number {
  const found = [text.indexOf("\uFFFD"), text.indexOf("\0")].filter((index) => index >= 0);
  return found.length > 0 ? Math.min(...found) : -1;
}
