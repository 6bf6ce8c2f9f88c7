import { mkdir } from "node:fs/promises";
import type { BattlePage, HistoryPage } from "../../../shared/profile.ts";
import type { BattleWrite } from "./battle-write.ts";
import { listReplays, type PageQuery, readHistory, readReplay } from "./battles.ts";
import { Courier, type WebhookSettings } from "./courier.ts";
import {
  type Claim,
  Custody,
  findRoom,
  type Holder,
  type Orphan,
  packOf,
  type Survey,
  type Tail,
  type Term,
} from "./custody.ts";
import { causeOf, connect, nameOf, type StoreAddress } from "./database.ts";
import { Link } from "./link.ts";
import { findMatch, foundMatch, type MatchRow, type StoredMatch } from "./matches.ts";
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
import { readRatings } from "./ratings.ts";
import { publishInterrupted, readResult, readResults, type StoredResults } from "./results.ts";
import { prune, type Retention } from "./retention.ts";
import { Spool } from "./spool.ts";

export interface ServiceSettings extends StoreAddress, Retention {
  spoolBytes: number;
  webhook?: WebhookSettings;
}

/** What the store's thread can be asked. */
export interface Service {
  write(write: BattleWrite): Promise<boolean>;
  stored: Outbox["stored"];
  forget(term: Term, played: boolean): Promise<void>;
  append(tails: Tail[]): Promise<string[]>;
  renew(holder: Holder, offer: string, battles: string[]): Promise<Term[]>;
  survey(holder: Holder, doubtful: string[]): Promise<Survey>;
  claim(holder: Holder, orphan: Orphan): Promise<Claim | null>;
  abandon(term: Term, cause: string): Promise<void>;
  findRoom(realm: string, room: string): ReturnType<typeof findRoom>;
  packOf(battle: string): ReturnType<typeof packOf>;
  profile(player: string, which: "all" | "worn"): Promise<StoredProfile>;
  ratings(player: string): ReturnType<typeof readRatings>;
  templateOf(player: string, id: string): Promise<string | undefined>;
  setClass(player: string, chosen: string): Promise<void>;
  changeItem(player: string, change: ItemChange): Promise<boolean>;
  history(player: string, query: PageQuery): Promise<HistoryPage>;
  replays(query: PageQuery): Promise<BattlePage>;
  replay(battle: string): Promise<Uint8Array | null>;
  foundMatch(match: MatchRow, write: BattleWrite): Promise<boolean>;
  findMatch(id: string): Promise<StoredMatch | undefined>;
  results(after: number | null, limit: number): Promise<StoredResults>;
  /** As JSON. */
  resultOf(battle: string): Promise<string | undefined>;
  secure: Outbox["secure"];
  close(): Promise<void>;
}

const RETRY_MS = 1000;
const UPKEEP_MS = 60_000;
const LAST_POSTS_MS = 1000;

export async function startService(settings: ServiceSettings, notify: Notify): Promise<Service> {
  await mkdir(settings.dataDir, { recursive: true });
  const link = await openLink(settings, notify);
  const spool = new Spool(settings.dataDir, settings.spoolBytes);
  const courier = settings.webhook && new Courier(settings.webhook, link, notify);
  const outbox = new Outbox(link, spool, (notice) => {
    notify(notice);
    if (notice.type === "saved") void courier?.look(["fresh"]);
  });
  const custody = new Custody(settings.url !== undefined);
  const closing = new AbortController();

  // After an outage the battles of living nodes are silent too, until those have caught up. An embedded store has no others.
  let wasUp = settings.url === undefined;
  const upkeep = async (): Promise<void> => {
    try {
      await spool.scan();
      const steady = wasUp && outbox.status.unsaved === 0;
      wasUp = link.up === true;
      if (link.up && steady) await link.use(publishInterrupted);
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
  await courier?.look();
  if (link.up) await outbox.drain();
  notify({ type: "status", status: outbox.status });
  let upkept = upkeep();
  const timers = [
    setInterval(() => void outbox.drain(), RETRY_MS),
    setInterval(() => void courier?.look(), RETRY_MS),
    setInterval(() => (upkept = upkept.then(upkeep)), UPKEEP_MS),
  ];

  return {
    write: (write) => outbox.add(write),
    stored: (battle) => outbox.stored(battle),
    forget: async (term, played) => outbox.forget(term, played),
    append: (tails) => link.use((db) => custody.append(db, tails)),
    renew: (holder, offer, battles) => link.use((db) => custody.renew(db, holder, offer, battles)),
    survey: (holder, doubtful) => link.read((db) => custody.survey(db, holder, doubtful)),
    async claim(holder, orphan) {
      // A node that shares the folder may have spooled the result just before it died.
      if (orphan.owner !== null && settings.url !== undefined) await spool.scan();
      return outbox.hasResult(orphan) ? null : link.use((db) => custody.claim(db, holder, orphan));
    },
    abandon: (term, cause) => link.use((db) => custody.abandon(db, term, cause)),
    findRoom: (realm, room) => link.read((db) => findRoom(db, realm, room)),
    packOf: (battle) => link.read((db) => packOf(db, battle)),
    profile: (player, which) => link.read((db) => readProfile(db, player, which)),
    ratings: (player) => link.read((db) => readRatings(db, player)),
    templateOf: (player, id) => link.read((db) => templateOf(db, player, id)),
    setClass: (player, chosen) => link.use((db) => setClass(db, player, chosen)),
    changeItem: (player, change) => link.use((db) => changeItem(db, player, change)),
    history: (player, query) => link.read((db) => readHistory(db, player, query)),
    replays: (query) => link.read((db) => listReplays(db, query)),
    replay: (battle) => link.read((db) => readReplay(db, battle)),
    foundMatch: (match, write) => link.use((db) => foundMatch(db, match, write)),
    findMatch: (id) => link.read((db) => findMatch(db, id)),
    results: (after, limit) => link.read((db) => readResults(db, after, limit)),
    resultOf: (battle) => link.read((db) => readResult(db, battle)),
    secure: () => outbox.secure(),
    async close() {
      timers.forEach(clearInterval);
      closing.abort();
      await Promise.all([upkept, outbox.drain()]);
      await courier?.stop(LAST_POSTS_MS);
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
