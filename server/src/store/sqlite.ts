import { statSync } from "node:fs";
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
import { type Connection, isLocked } from "./database.ts";
import type { Database, Tables } from "./tables.ts";

const LOCK_WAIT_MS = 5000;
const CACHED_STATEMENTS = 200;

/** Waits out another process's lock. SQLite's own wait would stop this thread, and the spool with it. */
async function patiently<Result>(attempt: () => Result | Promise<Result>): Promise<Result> {
  for (const deadline = Date.now() + LOCK_WAIT_MS; ; await sleep(5)) {
    try {
      return await attempt();
    } catch (error) {
      if (!isLocked(error) || Date.now() > deadline) throw error;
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

/** What players keep. Journals are left out: they are most of the file, and reading them would hold up a restart. */
const CHECKED_TABLES: readonly (keyof Tables)[] = ["players", "items", "battles", "participants"];

/** SQLite lays a log that a crash left over whatever file is there, even a backup that was copied in since. */
function refuseIfDamaged(file: Libsql.Database): void {
  const present = file.prepare("select name from sqlite_master").pluck().all();
  for (const table of CHECKED_TABLES.filter((name) => present.includes(name))) {
    const [finding] = file.prepare(`pragma integrity_check(${table})`).pluck().all();
    if (finding === "ok") continue;
    throw new Error(
      `its ${table} table is damaged. Delete fray.db, fray.db-wal and fray.db-shm, then copy a backup to fray.db`,
    );
  }
}

export function connectSqlite(path: string): Connection {
  let crashed = (statSync(`${path}-wal`, { throwIfNoEntry: false })?.size ?? 0) > 0;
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
      if (crashed) await patiently(() => refuseIfDamaged(file));
      crashed = false;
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
