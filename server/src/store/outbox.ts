import { setTimeout as sleep } from "node:timers/promises";
import { type BattleWrite, mergeWrites } from "./battle-write.ts";
import type { Link } from "./link.ts";
import type { Notify, StoreStatus } from "./notices.ts";
import { spoolFile, type Spool } from "./spool.ts";
import { writeBattle } from "./write-battle.ts";

const LONGEST_BACKOFF_MS = 60_000;
/** How long a result that the spool refused waits for the store, before it is called unsafe. */
const OVERFLOW_WAIT_MS = 5000;

/**
 * Takes battles' writes at once and stores them when it can. Progress waits in memory. A result goes to the
 * spool first, whether or not the store is up, so that the path that an outage needs is the one used every day.
 */
export class Outbox {
  readonly #link: Link;
  readonly #spool: Spool;
  readonly #notify: Notify;
  readonly #progress = new Map<string, BattleWrite>();
  /** Results that the spool refused. */
  readonly #overflow = new Map<string, BattleWrite>();
  /** Battles whose write failed while the store was up. They wait, and hold up no other. */
  readonly #backoffs = new Map<string, { wait: number; until: number }>();
  #draining: Promise<void> | undefined;
  #again = false;
  #respooling = Promise.resolve();

  constructor(link: Link, spool: Spool, notify: Notify) {
    this.#link = link;
    this.#spool = spool;
    this.#notify = notify;
  }

  get status(): StoreStatus {
    return {
      reachable: this.#link.up === true,
      misconfigured: this.#link.misconfigured,
      unsaved: this.#spool.waiting.size + this.#overflow.size,
      spoolBytes: this.#spool.bytes,
      spoolFull: this.#overflow.size > 0,
    };
  }

  /** For a result, resolves to whether it is now safe from a kill. */
  async add(write: BattleWrite): Promise<boolean> {
    const battle = write.header.id;
    const merged = mergeWrites(this.#progress.get(battle), write);
    if (!write.result) {
      this.#progress.set(battle, merged);
      if (this.#link.up) void this.drain();
      return false;
    }
    this.#progress.delete(battle);
    this.#backoffs.delete(battle);
    try {
      await this.#spool.put(merged);
      void this.drain();
    } catch (error) {
      this.#notify({ type: "log", level: "error", message: "a result could not be spooled", battle, error });
      this.#overflow.set(battle, merged);
      this.#report();
      await Promise.race([this.drain(), sleep(OVERFLOW_WAIT_MS)]);
    }
    this.#report();
    return !this.#overflow.has(battle);
  }

  /** Tries to store everything that is waiting. Never rejects. */
  drain(): Promise<void> {
    this.#again = true;
    this.#draining ??= this.#drainAll();
    return this.#draining;
  }

  /** Before stopping: spools what is only in memory, past the spool's limit. Gives the files that the disk refused. */
  async secure(): Promise<Record<string, ReturnType<typeof spoolFile>>> {
    await this.#respool(Infinity);
    return Object.fromEntries([...this.#overflow].map(([battle, write]) => [battle, spoolFile(write)]));
  }

  /** The disk, or the spool, may have room again. Calls take turns, since they would write the same files. */
  #respool(limit?: number): Promise<void> {
    return (this.#respooling = this.#respooling.then(async () => {
      for (const [battle, write] of this.#overflow) {
        try {
          await this.#spool.put(write, limit);
        } catch {
          continue;
        }
        this.#overflow.delete(battle);
        this.#notify({ type: "spooled", battle });
      }
    }));
  }

  async #drainAll(): Promise<void> {
    while (this.#again) {
      this.#again = false;
      const reachable = await this.#link.use(() => Promise.resolve(true)).catch(() => false);
      if (reachable) await this.#pass();
      await this.#respool();
      this.#report();
    }
    this.#draining = undefined;
  }

  async #pass(): Promise<void> {
    for (const battle of [...this.#overflow.keys(), ...this.#spool.waiting.keys()]) {
      await this.#attempt(battle, () => this.#commitResult(battle));
    }
    for (const battle of Array.from(this.#progress.keys())) {
      await this.#attempt(battle, () => this.#commitProgress(battle));
      // SQLite's queries never yield to the event loop, where results and players' calls are waiting.
      await new Promise(setImmediate);
    }
  }

  async #attempt(battle: string, commit: () => Promise<void>): Promise<void> {
    const backoff = this.#backoffs.get(battle);
    if (!this.#link.up || (backoff && backoff.until > Date.now())) return;
    try {
      await commit();
      this.#backoffs.delete(battle);
    } catch (error) {
      if (!this.#link.up) return;
      const wait = Math.min(LONGEST_BACKOFF_MS, 2 * (backoff?.wait ?? 250));
      this.#backoffs.set(battle, { wait, until: Date.now() + wait });
      this.#notify({ type: "log", level: "error", message: "a battle could not be stored", battle, error });
    }
  }

  async #commitResult(battle: string): Promise<void> {
    const write = this.#overflow.get(battle) ?? (await this.#spool.get(battle));
    if (write) await this.#link.use((db) => writeBattle(db, write));
    this.#overflow.delete(battle);
    await this.#spool.remove(battle);
    this.#report();
    this.#notify({ type: "saved", battle });
  }

  async #commitProgress(battle: string): Promise<void> {
    const write = this.#progress.get(battle);
    if (!write) return;
    await this.#link.use((db) => writeBattle(db, write));
    // If more came meanwhile it was merged with this write, which is harmless to repeat.
    if (this.#progress.get(battle) === write) this.#progress.delete(battle);
  }

  #report(): void {
    this.#notify({ type: "status", status: this.status });
  }
}
