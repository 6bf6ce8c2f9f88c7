import { sql } from "kysely";
import { causeOf, type Connection } from "./database.ts";
import { migrate } from "./migrations.ts";
import type { Notify } from "./notices.ts";
import type { Database } from "./tables.ts";

/** The way to a database that may come and go. Each time it comes, its version is checked before it is used. */
export class Link {
  /** Undefined until it has been tried. */
  up: boolean | undefined;
  /** The database was down at start, and has since refused this node for a reason that will not pass. */
  misconfigured = false;
  readonly #connection: Connection;
  readonly #notify: Notify;
  #connecting: Promise<void> | undefined;
  #hasWorked = false;
  #lastRefusal = "";

  constructor(connection: Connection, notify: Notify) {
    this.#connection = connection;
    this.#notify = notify;
  }

  /** Throws for a fault that waiting will not cure, such as a wrong password or a newer store. */
  async start(): Promise<void> {
    try {
      await this.#connect();
    } catch (cause) {
      if (!this.#connection.isOutage(cause)) throw cause;
      this.#lost(cause);
    }
  }

  /** Runs queries. When they fail, `up` says whether the database or the queries were at fault. */
  async use<Result>(queries: (db: Database) => Promise<Result>): Promise<Result> {
    const { db } = this.#connection;
    if (!this.up) await this.#connect().catch((error: unknown) => this.#refused(error));
    try {
      return await queries(db);
    } catch (error) {
      await sql`select 1`.execute(db).catch((cause: unknown) => this.#lost(cause));
      throw error;
    }
  }

  /** The same, for queries that write nothing. */
  read<Result>(queries: (db: Database) => Promise<Result>): Promise<Result> {
    return this.use(() => queries(this.#connection.reader()));
  }

  async close(): Promise<void> {
    if (this.up) await this.#connection.settle();
    await this.#connection.db.destroy();
  }

  #connect(): Promise<void> {
    this.#connecting ??= migrate(this.#connection)
      // A standby, a role that may only read and a pooler that allows no transactions all get this far.
      .then(() =>
        this.#connection.db.transaction().execute((trx) => sql`delete from battles where false`.execute(trx)),
      )
      .then(() => {
        if (this.up === false) this.#notify({ type: "log", level: "info", message: "the store is back" });
        this.up = this.#hasWorked = true;
        this.misconfigured = false;
        this.#lastRefusal = "";
      })
      .finally(() => (this.#connecting = undefined));
    return this.#connecting;
  }

  #refused(error: unknown): never {
    if (!this.#connection.isOutage(error) && causeOf(error) !== this.#lastRefusal) {
      this.#lastRefusal = causeOf(error);
      this.misconfigured = !this.#hasWorked;
      const message = "the store refuses this node; results will wait in the spool until that is mended";
      this.#notify({ type: "log", level: "error", message, error });
    }
    throw error;
  }

  #lost(error: unknown): void {
    if (this.up !== false) {
      this.#notify({
        type: "log",
        level: "error",
        message: "the store is down; results will wait in the spool",
        error,
      });
    }
    this.up = false;
  }
}
