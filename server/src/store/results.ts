// The results that a backend is told, one for each battle.
import type { MatchResult, PlayerResult } from "../backend/schemas.ts";
import type { PlayerTurnout } from "../replay/turnout.ts";
import { SILENCE_MS } from "./battles.ts";
import type { Database, Tables } from "./tables.ts";

type Ending = Pick<MatchResult, "reason"> & Partial<Pick<MatchResult, "cause" | "vars" | "teamVars">>;

const UNRECORDED: Omit<PlayerTurnout, "id"> = {
  team: 0,
  kills: 0,
  deaths: 0,
  arrived: true,
  secondsAbsent: 0,
  secondsIdle: 0,
  left: false,
  resources: {},
};

function playerOf({ player, won, damage, healing, loot, turnout }: Tables["participants"]): PlayerResult {
  const told = turnout === null ? UNRECORDED : (JSON.parse(turnout) as PlayerTurnout);
  return {
    id: player,
    ...told,
    won: won === 1,
    damage,
    healing,
    loot: JSON.parse(loot) as PlayerResult["loot"],
  };
}

/**
 * Gives a battle its result, unless it has one. Call it last in a transaction that has locked the battle's row: from
 * here to the commit all other results wait, so that none is ever seen before one with an earlier position.
 */
export async function publishResult(trx: Database, battle: string, ending: Ending): Promise<void> {
  const row = await trx
    .selectFrom("battles")
    .leftJoin("matches", "matches.battle", "battles.id")
    .leftJoin("results", "results.battle", "battles.id")
    .select(["matches.id", "metadata", "encounter", "winner", "seconds", "updated_at", "results.position"])
    .where("battles.id", "=", battle)
    .executeTakeFirstOrThrow();
  if (row.position !== null) return;
  const players = await trx.selectFrom("participants").selectAll().where("battle", "=", battle).execute();
  const { reason, cause = "", vars = {}, teamVars = {} } = ending;
  const result: MatchResult = {
    id: row.id ?? battle,
    battle,
    encounter: row.encounter,
    metadata: JSON.parse(row.metadata ?? "{}"),
    reason: reason === "ended" && row.id !== null && row.seconds === 0 ? "cancelled" : reason,
    cause,
    winner: row.winner,
    seconds: row.seconds,
    endedAt: new Date(row.updated_at).toISOString(),
    vars,
    teamVars,
    players: players.map(playerOf).sort((a, b) => a.team - b.team || (a.id < b.id ? -1 : 1)),
  };
  const { stored, posting } = await trx
    .updateTable("feed")
    .set((column) => ({ stored: column("stored", "+", 1) }))
    .returning(["stored", "posting"])
    .executeTakeFirstOrThrow();
  const delivery = { due_at: posting ? 0 : null, attempts: 0 };
  await trx
    .insertInto("results")
    .values({ position: stored, battle, body: JSON.stringify(result), stored_at: Date.now(), ...delivery })
    .execute();
}

/** Tells of the battles that have lost their node, and that nothing is kept of to resume them. */
export async function publishInterrupted(db: Database): Promise<void> {
  const lost = await db
    .selectFrom("battles")
    .select(["id", "updated_at"])
    .where("reason", "is", null)
    .where("updated_at", "<", Date.now() - SILENCE_MS)
    .where("updated_at", ">=", db.selectFrom("feed").select("since"))
    .where(({ not, exists, selectFrom }) =>
      not(exists(selectFrom("rooms").select("battle").whereRef("battle", "=", "battles.id"))).and(
        not(exists(selectFrom("results").select("battle").whereRef("battle", "=", "battles.id"))),
      ),
    )
    .execute();
  for (const { id, updated_at } of lost) {
    await db.transaction().execute(async (trx) => {
      const lock = trx
        .updateTable("battles")
        .set({ updated_at })
        .where("id", "=", id)
        .where("updated_at", "=", updated_at);
      if ((await lock.executeTakeFirstOrThrow()).numUpdatedRows === 0n) return;
      await publishResult(trx, id, {
        reason: "interrupted",
        cause: "its node was lost, and it could not be resumed",
      });
    });
  }
}

/** Results as JSON, or why the reader would miss some. */
export type StoredResults = { bodies: string[]; last: number } | "deleted" | "ahead";

/** With a null `cursor`, from the oldest that is kept. */
export async function readResults(
  db: Database,
  cursor: number | null,
  limit: number,
): Promise<StoredResults> {
  const after = cursor ?? 0;
  const { stored } = await db.selectFrom("feed").select("stored").executeTakeFirstOrThrow();
  if (after > stored) return "ahead";
  const rows = await db
    .selectFrom("results")
    .select(["position", "body"])
    .where("position", ">", after)
    .orderBy("position")
    .limit(limit)
    .execute();
  if (cursor !== null && after < stored && rows[0]?.position !== after + 1) return "deleted";
  return { bodies: rows.map(({ body }) => body), last: rows.at(-1)?.position ?? stored };
}

export async function readResult(db: Database, battle: string): Promise<string | undefined> {
  return (await db.selectFrom("results").select("body").where("battle", "=", battle).executeTakeFirst())
    ?.body;
}
