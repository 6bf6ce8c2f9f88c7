import { posix } from "node:path";
import { type Pack, unknownName } from "../../engine/index.ts";
import type { MergedPack } from "../merge.ts";
import type { ParsedFile, ParsedTable } from "../parse/parsed.ts";
import { errorAt, warningAt } from "../problems.ts";
import { fold, matchName } from "./headers.ts";
import { HEADER_ROWS } from "./heading.ts";

/** A table, and the section that it is named after. */
export interface NamedTable {
  file: string;
  table: ParsedTable;
  section: string;
}

const TO_SKIP = "(a sheet whose name starts with # is skipped)";

/** `items`, `Items (2)`, `items.weapons` and Google Sheets' `Balance - items` all name the items. */
function sectionIn(name: string, sections: readonly string[]): string | undefined {
  const words = [name, name.split(/[^\p{L}]/u)[0] ?? "", name.split(" - ").at(-1) ?? ""];
  return words.map((word) => matchName(word, sections)).find((section) => section !== undefined);
}

function lacksHeader({ nearId }: ParsedTable): string {
  return nearId
    ? `has no "id" column; if "${nearId.text}" holds the ids, head it id`
    : `has no header: one of its first ${HEADER_ROWS} rows must be a header with an "id" column`;
}

/** Decides which section each table of a file fills, and reports those that may be content and fill none. */
export function nameTables(file: ParsedFile, pack: Pack, merged: MergedPack): NamedTable[] {
  const sections = ["settings", ...pack.registry.sections.keys()];
  const { name: base, dir } = posix.parse(file.name);
  const byPath = [base, ...dir.split("/").reverse()].map((name) => sectionIn(name, sections)).find(Boolean);
  const tables = file.tables.filter(({ sheet }) => !sheet?.startsWith("#"));
  const headed = tables.filter(({ header }) => header);
  const named: NamedTable[] = [];
  for (const table of tables) {
    const { sheet, header, hidden, nearId, hasColumns } = table;
    const onlyOne = table === (headed.length === 0 ? tables[0] : headed.length === 1 && headed[0]);
    const section = sectionIn(sheet ?? "", sections) ?? (onlyOne ? byPath : undefined);
    const report = (problemAt: typeof errorAt, text: string): void => {
      const message = sheet === undefined ? `this table ${text}` : `the sheet "${sheet}" ${text} ${TO_SKIP}`;
      merged.problems.push(problemAt(nearId?.place ?? { file: file.name, line: 1 }, message));
    };
    if (section === undefined) {
      const misnamed = `is not named after a section: ${unknownName("section", sheet ?? base, sections)}`;
      // Lists that formulas look things up in are often hidden, or have ids of their own.
      if (onlyOne || (header && !hidden)) report(errorAt, misnamed);
      else if (header) report(warningAt, misnamed);
      else if (nearId && hasColumns && !hidden)
        report(warningAt, `is not read: it ${lacksHeader(table)}, and name it after a section`);
    } else if (!header) {
      if (onlyOne || nearId || hasColumns || fold(sheet ?? "") === fold(section))
        report(errorAt, lacksHeader(table));
    } else {
      // Loading it could bring back what was cut, and skipping it could lose what is in use.
      if (hidden) report(errorAt, `is hidden; unhide it to load its ${section}`);
      named.push({ file: file.name, table, section });
    }
  }
  return named;
}
