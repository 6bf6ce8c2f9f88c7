import { join } from "node:path";
import type { Database } from "./tables.ts";

export interface StoreAddress {
  dataDir: string;
  /** A PostgreSQL URL. Without one the store is a SQLite file in `dataDir`. */
  url?: string;
}

/** A database, with the few things that SQLite and PostgreSQL do differently. The queries are shared. */
export interface Connection {
  db: Database;
  /** For queries that only read. They do not wait behind a write that waits for a lock. */
  reader(): Database;
  bytesType: "blob" | "bytea";
  hasTable(db: Database, name: string): Promise<boolean>;
  /** Keeps other nodes from migrating until this transaction ends. */
  lockSchema(trx: Database): Promise<void>;
  /** Whether an error at start may go away by itself. */
  isOutage(error: unknown): boolean;
  /** Applies settings that write to the database, once it is known to be ours to write to. */
  tune(): Promise<void>;
  /** Before closing: leaves the database in a state that can be copied. */
  settle(): Promise<void>;
}

export function sqlitePath(dataDir: string): string {
  return join(dataDir, "fray.db");
}

/** Where a store is, for messages. It holds no password. */
export function nameOf({ dataDir, url }: StoreAddress): string {
  if (url === undefined) return sqlitePath(dataDir);
  const parsed = URL.parse(url);
  return parsed?.host ? `${parsed.protocol}//${parsed.host}${parsed.pathname}` : "the database URL";
}

/** Why a query failed. A host that refuses on all of its addresses gives a code and no message. */
export function causeOf(error: unknown): string {
  const { message, code } = error as NodeJS.ErrnoException;
  return message || String(code ?? error);
}

/** SQLITE_BUSY, with any of its extended codes. */
export function isLocked(error: unknown): boolean {
  return ((error as { rawCode?: number }).rawCode ?? 0) % 256 === 5;
}

export async function connect({ dataDir, url }: StoreAddress): Promise<Connection> {
  if (url === undefined) return (await import("./sqlite.ts")).connectSqlite(sqlitePath(dataDir));
  if (!/^postgres(ql)?:\/\//.test(url) || !URL.canParse(url)) {
    throw new Error("the URL must look like postgres://user:password@host:5432/database");
  }
  return (await import("./postgres.ts")).connectPostgres(url);
}
