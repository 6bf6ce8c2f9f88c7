import { isIP } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { RedisPresence } from "@colyseus/redis-presence";
import { Redis, type RedisOptions } from "ioredis";
import type { Logger } from "pino";
import { causeOf } from "../store/database.ts";
import { Listing } from "./redis-listing.ts";

const RETRY_MS = 250;
const START_TIMEOUT_MS = 10_000;
const PROBE_EVERY_MS = 500;
/** A probe may take this many pauses. They are counted, so that a stall of this process is not blamed on Redis. */
const PROBE_PAUSES = 25;
const PAUSE_MS = 100;

class Presence extends RedisPresence {
  get clients(): Redis[] {
    return [this.pub, this.sub] as Redis[];
  }

  /** The stock one says QUIT and waits for the answer, for ever if Redis is down. */
  override shutdown(): void {
    for (const client of this.clients) client.disconnect();
  }
}

/** Colyseus gets options, not a client: it takes a client of another copy of ioredis for options, and dials localhost. */
function optionsOf(url: string): RedisOptions {
  const { options } = new Redis(url, { lazyConnect: true });
  const { host = "", tls } = options;
  return {
    ...options,
    // Hosted services pick the certificate, or the database itself, by this name.
    tls: tls && { servername: isIP(host) ? undefined : host },
    lazyConnect: false,
    // Commands wait out an outage instead of failing, since Colyseus awaits few of them. Matchmaking is
    // refused meanwhile, which keeps the backlog short.
    maxRetriesPerRequest: null,
    retryStrategy: () => RETRY_MS,
  };
}

/** A node's connections to Redis. They count as up only while Redis takes a write. */
export class RedisLink {
  readonly presence: Presence;
  readonly driver: Listing;
  readonly #clients: Redis[];
  readonly #log: Logger;
  #fault: Error | null = null;
  /** Why the last attempt to connect failed. */
  #refusal: Error | undefined;
  #closed = false;

  constructor(url: string, log: Logger) {
    const options = optionsOf(url);
    this.presence = new Presence(options);
    this.driver = new Listing(options);
    this.#clients = [...this.presence.clients, this.driver.client];
    this.#log = log;
    // An outage is logged once, not four times a second.
    for (const client of this.#clients)
      client.removeAllListeners("error").on("error", (error) => (this.#refusal = error));
    this.driver.client.on("close", () => (this.driver.stale = true));
  }

  get connected(): boolean {
    return !this.#fault && this.#clients.every((client) => client.status === "ready");
  }

  /** Waits for a Redis that is still starting. */
  async open(): Promise<void> {
    const deadline = performance.now() + START_TIMEOUT_MS;
    for (let fault; (fault = await this.#probe()); await sleep(RETRY_MS)) {
      if (performance.now() < deadline) continue;
      this.close();
      throw new Error(`cannot use Redis (--redis-url): ${causeOf(fault)}`, { cause: fault });
    }
    this.driver.stale = false;
    void this.#watch();
  }

  close(): void {
    this.#closed = true;
    for (const client of this.#clients) client.disconnect();
  }

  async #watch(): Promise<void> {
    while (await sleep(PROBE_EVERY_MS, true, { ref: false })) {
      const fault = await this.#probe();
      if (this.#closed) return;
      if (fault && !this.#fault)
        this.#log.error({ cause: causeOf(fault) }, "lost Redis; battles go on, and matchmaking waits for it");
      if (!fault && this.#fault) this.#log.info("Redis is back");
      this.#fault = fault;
      if (fault) {
        this.driver.abandonReads(fault);
        // After a failover only a new connection finds the new primary.
        for (const client of this.#clients) client.stream?.destroy();
      } else if (this.driver.stale) this.driver.restore().catch(() => (this.driver.stale = true));
    }
  }

  async #probe(): Promise<Error | null> {
    this.#refusal = undefined;
    const commands = [
      ...this.presence.clients.map((client) => client.ping()),
      this.driver.client.set("fray:probe", 1, "EX", 10),
    ];
    let result: Error | null | undefined;
    void Promise.all(commands).then(
      () => (result = null),
      (error: Error) => (result = error),
    );
    for (let pause = 0; pause < PROBE_PAUSES; pause++) {
      await sleep(PAUSE_MS);
      if (result !== undefined) return result;
    }
    return this.#refusal ?? new Error("it does not answer");
  }
}
