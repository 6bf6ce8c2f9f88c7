import { mkdir } from "node:fs/promises";
import type { BattlePage, HistoryPage } from "../../../shared/profile.ts";
import type { BattleWrite } from "./battle-write.ts";
import { listReplays, type PageQuery, readHistory, readReplay } from "./battles.ts";
import { causeOf, connect, nameOf, type StoreAddress } from "./database.ts";
import { Link } from "./link.ts";
import type { Notify } from "./notices.ts";
import { Outbox } from "./outbox.ts";
import {
  changeItem,
  type ItemChange,
  readProfile,
  setClass,
  type StoredProfile,
  templateOf,
} from "./profiles.ts";
import { prune, type Retention } from "./retention.ts";
import { Spool } from "./spool.ts";

export interface ServiceSettings extends StoreAddress, Retention {
  spoolBytes: number;
}

/** What the store's thread can be asked. */
export interface Service {
  write(write: BattleWrite): Promise<boolean>;
  profile(player: string, which: "all" | "worn"): Promise<StoredProfile>;
  templateOf(player: string, id: string): Promise<string | undefined>;
  setClass(player: string, chosen: string): Promise<void>;
  changeItem(player: string, change: ItemChange): Promise<boolean>;
  history(player: string, query: PageQuery): Promise<HistoryPage>;
  replays(query: PageQuery): Promise<BattlePage>;
  replay(battle: string): Promise<Uint8Array | null>;
  secure: Outbox["secure"];
  close(): Promise<void>;
}

const RETRY_MS = 1000;
const UPKEEP_MS = 60_000;

export async function startService(settings: ServiceSettings, notify: Notify): Promise<Service> {
  await mkdir(settings.dataDir, { recursive: true });
  const link = await openLink(settings, notify);
  const spool = new Spool(settings.dataDir, settings.spoolBytes);
  const outbox = new Outbox(link, spool, notify);
  const closing = new AbortController();

  const upkeep = async (): Promise<void> => {
    try {
      await spool.scan();
      if (link.up) await link.use((db) => prune(db, settings, closing.signal));
    } catch (error) {
      notify({
        type: "log",
        level: "warn",
        message: "the store's upkeep failed, and will be tried again",
        error,
      });
    }
  };

  // Whoever comes back after a crash finds their loot already there.
  await spool.scan();
  if (link.up) await outbox.drain();
  notify({ type: "status", status: outbox.status });
  let upkept = upkeep();
  const timers = [
    setInterval(() => void outbox.drain(), RETRY_MS),
    setInterval(() => (upkept = upkept.then(upkeep)), UPKEEP_MS),
  ];

  return {
    write: (write) => outbox.add(write),
    profile: (player, which) => link.read((db) => readProfile(db, player, which)),
    templateOf: (player, id) => link.read((db) => templateOf(db, player, id)),
    setClass: (player, chosen) => link.use((db) => setClass(db, player, chosen)),
    changeItem: (player, change) => link.use((db) => changeItem(db, player, change)),
    history: (player, query) => link.read((db) => readHistory(db, player, query)),
    replays: (query) => link.read((db) => listReplays(db, query)),
    replay: (battle) => link.read((db) => readReplay(db, battle)),
    secure: () => outbox.secure(),
    async close() {
      timers.forEach(clearInterval);
      closing.abort();
      await Promise.all([upkept, outbox.drain()]);
      await link.close();
    },
  };
}

async function openLink(address: StoreAddress, notify: Notify): Promise<Link> {
  try {
    const link = new Link(await connect(address), notify);
    await link.start();
    return link;
  } catch (cause) {
    throw new Error(`cannot open the store at ${nameOf(address)}: ${causeOf(cause)}`, { cause });
  }
}
