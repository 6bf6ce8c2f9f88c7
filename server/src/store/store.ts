import { promisify } from "node:util";
import { deflateRaw } from "node:zlib";
import type { Logger } from "pino";
import type { Loot } from "../../../shared/profile.ts";
import { type LoadedPack, runInSlices, stringifyInSlices } from "../content/index.ts";
import type { Recorder } from "../replay/recorder.ts";
import { type BattleWrite, lootId } from "./battle-write.ts";
import { SILENCE_MS } from "./battles.ts";
import type { WebhookSettings } from "./courier.ts";
import type { Term } from "./custody.ts";
import { STORE_DEFAULTS } from "./defaults.ts";
import type { Keeper, Kit, Recording, RecordOptions, Reward, Settlement } from "./keeper.ts";
import { Kits } from "./kits.ts";
import { Lease } from "./lease.ts";
import { lockEmbeddedStore } from "./lock.ts";
import type { Backlog, Notice, StoreStatus } from "./notices.ts";
import { within } from "./patience.ts";
import { FIRST_RATING } from "./ratings.ts";
import { LiveRecording } from "./recording.ts";
import type { ServiceSettings } from "./service.ts";
import { StoreThread } from "./thread.ts";

export interface StoreOptions extends Partial<typeof STORE_DEFAULTS> {
  dataDir: string;
  /** A PostgreSQL URL. Without one the store is a SQLite file in `dataDir`. */
  url?: string;
  /** With false, players bring nothing from an inventory, and their loot goes into none. */
  profiles?: boolean;
  webhook?: WebhookSettings;
  logger: Logger;
}

/** Everything safe is in the spool by then, so a database that hangs need not hold up the exit. */
const CLOSE_WAIT_MS = 5000;

/** How often journals' new bytes are stored, and the lease is renewed. A crash loses this, and the time to commit. */
const BEAT_MS = 1000;
const COMMIT_WAIT_MS = 3000;
/** How long a result waits for its commit before a note of it must do, and how often that is tried. */
const RESULT_WAIT_MS = 1000;
const RESULT_TRIES = 3;
const RATING_WAIT_MS = 2000;

interface Live {
  recording: LiveRecording;
  /** The store has had it, so if it is missing another node has discarded it. */
  stored: boolean;
  lost: boolean;
}

interface Unsaved {
  epoch: number | undefined;
  rewards: Reward[];
  /** Whether it is in the spool. */
  safe: boolean;
  resolve(saved: boolean): void;
}

/** The store as the thread that ticks sees it: no call here waits for the database before it returns. */
export class Store implements Keeper {
  readonly thread: StoreThread;
  readonly kits: Kits;
  readonly lease: Lease;
  profiles = true;
  /** The webhook's backlog, and how this node's posts have gone. */
  readonly webhook: Backlog & { taken: number; failed: number } = {
    undelivered: 0,
    oldest: null,
    taken: 0,
    failed: 0,
  };
  readonly #logger: Logger;
  readonly #flushMs: number;
  readonly #unlock: (() => void) | undefined;
  readonly #packs = new WeakMap<LoadedPack, Promise<Uint8Array>>();
  readonly #live = new Map<string, Live>();
  readonly #timer: NodeJS.Timeout;
  #appending = false;
  readonly #unsaved = new Map<string, Unsaved>();
  readonly #sending = new Set<Promise<boolean>>();
  #status: StoreStatus = {
    reachable: false,
    misconfigured: false,
    unsaved: 0,
    spoolBytes: 0,
    spoolFull: false,
  };
  #closed: Promise<void> | undefined;

  constructor(settings: ServiceSettings, flushMs: number, logger: Logger, unlock?: () => void) {
    this.#unlock = unlock;
    this.#logger = logger;
    this.#flushMs = Math.min(flushMs, SILENCE_MS / 2);
    this.thread = new StoreThread(settings, (notice) => this.#hear(notice));
    this.lease = new Lease(this.thread, settings.url !== undefined);
    this.kits = new Kits(this.thread, this.lease, logger);
    this.#timer = setInterval(() => this.#beat(), Math.min(BEAT_MS, flushMs)).unref();
  }

  status(): StoreStatus {
    const unsaved = Math.max(this.#status.unsaved, this.#unsaved.size);
    if (this.thread.running) return { ...this.#status, unsaved };
    return { ...this.#status, unsaved, reachable: false, spoolFull: true };
  }

  kit(player: string, loaded: LoadedPack): Promise<Kit> {
    if (!this.profiles) return Promise.resolve({ loadout: [] });
    return this.kits.read(player, loaded.pack, this.#status.reachable);
  }

  async rating(player: string, encounter: string): Promise<number> {
    const ratings = this.#status.reachable
      ? await within(RATING_WAIT_MS, this.thread.call("ratings", player))
      : undefined;
    return ratings?.[encounter]?.rating ?? FIRST_RATING;
  }

  record(recorder: Recorder, options: RecordOptions = {}): Recording {
    const { id } = recorder.header;
    if (!/^[\w-]{1,100}$/.test(id))
      throw new Error(`a battle's id may hold letters, digits, _ and - only, not "${id}"`);
    const { lease, thread } = this;
    // A resumed battle's pack is in the store already.
    let opened = options.claim !== undefined;
    let pack: Promise<Uint8Array | undefined> = opened
      ? Promise.resolve(undefined)
      : this.#deflated(recorder.loaded);
    // Each waits for the pack, so they reach the thread in order.
    const send = (write: BattleWrite): Promise<boolean> => {
      const first = !opened;
      opened = true;
      const sent = this.#send(
        pack.then((bytes) => thread.call("write", first ? { ...write, pack: bytes } : write)),
      );
      if (first && options.tenant)
        stored().then(
          (is) => (live.stored = is),
          () => {},
        );
      return sent;
    };
    const stored = (): Promise<boolean> => pack.then(() => thread.call("stored", id));
    const recording: LiveRecording = new LiveRecording(recorder, options, {
      get holder() {
        return lease.holder;
      },
      flushMs: this.#flushMs,
      progress: (write) => void send(write),
      async found(match, write) {
        opened = true;
        const founding = pack.then((bytes) => thread.call("foundMatch", match, { ...write, pack: bytes }));
        pack = Promise.allSettled([founding]).then(() => undefined);
        return (live.stored = await founding);
      },
      stored: async () => (await within(COMMIT_WAIT_MS, stored())) === true && !live.lost,
      result: (write) => {
        if (!options.tenant) this.#live.delete(id);
        return this.#settle(write, send(this.profiles ? write : { ...write, onlyReported: true }));
      },
      close: (forget) => {
        if (this.#live.get(id) === live) this.#live.delete(id);
        const term = { battle: id, epoch: recording.epoch! };
        if (forget && opened)
          void this.#send(pack.then(() => thread.call("forget", term, forget.played)).then(() => true));
      },
    });
    const live: Live = { recording, stored: opened, lost: false };
    if (this.#live.size === 0) this.renew();
    this.#live.set(id, live);
    return recording;
  }

  /** Renews the lease, and with it what this node offers its peers. */
  renew(): void {
    const held = [...this.#live].filter(([, { recording }]) => recording.epoch !== undefined);
    const known = new Set(held.filter(([, live]) => live.stored).map(([battle]) => battle));
    void this.lease.renew(
      held.map(([battle]) => battle),
      (terms) => {
        const epochs = new Map(terms.map(({ battle, epoch }) => [battle, epoch]));
        for (const [battle, { recording }] of held) {
          const lost = epochs.has(battle) ? epochs.get(battle) !== recording.epoch : known.has(battle);
          if (lost) this.#lose(battle, recording.epoch);
        }
      },
    );
  }

  /** A player's loot that this node has rolled and not yet committed, by the ids that it will have. */
  pendingLoot(player: string): Map<string, Loot> {
    const pending = new Map<string, Loot>();
    for (const [battle, { rewards }] of this.#unsaved) {
      const index = rewards.findIndex((reward) => reward.player === player);
      rewards[index]?.loot.forEach((loot, roll) => pending.set(lootId(battle, index, roll), loot));
    }
    return pending;
  }

  /** A battle's replay as a file, or null if there is none. */
  replay(battle: string): Promise<Uint8Array | null> {
    return this.thread.call("replay", battle);
  }

  /** Writes what is left, and stops. What the database will not take stays in the spool. Rejects if neither took a result. */
  close(): Promise<void> {
    return (this.#closed ??= this.#close());
  }

  async #close(): Promise<void> {
    clearInterval(this.#timer);
    for (const { recording } of this.#live.values()) {
      if (recording.finished) recording.close();
      else recording.checkpoint();
    }
    await Promise.all(this.#sending);
    const files = await this.thread.call("secure").catch(() => undefined);
    const cutOff = setTimeout(() => void this.thread.stop(), CLOSE_WAIT_MS);
    await this.thread
      .call("close")
      .catch((err: unknown) => this.#logger.warn({ err }, "the store did not close cleanly"));
    clearTimeout(cutOff);
    await this.thread.stop();
    this.#unlock?.();
    for (const { resolve } of this.#unsaved.values()) resolve(false);

    const lost = [...this.#unsaved].filter(([, { safe }]) => !safe);
    const spooled = this.status().unsaved - lost.length;
    if (spooled > 0)
      this.#logger.warn(
        { unsaved: spooled },
        "stopping with results in the spool; the next start writes them",
      );
    for (const [battle, { rewards }] of lost)
      this.#logger.fatal(
        { battle, rewards, spoolFile: files?.[battle] },
        "a result is only in this log line",
      );
    if (lost.length > 0)
      throw new Error(
        `results that could be neither stored nor spooled, and are only in the log: ${lost.length}`,
      );
  }

  #deflated(loaded: LoadedPack): Promise<Uint8Array> {
    if (!this.#packs.has(loaded)) {
      const text = runInSlices(stringifyInSlices(loaded.data));
      this.#packs.set(loaded, text.then(promisify(deflateRaw)));
    }
    return this.#packs.get(loaded)!;
  }

  #beat(): void {
    this.renew();
    const tails = [...this.#live.values()].flatMap(({ recording }) => recording.beat() ?? []);
    if (tails.length === 0 || this.#appending || !this.#status.reachable) return;
    this.#appending = true;
    const recordings = tails.map(({ battle }) => this.#live.get(battle)!.recording);
    void this.thread
      .call("append", tails)
      .then((battles) => {
        const taken = new Set(battles);
        tails.forEach(({ battle, position, bytes }, index) => {
          if (taken.has(battle)) recordings[index]!.tailFrom = position + bytes.length;
        });
      })
      .catch((err: unknown) =>
        this.#logger.warn({ err }, "journals could not be stored, and will be sent again"),
      )
      .finally(() => (this.#appending = false));
  }

  #lose(battle: string, epoch: number | undefined): void {
    const live = this.#live.get(battle);
    if (!live || live.recording.epoch !== epoch) return;
    live.lost = true;
    live.recording.drop();
    live.recording.tenant?.evict();
  }

  #send(call: Promise<boolean>): Promise<boolean> {
    const sent = call
      .catch((err: unknown) => {
        this.#logger.error({ err }, "a battle's write did not reach the store");
        return false;
      })
      .finally(() => this.#sending.delete(sent));
    this.#sending.add(sent);
    return sent;
  }

  #settle({ header: { id: battle }, epoch, result }: BattleWrite, safe: Promise<boolean>): Settlement {
    const { rewards } = result!;
    const saved = new Promise<boolean>((resolve) => {
      const unsaved = { epoch, rewards, safe: false, resolve };
      this.#unsaved.set(battle, unsaved);
      void safe.then((is) => (unsaved.safe ||= is));
      if (!this.thread.running) resolve(false);
    });
    if (epoch === undefined || !this.lease.shared) return { rewards, safe, saved };
    return { rewards, saved, safe: safe.then((spooled) => spooled && this.#final({ battle, epoch }, saved)) };
  }

  /** A spooled result is safe only once no other node would resume its battle, and come to another. */
  async #final(term: Term, saved: Promise<boolean>): Promise<boolean> {
    for (let tries = 0; tries < RESULT_TRIES; tries++) {
      const committed = await within(tries > 0 || this.#status.reachable ? RESULT_WAIT_MS : 0, saved);
      if (committed !== undefined) return committed;
      if (await this.lease.noteResult(term)) return true;
    }
    return false;
  }

  #hear(notice: Notice): void {
    if (notice.type === "status") this.#status = notice.status;
    else if (notice.type === "backlog") Object.assign(this.webhook, notice.backlog);
    else if (notice.type === "posted") this.webhook[notice.taken ? "taken" : "failed"]++;
    else if (notice.type === "log")
      this.#logger[notice.level]({ battle: notice.battle, err: notice.error }, notice.message);
    else {
      const { type, battle, epoch } = notice;
      if (type === "fenced") this.#lose(battle, epoch);
      const unsaved = this.#unsaved.get(battle);
      if (!unsaved || unsaved.epoch !== epoch) return;
      unsaved.safe = true;
      if (type === "spooled") return;
      unsaved.resolve(type === "saved");
      this.#unsaved.delete(battle);
    }
  }
}

/** Opens the store, migrates it and writes what the spool holds. A PostgreSQL that is down is waited for in the background. */
export async function openStore(options: StoreOptions): Promise<Store> {
  const { dataDir, url, webhook, logger } = options;
  const {
    spoolBytes = STORE_DEFAULTS.spoolBytes,
    replayDays = STORE_DEFAULTS.replayDays,
    replayCount = STORE_DEFAULTS.replayCount,
    historyDays = STORE_DEFAULTS.historyDays,
    flushMs = STORE_DEFAULTS.flushMs,
  } = options;
  const unlock = url === undefined ? await lockEmbeddedStore(dataDir) : undefined;
  const store = new Store(
    { dataDir, url, spoolBytes, replayDays, replayCount, historyDays, webhook },
    flushMs,
    logger,
    unlock,
  );
  store.profiles = options.profiles ?? true;
  try {
    await store.thread.opened;
  } catch (error) {
    await store.thread.stop();
    unlock?.();
    throw error;
  }
  return store;
}
