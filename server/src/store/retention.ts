import { type Compilable, type SelectQueryBuilder, sql } from "kysely";
import { SILENCE_MS } from "./battles.ts";
import type { Database, Tables } from "./tables.ts";

export interface Retention {
  /** Replays are kept for this many days, and only `replayCount` of them. */
  replayDays: number;
  replayCount: number;
  /** Results, and players' histories with them, are kept for this many days. Items are kept for ever. */
  historyDays: number;
}

const DAY_MS = 86_400_000;
const FORSAKEN_MS = 7 * DAY_MS;
/** Deleting in small steps keeps every lock short. */
const BATCH = 200;

const resumable = (db: Database): SelectQueryBuilder<Tables, "rooms" | "battles", { id: string }> =>
  db.selectFrom("rooms").innerJoin("battles", "id", "battle").select("id").where("reason", "is", null);

/** Deletes what has outlived its retention, except for battles that are still running. */
export async function prune(db: Database, retention: Retention, signal?: AbortSignal): Promise<void> {
  const deleteAll = async (query: Compilable): Promise<void> => {
    while (
      !signal?.aborted &&
      (await db.transaction().execute((trx) => trx.executeQuery(query.compile()))).numAffectedRows
    ) {
      // SQLite's queries never yield to the event loop, where players' calls are waiting.
      await new Promise(setImmediate);
    }
  };
  const now = Date.now();
  // No node of its cluster is left to resume such a battle.
  const forsaken = db.selectFrom("rooms").innerJoin("battles", "id", "battle").select("id");
  const silent = forsaken.where("updated_at", "<", now - FORSAKEN_MS);
  await deleteAll(db.deleteFrom("battles").where("id", "in", silent.where("played", "=", 0)));
  await deleteAll(db.deleteFrom("rooms").where("battle", "in", silent));
  await deleteAll(db.deleteFrom("nodes").where("seen_at", "<", now - FORSAKEN_MS));

  const over = db
    .selectFrom("battles")
    .select("id")
    .where((where) => where("reason", "is not", null).or("updated_at", "<", now - SILENCE_MS))
    .where("id", "not in", resumable(db))
    .limit(BATCH);

  const oldest = Math.floor(now - retention.historyDays * DAY_MS);
  const oldBattles = over.where("started_at", "<", oldest);
  await deleteAll(db.deleteFrom("battles").where("id", "in", oldBattles));

  // Only from the start, so that a reader can tell whether it has missed any.
  const firstResults = db
    .selectFrom("results")
    .select(["battle", "stored_at"])
    .orderBy("position")
    .limit(BATCH);
  while (!signal?.aborted) {
    const rows = await firstResults.execute();
    const young = rows.findIndex((row) => row.stored_at >= oldest);
    const battles = rows.slice(0, young < 0 ? undefined : young).map(({ battle }) => battle);
    if (battles.length === 0) break;
    await db.transaction().execute(async (trx) => {
      await trx.deleteFrom("matches").where("battle", "in", battles).execute();
      await trx.deleteFrom("results").where("battle", "in", battles).execute();
    });
    await new Promise(setImmediate);
  }

  const oldReplays = over
    .innerJoin("replays", "replays.battle", "battles.id")
    .where("replays.started_at", "<=", Math.floor(now - retention.replayDays * DAY_MS));
  await deleteAll(db.deleteFrom("replays").where("battle", "in", oldReplays));

  const surplus = await surplusReplays(db, retention.replayCount, now);
  for (let start = 0; start < surplus.length; start += BATCH) {
    await deleteAll(db.deleteFrom("replays").where("battle", "in", surplus.slice(start, start + BATCH)));
  }

  const packInUse = db.selectFrom("replays").select("pack").distinct();
  await deleteAll(db.deleteFrom("packs").where("hash", "not in", packInUse));
}

/**
 * The finished battles whose replays are over the count. Idle ones go first. Of the rest, everyone's newest is kept
 * first, then everyone's second newest, and so on, so a player who makes thousands pushes out their own.
 */
async function surplusReplays(db: Database, kept: number, now: number): Promise<string[]> {
  const oneTooMany = db.selectFrom("replays").select("battle").limit(1).offset(kept);
  if (!(await oneTooMany.executeTakeFirst())) return [];
  const ranked = db
    .selectFrom("replays as r")
    .innerJoin("battles as b", "b.id", "r.battle")
    .leftJoin("participants as p", "p.battle", "r.battle")
    .where((where) => where("b.reason", "is not", null).or("b.updated_at", "<", now - SILENCE_MS))
    .where("b.id", "not in", resumable(db))
    .select(["r.battle", "r.started_at", "r.idle"])
    .select(
      sql<number>`row_number() over (partition by p.player, r.idle order by r.started_at desc)`.as("nth"),
    );
  const rows = await db
    .selectFrom(ranked.as("ranked"))
    .select("battle")
    .groupBy(["battle", "started_at", "idle"])
    .orderBy("idle")
    .orderBy(sql`min(nth)`)
    .orderBy("started_at", "desc")
    .execute();
  return rows.slice(kept).map((row) => row.battle);
}
