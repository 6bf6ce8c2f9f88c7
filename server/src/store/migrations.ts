import { type ColumnDefinitionBuilder as Column, sql } from "kysely";
import type { Connection } from "./database.ts";
import type { Database } from "./tables.ts";

type Migration = (db: Database, connection: Connection) => Promise<void>;

const required = (column: Column): Column => column.notNull();
const key = (column: Column): Column => column.notNull().primaryKey();
const partOf =
  (parent: string) =>
  (column: Column): Column =>
    column.notNull().references(parent).onDelete("cascade");

const createTables: Migration = async ({ schema }, { bytesType }) => {
  const statements = [
    schema.createTable("fray_version").addColumn("version", "integer", key),
    schema.createTable("players").addColumn("id", "text", key).addColumn("class", "text"),
    schema
      .createTable("items")
      .addColumn("id", "text", key)
      .addColumn("player", "text", required)
      .addColumn("template", "text", required)
      .addColumn("quality", "double precision", required)
      .addColumn("worn", "integer", required)
      .addColumn("gained_at", "bigint", required),
    schema.createIndex("items_by_player").on("items").columns(["player", "worn"]),
    schema
      .createTable("battles")
      .addColumn("id", "text", key)
      .addColumn("encounter", "text", required)
      .addColumn("started_at", "bigint", required)
      .addColumn("updated_at", "bigint", required)
      .addColumn("seconds", "double precision", required)
      .addColumn("reason", "text")
      .addColumn("winner", "integer"),
    schema.createIndex("battles_by_start").on("battles").columns(["started_at", "id"]),
    schema
      .createTable("participants")
      .addColumn("battle", "text", partOf("battles.id"))
      .addColumn("player", "text", required)
      .addColumn("started_at", "bigint", required)
      .addColumn("damage", "double precision", required)
      .addColumn("healing", "double precision", required)
      .addColumn("won", "integer", required)
      .addColumn("loot", "text", required)
      .addPrimaryKeyConstraint("participants_key", ["battle", "player"]),
    schema
      .createIndex("participants_by_player")
      .on("participants")
      .columns(["player", "started_at", "battle"]),
    schema.createTable("packs").addColumn("hash", "text", key).addColumn("deflated", bytesType, required),
    schema
      .createTable("replays")
      .addColumn("battle", "text", (column) => partOf("battles.id")(column).primaryKey())
      .addColumn("started_at", "bigint", required)
      .addColumn("pack", "text", (column) => column.notNull().references("packs.hash"))
      .addColumn("header", "text", required)
      .addColumn("result", "text"),
    schema.createIndex("replays_by_start").on("replays").columns(["started_at", "battle"]),
    schema.createIndex("replays_by_pack").on("replays").column("pack"),
    schema
      .createTable("journals")
      .addColumn("battle", "text", partOf("replays.battle"))
      .addColumn("position", "integer", required)
      .addColumn("deflated", bytesType, required)
      .addPrimaryKeyConstraint("journals_key", ["battle", "position"]),
  ];
  for (const statement of statements) await statement.execute();
};

/** It only adds, so nodes of the version before go on writing during a rolling upgrade. */
const keepRunningBattles: Migration = async ({ schema }, { bytesType }) => {
  const statements = [
    schema.alterTable("battles").addColumn("epoch", "integer", (column) => column.notNull().defaultTo(0)),
    schema.alterTable("replays").addColumn("idle", "integer", (column) => column.notNull().defaultTo(0)),
    schema
      .createTable("rooms")
      .addColumn("battle", "text", (column) => partOf("battles.id")(column).primaryKey())
      .addColumn("room", "text", required)
      .addColumn("realm", "text", required)
      .addColumn("owner", "text")
      .addColumn("played", "integer", required)
      .addColumn("strikes", "integer", required)
      .addColumn("crashes", "integer", required)
      .addColumn("record", "text", required)
      .addColumn("cause", "text"),
    schema.createIndex("rooms_by_id").on("rooms").column("room"),
    schema
      .createTable("checkpoints")
      .addColumn("battle", "text", (column) => partOf("rooms.battle")(column).primaryKey())
      .addColumn("deflated", bytesType, required),
    schema
      .createTable("tails")
      .addColumn("battle", "text", partOf("rooms.battle"))
      .addColumn("position", "integer", required)
      .addColumn("bytes", bytesType, required)
      .addPrimaryKeyConstraint("tails_key", ["battle", "position"]),
    schema
      .createTable("nodes")
      .addColumn("id", "text", key)
      .addColumn("realm", "text", required)
      .addColumn("seen_at", "bigint", required)
      .addColumn("offer", "text", required),
  ];
  for (const statement of statements) await statement.execute();
};

const keepRatings: Migration = ({ schema }) =>
  schema
    .createTable("ratings")
    .addColumn("player", "text", required)
    .addColumn("encounter", "text", required)
    .addColumn("mu", "double precision", required)
    .addColumn("sigma", "double precision", required)
    .addColumn("matches", "integer", required)
    .addPrimaryKeyConstraint("ratings_key", ["player", "encounter"])
    .execute();

const keepMatchesAndResults: Migration = async (db) => {
  const { schema } = db;
  const statements = [
    schema.alterTable("participants").addColumn("turnout", "text"),
    schema
      .createIndex("battles_unfinished")
      .on("battles")
      .column("updated_at")
      .where(sql.ref("reason"), "is", null),
    schema
      .createTable("matches")
      .addColumn("id", "text", key)
      .addColumn("battle", "text", (column) => column.notNull().unique())
      .addColumn("room", "text", required)
      .addColumn("digest", "text", required)
      .addColumn("metadata", "text", required),
    schema
      .createTable("results")
      .addColumn("position", "bigint", key)
      .addColumn("battle", "text", (column) => column.notNull().unique())
      .addColumn("body", "text", required)
      .addColumn("stored_at", "bigint", required)
      .addColumn("due_at", "bigint")
      .addColumn("attempts", "integer", required),
    schema
      .createIndex("results_due")
      .on("results")
      .columns(["due_at", "position"])
      .where("due_at", "is not", null),
    schema
      .createTable("feed")
      .addColumn("since", "bigint", key)
      .addColumn("stored", "bigint", required)
      .addColumn("posting", "integer", required),
    db.insertInto("feed").values({ since: Date.now(), stored: 0, posting: 0 }),
  ];
  for (const statement of statements) await statement.execute();
};

/** Add to the end only. A store's version is the number of these that it has had. */
const MIGRATIONS: readonly Migration[] = [
  createTables,
  keepRunningBattles,
  keepRatings,
  keepMatchesAndResults,
];

export const STORE_VERSION: number = MIGRATIONS.length;

export class NewerStoreError extends Error {
  constructor(version: number) {
    super(
      `it has version ${version}, written by a newer Fray; this one reads up to ${STORE_VERSION}. It was left untouched`,
    );
  }
}

/** The store's version, 0 if it is empty. It only reads, and throws for a newer store. */
export async function checkVersion(db: Database, connection: Connection): Promise<number> {
  if (!(await connection.hasTable(db, "fray_version"))) return 0;
  const row = await db
    .selectFrom("fray_version")
    .select(sql<number | null>`max(version)`.as("version"))
    .executeTakeFirstOrThrow();
  const version = row.version ?? 0;
  if (version > STORE_VERSION) throw new NewerStoreError(version);
  return version;
}

/** Brings the store up to date, all or nothing. Kysely's migrator does not lock SQLite against another process. */
export async function migrate(connection: Connection): Promise<void> {
  const found = await checkVersion(connection.db, connection);
  await connection.tune();
  if (found === STORE_VERSION) return;
  await connection.db.transaction().execute(async (trx) => {
    await connection.lockSchema(trx);
    let version = await checkVersion(trx, connection);
    for (const migration of MIGRATIONS.slice(version)) {
      await migration(trx, connection);
      await trx.insertInto("fray_version").values({ version: ++version }).execute();
    }
  });
}
