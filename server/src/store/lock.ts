import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { causeOf, isLocked, sqlitePath } from "./database.ts";

/**
 * Keeps a second node off an embedded store, since SQLite can lose commits when two checkpoint one log. The lock
 * is SQLite's own, on a file apart, so it ends with its process however that ends. Gives the way to release it.
 */
export async function lockEmbeddedStore(dataDir: string): Promise<() => void> {
  await mkdir(dataDir, { recursive: true });
  const { default: Libsql } = await import("libsql");
  const file = new Libsql(join(dataDir, "fray.lock"));
  try {
    file.exec("pragma busy_timeout = 250; pragma journal_mode = off; begin exclusive");
  } catch (cause) {
    file.close();
    const why = isLocked(cause)
      ? "another node is using it. Stop that one, give this one another --data, or share a --database-url"
      : causeOf(cause);
    throw new Error(`cannot open the store at ${sqlitePath(dataDir)}: ${why}`, { cause });
  }
  return () => void file.close();
}
