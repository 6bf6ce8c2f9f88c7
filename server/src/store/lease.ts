import { randomUUID } from "node:crypto";
import { type Holder, LEASE_SECONDS, type Term } from "./custody.ts";
import { within } from "./patience.ts";
import type { StoreThread } from "./thread.ts";

/** A node trusts its lease for less time than the others respect it. */
const TRUST_MS = LEASE_SECONDS * 1000 - 500;
const NOTE_WAIT_MS = 1000;
/** A spooled result is waited for this long, before its battle may be played again. */
const RESULT_NOTE_SECONDS = 24 * 3600;

/** Short-lived values that all the nodes of a cluster can read, kept apart from the database: in Redis. */
export interface Notes {
  /** Names the cluster among those that share the database. */
  realm: string;
  /** Either may hang while they are out of reach. */
  put(key: string, value: string, seconds: number): PromiseLike<unknown>;
  get(key: string): PromiseLike<string | null | undefined>;
}

/** One of the two places where a node says that it is alive. */
class Renewals {
  /** Since when they have succeeded without a break. */
  since = Infinity;
  until = 0;
  #busy = false;

  /** Gives the time at which it began, if it succeeded. One runs at a time. */
  async run(renew: () => PromiseLike<unknown> | undefined): Promise<number | null> {
    if (this.#busy) return null;
    const began = performance.now();
    this.#busy = true;
    try {
      await renew();
      if (performance.now() > this.until) this.since = performance.now();
      this.until = began + TRUST_MS;
      return began;
    } catch {
      this.until = 0;
      return null;
    } finally {
      this.#busy = false;
    }
  }

  get steady(): boolean {
    const now = performance.now();
    return now < this.until && now - this.since >= LEASE_SECONDS * 1000;
  }
}

/**
 * A node's right to run its battles. It is renewed in the database and in the notes, and others take its battles
 * only once it has run out in both, so either may be down. A node that has let both run out, as a frozen one has,
 * is not `sure` again until the database has said which battles are still its own.
 */
export class Lease {
  /** Null for a node on its own. */
  notes: Notes | null = null;
  /** What this node tells its peers through the database. */
  offer: () => string = () => "{}";
  /** Whether other nodes can use the store too. */
  readonly shared: boolean;
  readonly #id = randomUUID();
  readonly #thread: StoreThread;
  readonly #inStore = new Renewals();
  readonly #inNotes = new Renewals();
  #sureUntil = 0;

  constructor(thread: StoreThread, shared: boolean) {
    this.#thread = thread;
    this.shared = shared;
  }

  get holder(): Holder {
    return { id: this.#id, realm: this.notes?.realm ?? "alone" };
  }

  /** No other node can have taken a battle from this one unnoticed. */
  get sure(): boolean {
    return !this.shared || performance.now() < this.#sureUntil;
  }

  /** `check` is given the epochs that the store has for `battles`, before this node counts as sure. */
  async renew(battles: string[], check: (terms: Term[]) => void): Promise<void> {
    if (!this.shared) return;
    const extend = (began: number | null): void => {
      if (began !== null) this.#sureUntil = Math.max(this.#sureUntil, began + TRUST_MS);
    };
    // With nothing to lose, there is nothing to doubt.
    if (battles.length === 0) extend(performance.now());
    await Promise.all([
      this.#inStore
        .run(() => this.#thread.call("renew", this.holder, this.offer(), battles).then(check))
        .then(extend),
      this.#inNotes
        .run(() => this.notes?.put(`fray:alive:${this.#id}`, "1", LEASE_SECONDS))
        .then((began) => this.sure && extend(began)),
    ]);
  }

  /** Keeps others from resuming a battle whose result is in this node's spool. False if that is not certain. */
  async noteResult({ battle, epoch }: Term): Promise<boolean> {
    const noted = this.notes
      ?.put(`fray:spooled:${battle}:${epoch}`, "1", RESULT_NOTE_SECONDS)
      .then(() => true);
    return (noted === undefined || (await within(NOTE_WAIT_MS, noted)) === true) && this.sure;
  }

  /** Whether a battle whose owner has no lease in the database may be taken from it. */
  async mayTake({ battle, epoch }: Term, owner: string, over: boolean): Promise<boolean> {
    if (!this.shared || owner === this.#id) return true;
    // After an outage every lease has run out, and the living need time to renew theirs.
    if (!this.#inStore.steady || !this.#inNotes.steady) return false;
    if (!this.notes) return true;
    const keys = [`fray:alive:${owner}`, ...(over ? [] : [`fray:spooled:${battle}:${epoch}`])];
    const found = await within(NOTE_WAIT_MS, Promise.all(keys.map((key) => this.notes!.get(key))));
    return found?.every((value) => !value) ?? false;
  }
}
