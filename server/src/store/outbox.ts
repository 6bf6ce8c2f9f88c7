import { setTimeout as sleep } from "node:timers/promises";
import { type BattleWrite, mergeWrites } from "./battle-write.ts";
import { forgetRoom, type Term } from "./custody.ts";
import type { Link } from "./link.ts";
import type { Notify, StoreStatus } from "./notices.ts";
import { battleIn, epochIn, fileNameOf, spoolFile, type Spool } from "./spool.ts";
import { hasEpoch, writeBattle } from "./write-battle.ts";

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
  /** Those who wait for a battle's progress to be stored. */
  readonly #waiters = new Map<string, ((stored: boolean) => void)[]>();
  /** Rooms that have closed. */
  readonly #closed = new Map<string, Term & { played: boolean }>();
  /** Results that the spool refused, by the name that their file would have. */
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
    const older = this.#progress.get(battle);
    const merged = mergeWrites(older?.epoch === write.epoch ? older : undefined, write);
    if (!write.result) {
      this.#progress.set(battle, merged);
      if (this.#link.up) void this.drain();
      return false;
    }
    this.#settle(battle, false);
    try {
      await this.#spool.put(merged);
      void this.drain();
    } catch (error) {
      this.#notify({ type: "log", level: "error", message: "a result could not be spooled", battle, error });
      this.#overflow.set(fileNameOf(write), merged);
      this.#report();
      await Promise.race([this.drain(), sleep(OVERFLOW_WAIT_MS)]);
    }
    this.#report();
    return !this.#overflow.has(fileNameOf(write));
  }

  /** Resolves once a battle's progress so far is committed, or as false if it never will be. */
  stored(battle: string): Promise<boolean> {
    if (!this.#progress.has(battle)) return Promise.resolve(true);
    return new Promise((resolve) =>
      this.#waiters.set(battle, [...(this.#waiters.get(battle) ?? []), resolve]),
    );
  }

  forget(term: Term, played: boolean): void {
    this.#settle(term.battle, false);
    this.#closed.set(term.battle, { ...term, played });
    if (this.#link.up) void this.drain();
  }

  /** Whether a result is on its way, so that its battle must not be resumed. */
  hasResult({ battle, epoch }: Term): boolean {
    const name = fileNameOf({ header: { id: battle }, epoch });
    return this.#spool.waiting.has(name) || this.#overflow.has(name);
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
    return Object.fromEntries([...this.#overflow].map(([, write]) => [write.header.id, spoolFile(write)]));
  }

  /** The disk, or the spool, may have room again. Calls take turns, since they would write the same files. */
  #respool(limit?: number): Promise<void> {
    return (this.#respooling = this.#respooling.then(async () => {
      for (const [name, write] of this.#overflow) {
        try {
          await this.#spool.put(write, limit);
        } catch {
          continue;
        }
        this.#overflow.delete(name);
        this.#notify({ type: "spooled", battle: write.header.id, epoch: write.epoch });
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
    for (const name of [...this.#overflow.keys(), ...this.#spool.waiting.keys()]) {
      await this.#attempt(name, battleIn(name), () => this.#commitResult(name));
    }
    for (const battle of Array.from(this.#progress.keys())) {
      await this.#attempt(battle, battle, () => this.#commitProgress(battle));
      // SQLite's queries never yield to the event loop, where results and players' calls are waiting.
      await new Promise(setImmediate);
    }
    for (const [battle, room] of this.#closed) {
      await this.#attempt(battle, battle, async () => {
        await this.#link.use((db) => forgetRoom(db, room, room.played));
        this.#closed.delete(battle);
      });
    }
  }

  async #attempt(key: string, battle: string, commit: () => Promise<void>): Promise<void> {
    const backoff = this.#backoffs.get(key);
    if (!this.#link.up || (backoff && backoff.until > Date.now())) return;
    try {
      await commit();
      this.#backoffs.delete(key);
    } catch (error) {
      if (!this.#link.up) return;
      const wait = Math.min(LONGEST_BACKOFF_MS, 2 * (backoff?.wait ?? 250));
      this.#backoffs.set(key, { wait, until: Date.now() + wait });
      this.#notify({ type: "log", level: "error", message: "a battle could not be stored", battle, error });
    }
  }

  async #commitResult(name: string): Promise<void> {
    const write = this.#overflow.get(name) ?? (await this.#spool.get(name));
    const battle = battleIn(name);
    // A node that shares the folder has dealt with the file, and only the store knows how.
    const stored = await this.#link.use((db) =>
      write ? writeBattle(db, write) : hasEpoch(db, battle, epochIn(name)),
    );
    this.#overflow.delete(name);
    await this.#spool.remove(name);
    this.#report();
    this.#notify({ type: stored ? "saved" : "fenced", battle, epoch: epochIn(name) });
    if (stored) return;
    const message = "a result was dropped, since its battle had been resumed elsewhere";
    this.#notify({ type: "log", level: "warn", message, battle });
  }

  async #commitProgress(battle: string): Promise<void> {
    const write = this.#progress.get(battle);
    if (!write) return;
    const stored = await this.#link.use((db) => writeBattle(db, write));
    if (!stored) this.#notify({ type: "fenced", battle, epoch: write.epoch });
    // If more came meanwhile it was merged with this write, which is harmless to repeat.
    if (this.#progress.get(battle) === write) this.#settle(battle, stored);
  }

  #settle(battle: string, stored: boolean): void {
    this.#progress.delete(battle);
    this.#backoffs.delete(battle);
    for (const resolve of this.#waiters.get(battle) ?? []) resolve(stored);
    this.#waiters.delete(battle);
  }

  #report(): void {
    this.#notify({ type: "status", status: this.status });
  }
}
