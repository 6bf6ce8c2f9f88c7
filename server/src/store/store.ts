import { promisify } from "node:util";
import { deflateRaw } from "node:zlib";
import type { Logger } from "pino";
import type { Loot } from "../../../shared/profile.ts";
import { type LoadedPack, runInSlices, stringifyInSlices } from "../content/index.ts";
import { type BattleWrite, lootId } from "./battle-write.ts";
import { SILENCE_MS } from "./battles.ts";
import { STORE_DEFAULTS } from "./defaults.ts";
import type { BattleStart, Keeper, Kit, Recording, Reward, Settlement } from "./keeper.ts";
import { Kits } from "./kits.ts";
import { lockEmbeddedStore } from "./lock.ts";
import type { Notice, StoreStatus } from "./notices.ts";
import { LiveRecording } from "./recording.ts";
import type { ServiceSettings } from "./service.ts";
import { StoreThread } from "./thread.ts";

export interface StoreOptions extends Partial<typeof STORE_DEFAULTS> {
  dataDir: string;
  /** A PostgreSQL URL. Without one the store is a SQLite file in `dataDir`. */
  url?: string;
  logger: Logger;
}

/** Everything safe is in the spool by then, so a database that hangs need not hold up the exit. */
const CLOSE_WAIT_MS = 5000;

interface Unsaved {
  rewards: Reward[];
  /** Whether it is in the spool. */
  safe: boolean;
  resolve(saved: boolean): void;
}

/** The store as the thread that ticks sees it: no call here waits for the database before it returns. */
export class Store implements Keeper {
  readonly thread: StoreThread;
  readonly kits: Kits;
  readonly #logger: Logger;
  readonly #flushMs: number;
  readonly #unlock: (() => void) | undefined;
  readonly #packs = new WeakMap<LoadedPack, Promise<Uint8Array>>();
  readonly #live = new Map<string, { recording: Recording; timer: NodeJS.Timeout }>();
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
    this.kits = new Kits(this.thread, logger);
  }

  status(): StoreStatus {
    const unsaved = Math.max(this.#status.unsaved, this.#unsaved.size);
    if (this.thread.running) return { ...this.#status, unsaved };
    return { ...this.#status, unsaved, reachable: false, spoolFull: true };
  }

  kit(player: string, loaded: LoadedPack): Promise<Kit> {
    return this.kits.read(player, loaded.pack, this.#status.reachable);
  }

  record(start: BattleStart): Recording {
    const { id, loaded } = start;
    if (!/^[\w-]{1,100}$/.test(id))
      throw new Error(`a battle's id may hold letters, digits, _ and - only, not "${id}"`);
    const pack = this.#deflated(loaded);
    let opened = false;
    const send = (write: BattleWrite): Promise<boolean> => {
      const first = !opened;
      opened = true;
      return this.#send(pack.then((bytes) => (first ? { ...write, pack: bytes } : write)));
    };
    const recording = new LiveRecording(start, {
      progress: (write) => void send(write),
      result: (write) => this.#settle(id, write.result?.rewards ?? [], send(write)),
    });
    this.#live.set(id, {
      recording,
      timer: setInterval(() => recording.checkpoint(), this.#flushMs).unref(),
    });
    return recording;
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
    for (const { recording, timer } of this.#live.values()) {
      clearInterval(timer);
      recording.checkpoint();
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

  #send(write: Promise<BattleWrite>): Promise<boolean> {
    const sent = write
      .then((ready) => this.thread.call("write", ready))
      .catch((err: unknown) => {
        this.#logger.error({ err }, "a battle's write did not reach the store");
        return false;
      })
      .finally(() => this.#sending.delete(sent));
    this.#sending.add(sent);
    return sent;
  }

  #settle(battle: string, rewards: Reward[], safe: Promise<boolean>): Settlement {
    clearInterval(this.#live.get(battle)?.timer);
    this.#live.delete(battle);
    const saved = new Promise<boolean>((resolve) => {
      const unsaved = { rewards, safe: false, resolve };
      this.#unsaved.set(battle, unsaved);
      void safe.then((is) => (unsaved.safe ||= is));
      if (!this.thread.running) resolve(false);
    });
    return { rewards, safe, saved };
  }

  #hear(notice: Notice): void {
    if (notice.type === "status") this.#status = notice.status;
    else if (notice.type === "log")
      this.#logger[notice.level]({ battle: notice.battle, err: notice.error }, notice.message);
    else if (notice.type === "spooled") {
      const unsaved = this.#unsaved.get(notice.battle);
      if (unsaved) unsaved.safe = true;
    } else {
      this.#unsaved.get(notice.battle)?.resolve(true);
      this.#unsaved.delete(notice.battle);
    }
  }
}

/** Opens the store, migrates it and writes what the spool holds. A PostgreSQL that is down is waited for in the background. */
export async function openStore(options: StoreOptions): Promise<Store> {
  const { dataDir, url, logger } = options;
  const {
    spoolBytes = STORE_DEFAULTS.spoolBytes,
    replayDays = STORE_DEFAULTS.replayDays,
    replayCount = STORE_DEFAULTS.replayCount,
    historyDays = STORE_DEFAULTS.historyDays,
    flushMs = STORE_DEFAULTS.flushMs,
  } = options;
  const unlock = url === undefined ? await lockEmbeddedStore(dataDir) : undefined;
  const store = new Store(
    { dataDir, url, spoolBytes, replayDays, replayCount, historyDays },
    flushMs,
    logger,
    unlock,
  );
  try {
    await store.thread.opened;
  } catch (error) {
    await store.thread.stop();
    unlock?.();
    throw error;
  }
  return store;
}
