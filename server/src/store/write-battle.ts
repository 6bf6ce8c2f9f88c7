import { createHash } from "node:crypto";
import { deflateRawSync } from "node:zlib";
import { type BattleWrite, lootId } from "./battle-write.ts";
import type { Database } from "./tables.ts";

/** Keeps a statement well under either database's limit on parameters. */
const ROWS_PER_INSERT = 500;

function* batches<Row>(rows: readonly Row[]): Generator<Row[]> {
  for (let start = 0; start < rows.length; start += ROWS_PER_INSERT)
    yield rows.slice(start, start + ROWS_PER_INSERT);
}

/** Stores a battle's progress or its result, with its rewards, all or nothing. */
export async function writeBattle(db: Database, write: BattleWrite): Promise<void> {
  await db.transaction().execute(async (trx) => {
    if (!(await advanceBattle(trx, write))) return;
    await writeReplay(trx, write);
    await writePlayers(trx, write);
    await grantLoot(trx, write);
  });
}

/** False if the battle has its result already. The row's lock makes two nodes that hold one result take turns. */
async function advanceBattle(trx: Database, { header, at, ticks, result }: BattleWrite): Promise<boolean> {
  const progress = {
    updated_at: at,
    seconds: ticks / header.tickRate,
    reason: result?.reason ?? null,
    winner: result?.winner ?? null,
  };
  const { numInsertedOrUpdatedRows } = await trx
    .insertInto("battles")
    .values({ id: header.id, encounter: header.encounter ?? "", started_at: header.startedAt, ...progress })
    .onConflict((conflict) => conflict.column("id").doUpdateSet(progress).where("battles.reason", "is", null))
    .executeTakeFirstOrThrow();
  return numInsertedOrUpdatedRows === 1n;
}

async function writeReplay(trx: Database, { header, pack, journal, result }: BattleWrite): Promise<void> {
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
      .set({ result: JSON.stringify(result) })
      .where("battle", "=", battle)
      .execute();
  }
}

async function writePlayers(trx: Database, { header, players, result }: BattleWrite): Promise<void> {
  const rewards = new Map(result?.rewards.map((reward) => [reward.player, reward]));
  const participants = players.map((totals) => ({
    ...totals,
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
