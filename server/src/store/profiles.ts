import type { Loot } from "../../../shared/profile.ts";
import type { Database } from "./tables.ts";

export interface StoredItem extends Loot {
  id: string;
  /** 0, or its place in the order in which the player put things on. */
  worn: number;
}

export interface StoredProfile {
  class: string | null;
  items: StoredItem[];
}

export async function readProfile(
  db: Database,
  player: string,
  which: "all" | "worn",
): Promise<StoredProfile> {
  const row = await db.selectFrom("players").select("class").where("id", "=", player).executeTakeFirst();
  const items = await db
    .selectFrom("items")
    .select(["id", "template as item", "quality", "worn"])
    .where("player", "=", player)
    .$if(which === "worn", (query) => query.where("worn", ">", 0))
    .orderBy("gained_at", "desc")
    .orderBy("id")
    .execute();
  return { class: row?.class ?? null, items };
}

/** The template of an item, if this player owns it. */
export async function templateOf(db: Database, player: string, id: string): Promise<string | undefined> {
  const query = db.selectFrom("items").select("template").where("id", "=", id).where("player", "=", player);
  return (await query.executeTakeFirst())?.template;
}

/** This also locks the player's row, so that changes made on two nodes happen one after the other. */
async function writePlayer(trx: Database, row: { id: string; class?: string }): Promise<void> {
  await trx
    .insertInto("players")
    .values(row)
    .onConflict((conflict) => conflict.column("id").doUpdateSet(row))
    .execute();
}

export async function setClass(db: Database, player: string, chosen: string): Promise<void> {
  await db.transaction().execute((trx) => writePlayer(trx, { id: player, class: chosen }));
}

export interface ItemChange {
  id: string;
  action: "equip" | "unequip" | "discard";
  /** The templates that share the item's slot today. */
  rivals: string[];
}

/** False if the player does not own the item. */
export function changeItem(
  db: Database,
  player: string,
  { id, action, rivals }: ItemChange,
): Promise<boolean> {
  return db.transaction().execute(async (trx) => {
    await writePlayer(trx, { id: player });
    if ((await templateOf(trx, player, id)) === undefined) return false;

    const { items: worn } = await readProfile(trx, player, "worn");
    const freesSlot = action === "equip" || worn.some((item) => item.id === id);
    const takenOff = worn
      .filter((item) => item.id === id || rivals.includes(item.item))
      .map((item) => item.id);
    if (freesSlot && takenOff.length > 0) {
      await trx.updateTable("items").set({ worn: 0 }).where("id", "in", takenOff).execute();
    }
    if (action === "equip") {
      const last = Math.max(0, ...worn.map((item) => item.worn));
      await trx
        .updateTable("items")
        .set({ worn: last + 1 })
        .where("id", "=", id)
        .execute();
    }
    if (action === "discard") await trx.deleteFrom("items").where("id", "=", id).execute();
    return true;
  });
}
