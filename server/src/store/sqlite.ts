import { setTimeout as sleep } from "node:timers/promises";
import {
  type DatabaseConnection,
  type Driver,
  Kysely,
  SqliteDialect,
  SqliteDriver,
  type SqliteStatement,
  sql,
} from "kysely";
import Libsql from "libsql";
import type { Connection } from "./database.ts";
import type { Database, Tables } from "./tables.ts";

const LOCK_WAIT_MS = 5000;
const CACHED_STATEMENTS = 200;

/** Waits out another process's lock. SQLite's own wait would stop this thread, and the spool with it. */
async function patiently<Result>(attempt: () => Result | Promise<Result>): Promise<Result> {
  for (const deadline = Date.now() + LOCK_WAIT_MS; ; await sleep(5)) {
    try {
      return await attempt();
    } catch (error) {
      if (!/database is locked/.test(String(error)) || Date.now() > deadline) throw error;
    }
  }
}

class LibsqlDriver extends SqliteDriver {
  readonly #file: Libsql.Database;

  constructor(file: Libsql.Database) {
    // libsql frees a statement's native memory only when it is collected, so each is prepared once.
    const statements = new Map<string, SqliteStatement>();
    const database = {
      prepare(text: string): SqliteStatement {
        if (statements.size > CACHED_STATEMENTS) statements.clear();
        if (!statements.has(text)) statements.set(text, file.prepare(text));
        return statements.get(text)!;
      },
      close: (): void => void file.close(),
      get inTransaction(): boolean {
        return file.inTransaction;
      },
    };
    super({ database });
    this.#file = file;
  }

  override async acquireConnection(): Promise<DatabaseConnection> {
    const connection = await super.acquireConnection();
    return {
      executeQuery: (query) => patiently(() => connection.executeQuery(query)),
      streamQuery: (query, size) => connection.streamQuery(query, size),
    };
  }

  /** Takes the write lock at once, so that a second process waits its turn instead of failing midway. */
  override async beginTransaction(): Promise<void> {
    await patiently(() => this.#file.exec("begin immediate"));
  }
}

function queriesOn(file: Libsql.Database): Database {
  const dialect = new (class extends SqliteDialect {
    override createDriver(): Driver {
      return new LibsqlDriver(file);
    }
  })({ database: file });
  return new Kysely<Tables>({ dialect });
}

export function connectSqlite(path: string): Connection {
  const file = new Libsql(path);
  const db = queriesOn(file);
  let reader: Database | undefined;
  return {
    db,
    reader: () => (reader ??= queriesOn(new Libsql(path))),
    bytesType: "blob",
    hasTable: async (on, name) =>
      (await sql`select 1 from sqlite_master where name = ${name}`.execute(on)).rows.length > 0,
    lockSchema: () => Promise.resolve(),
    isOutage: () => false,
    async tune() {
      await patiently(() =>
        file.exec("pragma journal_mode = wal; pragma synchronous = full; pragma foreign_keys = on"),
      );
    },
    async settle() {
      await reader?.destroy();
      await sql`pragma wal_checkpoint(truncate)`.execute(db);
    },
  };
}
