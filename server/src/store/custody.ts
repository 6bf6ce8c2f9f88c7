// The queries by which a running battle passes from one node to another.
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { sql } from "kysely";
import type { BattleResult, ReplayHeader, ReplayParts } from "../replay/format.ts";
import { commandsIn, type JournalPiece } from "../replay/journal.ts";
import type { BattleTrace } from "../replay/resume.ts";
import { batches } from "./batches.ts";
import { readJournal } from "./battles.ts";
import { publishResult } from "./results.ts";
import type { Database, Tables } from "./tables.ts";

/** A node that has not renewed its lease for this long is taken for dead. */
export const LEASE_SECONDS = 4;

/** One run of one node. Only nodes of one realm, whose players can reach them all, take each other's battles. */
export interface Holder {
  id: string;
  realm: string;
}

/** One node's time with one battle. */
export interface Term {
  battle: string;
  epoch: number;
}

export type Tail = Term & JournalPiece;

/** A battle whose node has let go of it, or has no lease. */
export interface Orphan extends Term, Pick<Tables["rooms"], "room" | "owner" | "strikes"> {
  header: ReplayHeader;
  /** It has its result. */
  over: boolean;
  /** Its result is an error, so there is nothing to show its players. */
  failed: boolean;
  played: boolean;
  updatedAt: number;
}

/** A battle that this node has just taken up. */
export interface Claim extends Term, BattleTrace, Pick<Tables["rooms"], "strikes" | "crashes" | "record"> {
  played: boolean;
  /** Its last node did not let go of it in good order. */
  crashed: boolean;
  result: BattleResult | null;
}

export interface Survey {
  orphans: Orphan[];
  /** What each other living node of the realm offers, as JSON. */
  offers: string[];
}

const NOW = sql<number>`cast(extract(epoch from clock_timestamp()) * 1000 as bigint)`;
const LEASED_SINCE = sql<number>`${NOW} - ${sql.lit(LEASE_SECONDS * 1000)}`;

/** An embedded store is not `shared`: its lock shows that every other owner is dead, so it has no leases. */
export class Custody {
  readonly #shared: boolean;

  constructor(shared: boolean) {
    this.#shared = shared;
  }

  /** Renews a lease, and then gives the epoch of each of these battles that the store has. */
  async renew(db: Database, { id, realm }: Holder, offer: string, battles: string[]): Promise<Term[]> {
    const row = { realm, offer, seen_at: NOW };
    await db
      .insertInto("nodes")
      .values({ id, ...row })
      .onConflict((conflict) => conflict.column("id").doUpdateSet(row))
      .execute();
    const terms: Term[] = [];
    for (const ids of batches(battles))
      terms.push(
        ...(await db
          .selectFrom("battles")
          .select(["id as battle", "epoch"])
          .where("id", "in", ids)
          .execute()),
      );
    return terms;
  }

  /**
   * Stores the newest bytes of many journals, and names the battles whose were taken. It is one statement and no
   * transaction, so a node that freezes holds no lock.
   */
  async append(db: Database, tails: Tail[]): Promise<string[]> {
    const bytesType = sql.raw(this.#shared ? "bytea" : "blob");
    const taken: string[] = [];
    for (const some of batches(tails)) {
      const values = some.map(
        ({ battle, epoch, position, bytes }) =>
          sql`(${battle}, cast(${epoch} as integer), cast(${position} as integer), cast(${Buffer.from(bytes)} as ${bytesType}))`,
      );
      const { rows } = await sql<{ battle: string }>`
        with given (battle, epoch, start, bytes) as (values ${sql.join(values)})
        insert into tails (battle, "position", bytes)
        select given.battle, start, bytes from given
        join battles on battles.id = given.battle and battles.epoch = given.epoch
        join rooms on rooms.battle = given.battle
        where reason is null ${sql.raw(this.#shared ? "for share of battles" : "")}
        on conflict (battle, "position") do update set bytes = excluded.bytes
        returning battle`.execute(db);
      for (const { battle } of rows) taken.push(battle);
    }
    return taken;
  }

  /** `doubtful` are battles that this node may own without running them, since a claim got no answer. */
  async survey(db: Database, { id, realm }: Holder, doubtful: string[]): Promise<Survey> {
    const others = db
      .selectFrom("nodes")
      .select(["id", "offer"])
      .where("realm", "=", realm)
      .where("id", "<>", id);
    const peers = this.#shared ? await others.where("seen_at", ">", LEASED_SINCE).execute() : [];
    const living = [id, ...peers.map((peer) => peer.id)];
    const rows = await db
      .selectFrom("rooms")
      .innerJoin("battles", "battles.id", "rooms.battle")
      .innerJoin("replays", "replays.battle", "rooms.battle")
      .select([
        "rooms.battle",
        "epoch",
        "room",
        "owner",
        "strikes",
        "header",
        "reason",
        "played",
        "updated_at",
      ])
      .$if(this.#shared, (query) => query.where("realm", "=", realm))
      .where((where) =>
        where.or([
          where("owner", "is", null),
          where("owner", "not in", living),
          ...doubtful.map((battle) => where.and({ "rooms.battle": battle, owner: id })),
        ]),
      )
      .execute();
    const orphans = rows.map(({ header, reason, played, updated_at: updatedAt, ...row }) => ({
      ...row,
      header: JSON.parse(header) as ReplayHeader,
      over: reason !== null,
      failed: reason === "error",
      played: played === 1,
      updatedAt,
    }));
    return { orphans, offers: peers.map((peer) => peer.offer) };
  }

  /** Makes a battle this node's, under the next epoch. Null if another was first, or its owner is back. */
  claim(db: Database, holder: Holder, { battle, epoch, owner, header }: Orphan): Promise<Claim | null> {
    return db.transaction().execute(async (trx) => {
      const crashed = owner === null || owner === holder.id ? 0 : 1;
      if (this.#shared && crashed) {
        // The delete waits for a renewal that is under way, and the next renewal waits for it.
        await trx.deleteFrom("nodes").where("id", "=", owner).where("seen_at", "<=", LEASED_SINCE).execute();
        if (await trx.selectFrom("nodes").select("id").where("id", "=", owner).executeTakeFirst())
          return null;
      }
      const free = trx
        .selectFrom("battles")
        .select("seconds")
        .where("id", "=", battle)
        .where("epoch", "=", epoch);
      const progress = await free
        .$if(this.#shared, (query) => query.forUpdate().skipLocked())
        .executeTakeFirst();
      const room = await trx.selectFrom("rooms").selectAll().where("battle", "=", battle).executeTakeFirst();
      if (!progress || !room || room.owner !== owner) return null;

      const counts = { strikes: room.strikes + crashed, crashes: room.crashes + crashed };
      await trx
        .updateTable("battles")
        .set({ epoch: epoch + 1 })
        .where("id", "=", battle)
        .execute();
      await trx
        .updateTable("rooms")
        .set({ owner: holder.id, ...counts })
        .where("battle", "=", battle)
        .execute();
      const { result } = await trx
        .updateTable("replays")
        .set({ header: JSON.stringify(header) })
        .where("battle", "=", battle)
        .returning("result")
        .executeTakeFirstOrThrow();
      const saved = await trx
        .selectFrom("checkpoints")
        .select("deflated")
        .where("battle", "=", battle)
        .executeTakeFirst();
      return {
        battle,
        epoch: epoch + 1,
        header,
        ...counts,
        crashed: crashed === 1,
        record: room.record,
        played: room.played === 1,
        ticks: Math.round(progress.seconds * header.tickRate),
        journal: await foldTails(trx, battle),
        checkpoint: saved ? inflateRawSync(saved.deflated).toString() : null,
        result: result === null ? null : (JSON.parse(result) as BattleResult),
      };
    });
  }

  /** Ends a claimed battle that cannot go on. Its room's row stays for a while, to tell its players why. */
  abandon(db: Database, { battle, epoch }: Term, cause: string): Promise<void> {
    return db.transaction().execute(async (trx) => {
      const ours = trx.updateTable("battles").where("id", "=", battle).where("epoch", "=", epoch);
      const ended = ours.set({ reason: "error", updated_at: Date.now() }).where("reason", "is", null);
      if ((await ended.executeTakeFirstOrThrow()).numUpdatedRows === 0n) return;
      const ticks = ticksIn(await readJournal(trx, battle));
      const result: BattleResult = {
        reason: "error",
        winner: null,
        hash: null,
        error: cause,
        ticks,
        rewards: [],
        totals: [],
      };
      await trx
        .updateTable("replays")
        .set({ result: JSON.stringify(result) })
        .where("battle", "=", battle)
        .execute();
      await trx.updateTable("rooms").set({ owner: null, cause }).where("battle", "=", battle).execute();
      await publishResult(trx, battle, { reason: "error", cause });
    });
  }
}

/** Moves the tails that follow on from a journal into it, and gives the whole. */
async function foldTails(trx: Database, battle: string): Promise<Uint8Array> {
  const journal = await readJournal(trx, battle);
  const tails = await trx
    .deleteFrom("tails")
    .where("battle", "=", battle)
    .returning(["position", "bytes"])
    .execute();
  const pieces: Uint8Array[] = [];
  let end = journal.length;
  for (const { position, bytes } of tails.sort((a, b) => a.position - b.position)) {
    if (position !== end) continue;
    pieces.push(Buffer.from(bytes));
    end += bytes.byteLength;
  }
  if (pieces.length === 0) return journal;
  const deflated = deflateRawSync(Buffer.concat(pieces));
  await trx.insertInto("journals").values({ battle, position: journal.length, deflated }).execute();
  return Buffer.concat([journal, ...pieces]);
}

function ticksIn(journal: Uint8Array): number {
  const reading = commandsIn(journal);
  for (;;) {
    const next = reading.next();
    if (next.done) return next.value;
  }
}

/** Its room has closed for good. A battle that nobody played leaves no record. */
export async function forgetRoom(db: Database, { battle, epoch }: Term, played: boolean): Promise<void> {
  if (played) {
    const ours = db.selectFrom("battles").select("id").where("id", "=", battle).where("epoch", "=", epoch);
    await db.deleteFrom("rooms").where("battle", "in", ours).execute();
  } else await db.deleteFrom("battles").where("id", "=", battle).where("epoch", "=", epoch).execute();
}

/** What the store knows of a room's id: nothing, that it should be open, or why it could not be resumed. */
export async function findRoom(
  db: Database,
  realm: string,
  room: string,
): Promise<{ cause: string | null } | null> {
  const query = db.selectFrom("rooms").innerJoin("battles", "id", "battle").select(["cause", "reason"]);
  const row = await query.where("room", "=", room).where("realm", "=", realm).executeTakeFirst();
  return row && (row.reason !== "error" || row.cause !== null) ? { cause: row.cause } : null;
}

/** The pack that a battle is played on. */
export async function packOf(
  db: Database,
  battle: string,
): Promise<{ header: ReplayHeader; data: ReplayParts["pack"] }> {
  const { header, deflated } = await db
    .selectFrom("replays")
    .innerJoin("packs", "packs.hash", "replays.pack")
    .select(["header", "deflated"])
    .where("battle", "=", battle)
    .executeTakeFirstOrThrow();
  return {
    header: JSON.parse(header) as ReplayHeader,
    data: JSON.parse(inflateRawSync(deflated).toString()) as ReplayParts["pack"],
  };
}
