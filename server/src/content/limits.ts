const MIB = 1024 * 1024;

/** The most that a pack may hold. Anything larger is refused before it costs time or memory. */
export const PACK_LIMITS = {
  files: 2000,
  fileBytes: 32 * MIB,
  packBytes: 64 * MIB,
  /** A workbook once it is unzipped. */
  workbookBytes: 64 * MIB,
  /** Rows times columns of one sheet, empty cells included. */
  sheetCells: 5_000_000,
  /** Maps and lists inside one another, or parts of a dotted header. */
  nesting: 64,
  /** Words, marks and spaces in one definition of a YAML or JSON file. */
  definitionTokens: 1_000_000,
  /** Values written in one YAML or JSON file. */
  fileValues: 3_000_000,
  /** Values that the aliases of one file may copy, in all. */
  aliasValues: 1_000_000,
  /** Tiles in all the layers of one map. */
  mapCells: 16 * MIB,
  /** Different tiles in one layer, each flip of one counting. */
  mapTiles: 20_000,
  /** Unbroken stretches of a row that are walls or regions, in one map. */
  mapStretches: 500_000,
  /** The largest list position in a header such as `effects.0.amount`. */
  listPosition: 999,
} as const;

export function mebibytes(bytes: number): string {
  return `${Math.ceil((bytes / MIB) * 10) / 10} MiB`;
}
