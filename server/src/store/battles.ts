import { inflateRawSync } from "node:zlib";
import { sql } from "kysely";
import type { BattlePage, EndReason, HistoryPage, Loot } from "../../../shared/profile.ts";
import { ReplayError } from "../replay/error.ts";
import { encodeReplay } from "../replay/file.ts";
import type { BattleResult, ReplayHeader, ReplayParts } from "../replay/format.ts";
import type { PlayerTurnout } from "../replay/turnout.ts";
import type { Database } from "./tables.ts";

/** A running battle is written at least every minute, so one that is silent for this long has lost its node. */
export const SILENCE_MS: number = 2 * 60_000;

export interface PageQuery {
  limit: number;
  before?: { startedAt: number; battle: string };
  /** In a history: only this one. */
  battle?: string;
}

function paged<Row extends { started_at: number; battle: string }>(
  rows: Row[],
  limit: number,
): [Row[], string | null] {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return [rows.slice(0, limit), last ? `${last.started_at}:${last.battle}` : null];
}

function reasonOf(row: { reason: EndReason | null; updated_at: number }): EndReason | null {
  return row.reason ?? (row.updated_at < Date.now() - SILENCE_MS ? "interrupted" : null);
}

/** A player's finished battles, the latest to start first. */
export async function readHistory(
  db: Database,
  player: string,
  { limit, before, battle }: PageQuery,
): Promise<HistoryPage> {
  let query = db
    .selectFrom("participants as p")
    .innerJoin("battles as b", "b.id", "p.battle")
    .select(["p.battle", "p.started_at", "damage", "healing", "won", "loot", "turnout"])
    .select(["encounter", "updated_at", "seconds", "reason", "winner"])
    .where("player", "=", player)
    .where((where) => where("reason", "is not", null).or("updated_at", "<", Date.now() - SILENCE_MS))
    .orderBy("p.started_at", "desc")
    .orderBy("p.battle", "desc")
    .limit(limit + 1);
  if (battle !== undefined) query = query.where("p.battle", "=", battle);
  if (before)
    query = query.where(sql<boolean>`(p.started_at, p.battle) < (${before.startedAt}, ${before.battle})`);
  const [rows, next] = paged(await query.execute(), limit);
  const battles = rows.map((row) => ({
    battle: row.battle,
    encounter: row.encounter,
    endedAt: row.updated_at,
    seconds: row.seconds,
    reason: row.reason ?? "interrupted",
    winner: row.winner,
    won: row.won === 1,
    left: row.turnout !== null && (JSON.parse(row.turnout) as PlayerTurnout).left,
    damage: row.damage,
    healing: row.healing,
    loot: JSON.parse(row.loot) as Loot[],
  }));
  return { battles, next };
}

/** The battles that have a replay, the latest to start first. */
export async function listReplays(db: Database, { limit, before }: PageQuery): Promise<BattlePage> {
  let query = db
    .selectFrom("replays as r")
    .innerJoin("battles as b", "b.id", "r.battle")
    .select(["r.battle", "r.started_at", "encounter", "updated_at", "seconds", "reason", "winner"])
    .where("r.battle", "not in", db.selectFrom("rooms").select("battle").where("played", "=", 0))
    .orderBy("r.started_at", "desc")
    .orderBy("r.battle", "desc")
    .limit(limit + 1);
  if (before)
    query = query.where(sql<boolean>`(r.started_at, r.battle) < (${before.startedAt}, ${before.battle})`);
  const [rows, next] = paged(await query.execute(), limit);
  const battles = rows.map((row) => ({
    battle: row.battle,
    encounter: row.encounter,
    startedAt: row.started_at,
    seconds: row.seconds,
    reason: reasonOf(row),
    winner: row.winner,
  }));
  return { battles, next };
}

/** A battle's replay as a file, as far as it has been written. */
export async function readReplay(db: Database, battle: string): Promise<Uint8Array | null> {
  // The result is committed with the journal's last piece, so reading it first never gives a result without one.
  const row = await db
    .selectFrom("replays")
    .innerJoin("packs", "packs.hash", "replays.pack")
    .select(["header", "result", "deflated"])
    .where("battle", "=", battle)
    .executeTakeFirst();
  if (!row) return null;
  return encodeReplay({
    header: JSON.parse(row.header) as ReplayHeader,
    result: row.result === null ? null : (JSON.parse(row.result) as BattleResult),
    pack: JSON.parse(inflateRawSync(row.deflated).toString()) as ReplayParts["pack"],
    journal: await readJournal(db, battle),
  });
}

export async function readJournal(db: Database, battle: string): Promise<Uint8Array> {
  const stored = await db
    .selectFrom("journals")
    .select(["position", "deflated"])
    .where("battle", "=", battle)
    .orderBy("position")
    .execute();
  let length = 0;
  const pieces = stored.map(({ position, deflated }) => {
    if (position !== length)
      throw new ReplayError(`the stored journal of ${battle} has a gap at byte ${length}`);
    const piece = inflateRawSync(deflated);
    length += piece.length;
    return piece;
  });
  return Buffer.concat(pieces);
}
