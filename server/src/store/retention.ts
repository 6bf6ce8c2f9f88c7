import type { Compilable } from "kysely";
import { SILENCE_MS } from "./battles.ts";
import type { Database } from "./tables.ts";

export interface Retention {
  /** Replays are kept for this many days, and only the newest `replayCount` of them. */
  replayDays: number;
  replayCount: number;
  /** Results, and players' histories with them, are kept for this many days. Items are kept for ever. */
  historyDays: number;
}

const DAY_MS = 86_400_000;
/** Deleting in small steps keeps every lock short. */
const BATCH = 200;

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
  const over = db
    .selectFrom("battles")
    .select("id")
    .where((where) => where("reason", "is not", null).or("updated_at", "<", now - SILENCE_MS))
    .limit(BATCH);

  const oldBattles = over.where("started_at", "<", Math.floor(now - retention.historyDays * DAY_MS));
  await deleteAll(db.deleteFrom("battles").where("id", "in", oldBattles));

  const firstSurplus = await db
    .selectFrom("replays")
    .select("started_at")
    .orderBy("started_at", "desc")
    .limit(1)
    .offset(retention.replayCount)
    .executeTakeFirst();
  const cutoff = Math.max(Math.floor(now - retention.replayDays * DAY_MS), firstSurplus?.started_at ?? 0);
  const oldReplays = over
    .innerJoin("replays", "replays.battle", "battles.id")
    .where("replays.started_at", "<=", cutoff);
  await deleteAll(db.deleteFrom("replays").where("battle", "in", oldReplays));

  const packInUse = db.selectFrom("replays").select("pack").distinct();
  await deleteAll(db.deleteFrom("packs").where("hash", "not in", packInUse));
}
