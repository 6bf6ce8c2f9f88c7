import { existsSync } from "node:fs";
import { readReplay } from "./battles.ts";
import { causeOf, connect, nameOf, sqlitePath, type StoreAddress } from "./database.ts";
import { checkVersion } from "./migrations.ts";

/** A replay's file, for tools: the store is only read, so it may belong to a running server. */
export async function readStoredReplay(address: StoreAddress, battle: string): Promise<Uint8Array | null> {
  if (address.url === undefined && !existsSync(sqlitePath(address.dataDir))) return null;
  const connection = await connect(address);
  try {
    const version = await checkVersion(connection.db, connection);
    return version === 0 ? null : await readReplay(connection.db, battle);
  } catch (cause) {
    throw new Error(`cannot read the store at ${nameOf(address)}: ${causeOf(cause)}`, { cause });
  } finally {
    await connection.db.destroy();
  }
}
