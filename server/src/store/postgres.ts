import {
  CompiledQuery,
  Kysely,
  PostgresDialect,
  PostgresDriver,
  sql,
  type Driver,
  type TransactionSettings,
} from "kysely";
import pg from "pg";
import type { Connection } from "./database.ts";
import type { Tables } from "./tables.ts";

const CONNECT_MS = 3000;
const LEASE_MS = 15_000;
/** A battle whose row a frozen node has locked cannot be taken up before this. */
const IDLE_MS = 5000;
/** "fray" in ASCII. */
const SCHEMA_LOCK = 0x66726179;

/** A host that is down or out of reach. */
const NETWORK = /^(ECONN(REFUSED|RESET|ABORTED)|E(HOST|NET)(UNREACH|DOWN)|ETIMEDOUT|EPIPE)$/;
/** pg's own errors have no code. */
const CUT_OFF = /^(Connection terminated|timeout (exceeded|expired)|Client .* is not queryable)/;
/** PgBouncer has one code for all that it refuses, a wrong password included. */
const POOLER_CODE = "08P01";
const POOLER_WAITS =
  /cannot connect|has been failing|timeout|no more connections|crashed|shutting down|disabled/;

/** Only what is known to pass is an outage. A node that waited out any other fault would never store anything. */
function isOutage(error: unknown): boolean {
  const { code = "", syscall, message } = error as NodeJS.ErrnoException;
  // A stopped container has no name, and a stopped server no Unix socket. A missing certificate is ENOENT of `open`.
  if (syscall === "getaddrinfo" || (syscall === "connect" && code === "ENOENT")) return true;
  if (!(error instanceof pg.DatabaseError)) return NETWORK.test(code) || CUT_OFF.test(message);
  return code === POOLER_CODE ? POOLER_WAITS.test(message) : /^(08|53|57)/.test(code);
}

type PostgresConnection = Parameters<PostgresDriver["rollbackTransaction"]>[0];

/** Frees the locks of a node that dies in a transaction. A pooler would refuse this as a start-up parameter. */
class LeasingDriver extends PostgresDriver {
  override async beginTransaction(
    connection: PostgresConnection,
    settings: TransactionSettings,
  ): Promise<void> {
    await super.beginTransaction(connection, settings);
    try {
      await connection.executeQuery(
        CompiledQuery.raw(`set local idle_in_transaction_session_timeout = ${IDLE_MS}`),
      );
    } catch (error) {
      // Kysely rolls back only what it knows to have begun.
      await this.rollbackTransaction(connection);
      throw error;
    }
  }
}

export function connectPostgres(url: string): Connection {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    max: 8,
    types,
    application_name: "fray",
    connectionTimeoutMillis: CONNECT_MS,
  });

  // A lost connection also fails its query, which is where it is dealt with.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));

  // pg's own query timeout hands a connection back with its transaction still open, and the next user
  // would commit half of it. Ending the connection cannot.
  const leases = new WeakMap<pg.PoolClient, NodeJS.Timeout>();
  pool.on("acquire", (client) =>
    leases.set(
      client,
      setTimeout(() => void (client as pg.Client).end(), LEASE_MS),
    ),
  );
  pool.on("release", (_error, client) => clearTimeout(leases.get(client)));

  const dialect = new (class extends PostgresDialect {
    override createDriver(): Driver {
      return new LeasingDriver({ pool });
    }
  })({ pool });
  const db = new Kysely<Tables>({ dialect });
  return {
    db,
    reader: () => db,
    bytesType: "bytea",
    async hasTable(on, name) {
      const query = sql`select 1 from pg_tables where tablename = ${name} and schemaname = current_schema()`;
      return (await query.execute(on)).rows.length > 0;
    },
    lockSchema: async (trx) => void (await sql`select pg_advisory_xact_lock(${SCHEMA_LOCK})`.execute(trx)),
    isOutage,
    tune: () => Promise.resolve(),
    settle: () => Promise.resolve(),
  };
}
