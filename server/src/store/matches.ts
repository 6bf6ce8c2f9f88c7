import type { BattleWrite } from "./battle-write.ts";
import type { Database, Tables } from "./tables.ts";
import { writeWithin } from "./write-battle.ts";

export type MatchRow = Tables["matches"];

export interface StoredMatch extends Pick<MatchRow, "room" | "digest"> {
  /** Of play, as last stored. */
  seconds: number | null;
  /** JSON. */
  result: string | null;
}

/** Stores a match with its battle's first write, both or neither. False if another battle has its id. */
export function foundMatch(db: Database, match: MatchRow, write: BattleWrite): Promise<boolean> {
  return db.transaction().execute(async (trx) => {
    const { numInsertedOrUpdatedRows } = await trx
      .insertInto("matches")
      .values(match)
      .onConflict((conflict) => conflict.doNothing())
      .executeTakeFirstOrThrow();
    return numInsertedOrUpdatedRows === 1n && writeWithin(trx, write);
  });
}

export function findMatch(db: Database, id: string): Promise<StoredMatch | undefined> {
  return db
    .selectFrom("matches")
    .leftJoin("battles", "battles.id", "matches.battle")
    .leftJoin("results", "results.battle", "matches.battle")
    .select(["room", "digest", "seconds", "body as result"])
    .where("matches.id", "=", id)
    .executeTakeFirst();
}
