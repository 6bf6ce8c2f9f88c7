import { createHash } from "node:crypto";
import { deflateRawSync } from "node:zlib";
import { batches } from "./batches.ts";
import { type BattleWrite, lootId } from "./battle-write.ts";
import { rateMatch } from "./ratings.ts";
import { publishResult } from "./results.ts";
import type { Database } from "./tables.ts";

/**
 * Stores a battle's progress or its result, with its rewards, all or nothing. False if the battle has passed to
 * another node since, and nothing was stored.
 */
export function writeBattle(db: Database, write: BattleWrite): Promise<boolean> {
  return db.transaction().execute((trx) => writeWithin(trx, write));
}

export async function writeWithin(trx: Database, write: BattleWrite): Promise<boolean> {
  const { header, result, cause } = write;
  if (!(await advanceBattle(trx, write))) return hasEpoch(trx, header.id, write.epoch);
  await writeReplay(trx, write);
  await writeRoom(trx, write);
  await writePlayers(trx, write);
  if (!write.onlyReported) await grantLoot(trx, write);
  await rateMatch(trx, write);
  if (result) await publishResult(trx, header.id, { ...result, cause: result.error ?? cause });
  return true;
}

export async function hasEpoch(db: Database, battle: string, epoch = 0): Promise<boolean> {
  const row = await db.selectFrom("battles").select("epoch").where("id", "=", battle).executeTakeFirst();
  return row?.epoch === epoch;
}

/**
 * False if the battle has its result already, or another epoch. The row's lock makes two nodes that hold one
 * result take turns, and a writer and a node that takes the battle up.
 */
async function advanceBattle(trx: Database, write: BattleWrite): Promise<boolean> {
  const { header, at, ticks, result, pack, epoch = 0 } = write;
  const progress = {
    updated_at: at,
    seconds: ticks / header.tickRate,
    reason: result?.reason ?? null,
    winner: result?.winner ?? null,
  };
  if (!pack && !result) {
    // Progress must not bring back a battle that a later owner has discarded.
    const open = trx
      .updateTable("battles")
      .set(progress)
      .where("id", "=", header.id)
      .where("reason", "is", null);
    return (await open.where("epoch", "=", epoch).executeTakeFirstOrThrow()).numUpdatedRows === 1n;
  }
  const { numInsertedOrUpdatedRows } = await trx
    .insertInto("battles")
    .values({
      id: header.id,
      encounter: header.encounter ?? "",
      started_at: header.startedAt,
      epoch,
      ...progress,
    })
    .onConflict((conflict) =>
      conflict
        .column("id")
        .doUpdateSet(progress)
        .where("battles.reason", "is", null)
        .where("battles.epoch", "=", epoch),
    )
    .executeTakeFirstOrThrow();
  return numInsertedOrUpdatedRows === 1n;
}

async function writeRoom(trx: Database, write: BattleWrite): Promise<void> {
  const { header, room, checkpoint, journal, result, epoch } = write;
  const battle = header.id;
  if (epoch === undefined) return;
  const last = journal.at(-1);
  if (last) {
    const end = last.position + last.bytes.length;
    await trx.deleteFrom("tails").where("battle", "=", battle).where("position", "<", end).execute();
  }
  if (result) await trx.updateTable("rooms").set({ played: 1 }).where("battle", "=", battle).execute();
  if (result || !room) return;
  await trx
    .insertInto("rooms")
    .values({ battle, ...room })
    .onConflict((conflict) => conflict.column("battle").doUpdateSet(room))
    .execute();
  if (checkpoint === undefined) return;
  const deflated = deflateRawSync(JSON.stringify(checkpoint), { level: 1 });
  await trx
    .insertInto("checkpoints")
    .values({ battle, deflated })
    .onConflict((conflict) =>
      conflict.column("battle").doUpdateSet(({ ref }) => ({ deflated: ref("excluded.deflated") })),
    )
    .execute();
}

async function writeReplay(
  trx: Database,
  { header, pack, journal, result, idle }: BattleWrite,
): Promise<void> {
  const battle = header.id;
  if (pack) {
    const hash = createHash("sha256").update(pack).digest("hex");
    if (!(await trx.selectFrom("packs").select("hash").where("hash", "=", hash).executeTakeFirst())) {
      await trx
        .insertInto("packs")
        .values({ hash, deflated: Buffer.from(pack) })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    }
    await trx
      .insertInto("replays")
      .values({ battle, started_at: header.startedAt, pack: hash, header: JSON.stringify(header) })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  } else if (
    !(await trx.selectFrom("replays").select("battle").where("battle", "=", battle).executeTakeFirst())
  ) {
    // Retention took the start of this replay while the battle was out of touch. Its rewards still count.
    return;
  }
  const pieces = journal.map(({ position, bytes }) => ({
    battle,
    position,
    deflated: deflateRawSync(bytes),
  }));
  for (const rows of batches(pieces)) {
    await trx
      .insertInto("journals")
      .values(rows)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  if (result) {
    await trx
      .updateTable("replays")
      .set({ result: JSON.stringify(result), idle: idle ? 1 : 0 })
      .where("battle", "=", battle)
      .execute();
  }
}

async function writePlayers(trx: Database, { header, players, result }: BattleWrite): Promise<void> {
  const rewards = new Map(result?.rewards.map((reward) => [reward.player, reward]));
  const participants = players.map((totals) => ({
    ...totals,
    turnout: totals.turnout ? JSON.stringify(totals.turnout) : null,
    battle: header.id,
    started_at: header.startedAt,
    won: rewards.get(totals.player)?.won ? 1 : 0,
    loot: JSON.stringify(rewards.get(totals.player)?.loot ?? []),
  }));
  for (const rows of batches(participants)) {
    await trx
      .insertInto("participants")
      .values(rows)
      .onConflict((conflict) =>
        conflict.columns(["battle", "player"]).doUpdateSet(({ ref }) => ({
          damage: ref("excluded.damage"),
          healing: ref("excluded.healing"),
          won: ref("excluded.won"),
          loot: ref("excluded.loot"),
          turnout: ref("excluded.turnout"),
        })),
      )
      .execute();
  }
}

async function grantLoot(trx: Database, { header, at, result }: BattleWrite): Promise<void> {
  const items = (result?.rewards ?? []).flatMap(({ player, loot }, reward) =>
    loot.map(({ item, quality }, roll) => ({
      id: lootId(header.id, reward, roll),
      player,
      template: item,
      quality,
      worn: 0,
      gained_at: at,
    })),
  );
  for (const rows of batches(items)) {
    await trx
      .insertInto("items")
      .values(rows)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}
