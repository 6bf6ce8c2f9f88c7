import { Kysely, PostgresDialect, sql } from "kysely";
import pg from "pg";
import type { Connection } from "./database.ts";
import type { Tables } from "./tables.ts";

const CONNECT_MS = 3000;
const LEASE_MS = 15_000;
/** "fray" in ASCII. */
const SCHEMA_LOCK = 0x66726179;

export function connectPostgres(url: string): Connection {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    max: 8,
    types,
    application_name: "fray",
    connectionTimeoutMillis: CONNECT_MS,
    idle_in_transaction_session_timeout: LEASE_MS,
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

  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
  return {
    db,
    reader: () => db,
    bytesType: "bytea",
    async hasTable(on, name) {
      const query = sql`select 1 from pg_tables where tablename = ${name} and schemaname = current_schema()`;
      return (await query.execute(on)).rows.length > 0;
    },
    lockSchema: async (trx) => void (await sql`select pg_advisory_xact_lock(${SCHEMA_LOCK})`.execute(trx)),
    // An answer from the server is a fault in the set-up, unless it is busy, starting or stopping.
    isOutage: (error) => !(error instanceof pg.DatabaseError) || /^(08|53|57)/.test(error.code ?? ""),
    tune: () => Promise.resolve(),
    settle: () => Promise.resolve(),
  };
}
