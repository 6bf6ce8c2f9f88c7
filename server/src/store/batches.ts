/** Keeps a statement well under either database's limit on parameters. */
const ROWS_PER_STATEMENT = 500;

export function* batches<Row>(rows: readonly Row[]): Generator<Row[]> {
  for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT)
    yield rows.slice(start, start + ROWS_PER_STATEMENT);
}
