import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import { Webhook } from "standardwebhooks";
import type { MatchEnded, MatchResult } from "../backend/schemas.ts";
import { causeOf } from "./database.ts";
import type { Link } from "./link.ts";
import type { Notify } from "./notices.ts";
import type { Database, Tables } from "./tables.ts";

export interface WebhookSettings {
  url: string;
  secret: string;
}

/** Posts under way at once, of results that are new and of those that have failed before. Neither waits for the other. */
const LANES = { fresh: 32, retry: 16 };
const ANSWER_MS = 15_000;
/** A result that a node has taken is left to it for this long, in case it dies. */
const CLAIM_MS = ANSWER_MS + 5000;
const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 5 * 60_000;
/** Posts that are taken within this of each other are noted in one commit, and their places filled by one more. */
const GATHER_MS = 5;
const COUNT_EVERY_MS = 2000;
const LOG_EVERY_MS = 60_000;

type Lane = keyof typeof LANES;
type Parcel = Pick<Tables["results"], "position" | "battle" | "body" | "attempts">;

/** Posts stored results to the webhook, until each is taken. Every node does, and the store says which has which. */
export class Courier {
  readonly #url: string;
  readonly #signer: Webhook;
  readonly #link: Link;
  readonly #notify: Notify;
  readonly #posts = { fresh: new Set<Promise<void>>(), retry: new Set<Promise<void>>() };
  /** The lanes to fill next. */
  readonly #wanted = new Set<Lane>();
  readonly #requests = new Set<AbortController>();
  #round: Promise<void> | undefined;
  /** The results that have been taken, and are about to be noted. */
  #taken: { positions: number[]; noted: Promise<void> } | undefined;
  #enlisted = false;
  #stopped = false;
  #countedAt = -Infinity;
  #loggedAt = -Infinity;

  constructor({ url, secret }: WebhookSettings, link: Link, notify: Notify) {
    this.#url = url;
    this.#signer = new Webhook(secret);
    this.#link = link;
    this.#notify = notify;
  }

  /** Call it every second, and for `fresh` when a result has been stored. Never rejects. */
  look(lanes: Lane[] = ["fresh", "retry"]): Promise<void> {
    for (const lane of lanes) this.#wanted.add(lane);
    return (this.#round ??= this.#fillAll().finally(() => (this.#round = undefined)));
  }

  /** Gives the posts that are under way a moment, and leaves the rest for the next node. */
  async stop(graceMs: number): Promise<void> {
    await this.look(["fresh"]);
    this.#stopped = true;
    const cutOff = setTimeout(() => this.#requests.forEach((request) => request.abort()), graceMs);
    await this.#round;
    await Promise.all([...this.#posts.fresh, ...this.#posts.retry]);
    clearTimeout(cutOff);
  }

  async #fillAll(): Promise<void> {
    for (const lane of this.#wanted) {
      this.#wanted.delete(lane);
      if (!this.#link.up || this.#stopped) continue;
      await this.#link
        .use((db) => this.#fill(db, lane))
        .catch((error: unknown) => this.#warn("results could not be read for the webhook", error));
    }
  }

  async #fill(db: Database, lane: Lane): Promise<void> {
    if (!this.#enlisted) await db.updateTable("feed").set({ posting: 1 }).where("posting", "=", 0).execute();
    this.#enlisted = true;
    if (performance.now() - this.#countedAt > COUNT_EVERY_MS) await this.#count(db);
    const posts = this.#posts[lane];
    const now = Date.now();
    const [from, to] = lane === "fresh" ? [0, 0] : [1, now];
    const isDue = sql<boolean>`due_at between ${from} and ${to}`;
    const due = await db
      .selectFrom("results")
      .select("position")
      .where(isDue)
      .orderBy("due_at")
      .orderBy("position")
      .limit(LANES[lane] - posts.size)
      .execute();
    if (due.length === 0) return;
    const parcels = await db
      .updateTable("results")
      .set((column) => ({ due_at: now + CLAIM_MS, attempts: column("attempts", "+", 1) }))
      .where(
        "position",
        "in",
        due.map(({ position }) => position),
      )
      .where(isDue)
      .returning(["position", "battle", "body", "attempts"])
      .execute();
    for (const parcel of parcels) {
      const post: Promise<void> = this.#deliver(parcel).then((taken) => {
        posts.delete(post);
        // A receiver that is failing gets its next retries with the next second, not at once.
        if (taken || lane === "fresh") void this.look([lane]);
      });
      posts.add(post);
    }
  }

  async #count(db: Database): Promise<void> {
    this.#countedAt = performance.now();
    const { undelivered, oldest } = await db
      .selectFrom("results")
      .select([sql<number>`count(*)`.as("undelivered"), sql<number | null>`min(stored_at)`.as("oldest")])
      .where("due_at", "is not", null)
      .executeTakeFirstOrThrow();
    this.#notify({ type: "backlog", backlog: { undelivered, oldest } });
  }

  async #deliver(parcel: Parcel): Promise<boolean> {
    const { position, battle, attempts } = parcel;
    const taken = await this.#post(parcel).then(
      () => true,
      (error: Error) => {
        this.#warn(
          "the webhook did not take a result, which will be posted again",
          error.cause ?? error,
          battle,
        );
        return false;
      },
    );
    this.#notify({ type: "posted", taken });
    const wait = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** (attempts - 1)) * (0.75 + Math.random() / 4);
    await (taken ? this.#noteTaken(position) : this.#setDue([position], Date.now() + Math.round(wait)));
    return taken;
  }

  #noteTaken(position: number): Promise<void> {
    this.#taken ??= {
      positions: [],
      noted: sleep(GATHER_MS).then(() => {
        const { positions } = this.#taken!;
        this.#taken = undefined;
        return this.#setDue(positions, null);
      }),
    };
    this.#taken.positions.push(position);
    return this.#taken.noted;
  }

  async #setDue(positions: number[], dueAt: number | null): Promise<void> {
    await this.#link
      .use((db) =>
        db
          .updateTable("results")
          .set({ due_at: dueAt })
          .where("position", "in", positions)
          .where("due_at", "is not", null)
          .execute(),
      )
      // Their claim will run out, and they will be posted again.
      .catch(() => {});
  }

  async #post({ battle, body: stored }: Parcel): Promise<void> {
    const data = JSON.parse(stored) as MatchResult;
    const body = JSON.stringify({ type: "match.ended", timestamp: data.endedAt, data } satisfies MatchEnded);
    const [id, now] = [`msg_${battle}`, new Date()];
    const headers = {
      "content-type": "application/json",
      "webhook-id": id,
      "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
      "webhook-signature": this.#signer.sign(id, now, body),
    };
    const request = new AbortController();
    const timer = setTimeout(
      () => request.abort(new Error(`no answer within ${ANSWER_MS / 1000} s`)),
      ANSWER_MS,
    );
    this.#requests.add(request);
    try {
      const response = await fetch(this.#url, {
        method: "POST",
        headers,
        body,
        redirect: "manual",
        signal: request.signal,
      });
      await response.body?.cancel();
      if (!response.ok) throw new Error(`it answered ${response.status}`);
    } finally {
      clearTimeout(timer);
      this.#requests.delete(request);
    }
  }

  #warn(message: string, error: unknown, battle?: string): void {
    if (!this.#link.up || performance.now() - this.#loggedAt < LOG_EVERY_MS) return;
    this.#loggedAt = performance.now();
    this.#notify({ type: "log", level: "warn", message, battle, error: new Error(causeOf(error)) });
  }
}
