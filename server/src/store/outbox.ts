import { type BattleWrite, mergeWrites } from "./battle-write.ts";
import type { Link } from "./link.ts";
import type { Notify, StoreStatus } from "./notices.ts";
import type { Spool } from "./spool.ts";
import { writeBattle } from "./write-battle.ts";

const LONGEST_BACKOFF_MS = 60_000;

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

  constructor(link: Link, spool: Spool, notify: Notify) {
    this.#link = link;
    this.#spool = spool;
    this.#notify = notify;
  }

  get status(): StoreStatus {
    return {
      reachable: this.#link.up === true,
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
      await this.drain();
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

  async #drainAll(): Promise<void> {
    while (this.#again) {
      this.#again = false;
      const reachable = await this.#link.use(() => Promise.resolve(true)).catch(() => false);
      if (reachable) await this.#pass();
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
