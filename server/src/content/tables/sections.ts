import type { z } from "zod";
import { type Pack, settingsSchema } from "../../engine/index.ts";
import type { MergedPack } from "../merge.ts";
import type { Column, ParsedTable, Row } from "../parse/parsed.ts";
import { errorAt, type Place, warningAt } from "../problems.ts";
import { definitionOf, type Part, partAt } from "./definition.ts";
import { cellName } from "./grid.ts";
import { type Field, fold, type HeaderReader, spelled } from "./headers.ts";
import type { NamedTable } from "./naming.ts";

interface PlacedPart extends Part {
  place(): Place;
}

const KEEP_AS_NOTES = "(a header that starts with # marks a column of notes)";

export function* rowsOf(table: ParsedTable): Generator<Row> {
  for (const batch of table.batches) yield* JSON.parse(batch) as Row[];
}

/** Adds the rows of one table to a pack. */
export class TableMerger {
  private readonly named: NamedTable;
  private readonly merged: MergedPack;
  private readonly headers: HeaderReader;
  private readonly header: NonNullable<ParsedTable["header"]>;

  constructor(named: NamedTable, merged: MergedPack, headers: HeaderReader) {
    this.named = named;
    this.merged = merged;
    this.headers = headers;
    this.header = named.table.header!;
  }

  *add(pack: Pack): Generator<void> {
    const { section, table } = this.named;
    for (const problem of table.problems) this.merged.problems.push(problem);
    if (table.batches.length === 0 && table.problems.length === 0) {
      this.merged.problems.push(warningAt(this.headerPlace(this.header.idLetters), "this table has no rows"));
    }
    if (section === "settings") yield* this.addSettings();
    else if (section === "scenarios") yield* this.addScripts();
    else yield* this.addDefinitions(pack.registry.sections.get(section)!.schema);
  }

  private place(letters: string, row: number, line: number): Place {
    return { file: this.named.file, line, cell: cellName(this.named.table.sheet, letters, row) };
  }

  private headerPlace(letters: string): Place {
    return this.place(letters, this.header.row, this.header.line);
  }

  private refuse(place: Place, message: string): void {
    this.merged.problems.push(errorAt(place, message));
  }

  private define(id: string, definition: unknown, origin: Parameters<MergedPack["add"]>[4]): void {
    this.merged.add(this.named.section, this.headerPlace(this.header.idLetters), id, definition, origin);
  }

  private assemble(parts: readonly PlacedPart[]): Record<string, unknown> {
    return definitionOf(parts, ({ path, place }) => {
      this.refuse(place(), `another cell already gives ${path.join(".")}; empty one of them`);
    });
  }

  private *addDefinitions(schema: z.ZodType): Generator<void> {
    const fields = new Map<string, { at: number; field: Field; column: Column }>();
    for (const [at, column] of this.named.table.columns.entries()) {
      const field = this.headers.read(column.header, schema);
      const place = this.headerPlace(column.letters);
      if (typeof field === "string") this.refuse(place, `${field} ${KEEP_AS_NOTES}`);
      else {
        const name = field.path.join(".");
        const first = fields.get(name)?.column;
        if (first) this.refuse(place, `column ${first.letters} is ${name} too; remove one of them`);
        else fields.set(name, { at, field, column });
      }
      yield;
    }
    for (const [id, row, line, values] of rowsOf(this.named.table)) {
      const parts = (): PlacedPart[] =>
        [...fields.values()].map(({ at, field, column }) => ({
          path: field.path,
          value: spelled(values[at], field),
          place: () => this.place(column.letters, row, line),
        }));
      this.define(
        id,
        this.assemble(parts()),
        (path) => partAt(parts(), path)?.place() ?? this.place(this.header.idLetters, row, line),
      );
      yield;
    }
  }

  /** The rows of a table that has one column beside `id`. */
  private *pairs(name: string): Generator<[id: string, value: unknown, place: Place]> {
    const { columns } = this.named.table;
    const at = columns.findIndex(({ header }) => fold(header) === name);
    const shape = `a table of ${this.named.section} has the columns id and ${name}`;
    for (const [index, { letters }] of columns.entries()) {
      if (index !== at) this.refuse(this.headerPlace(letters), `${shape} ${KEEP_AS_NOTES}`);
    }
    if (columns.length === 0) this.refuse(this.headerPlace(this.header.idLetters), shape);
    if (at < 0) return;
    for (const [id, row, line, values] of rowsOf(this.named.table)) {
      yield [id, values[at], this.place(columns[at]!.letters, row, line)];
    }
  }

  private *addScripts(): Generator<void> {
    for (const [id, script, place] of this.pairs("script")) {
      this.define(id, script, () => place);
      yield;
    }
  }

  /** Settings are one definition, so their table lies on its side: each row's id is a header. */
  private *addSettings(): Generator<void> {
    const parts: PlacedPart[] = [];
    for (const [id, value, place] of this.pairs("value")) {
      const field = this.headers.read(id, settingsSchema);
      if (typeof field === "string") this.refuse(place, field);
      else parts.push({ path: field.path, value: spelled(value, field), place: () => place });
      yield;
    }
    for (const [name, value] of Object.entries(this.assemble(parts))) {
      this.define(name, value, (path) => partAt(parts, [name, ...path])!.place());
    }
  }
}
