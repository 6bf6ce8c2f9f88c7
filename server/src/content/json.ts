/** `JSON.stringify` of a record of plain data, as work for `runInSlices`: it pauses at each entry of each table. */
export function* stringifyInSlices(record: object): Generator<void, string> {
  const members: string[] = [];
  for (const [key, value] of Object.entries(record)) {
    if (value !== undefined) members.push(`${JSON.stringify(key)}:${yield* stringifyTable(value)}`);
  }
  return `{${members.join(",")}}`;
}

function* stringifyTable(table: unknown): Generator<void, string> {
  if (typeof table !== "object" || table === null) return JSON.stringify(table);
  const list = Array.isArray(table);
  const entries: string[] = [];
  for (const key of Object.keys(table)) {
    const entry = (table as Record<string, unknown>)[key];
    const text = JSON.stringify(list ? [entry] : { [key]: entry }).slice(1, -1);
    if (text !== "") entries.push(text);
    yield;
  }
  return list ? `[${entries.join(",")}]` : `{${entries.join(",")}}`;
}
