import { once } from "node:events";
import { matchMaker } from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import { Redis } from "ioredis";
import type { Logger } from "pino";

const RETRY_MS = 250;
const START_TIMEOUT_MS = 10_000;

class Presence extends RedisPresence {
  get connected(): boolean {
    return this.pub.status === "ready" && this.sub.status === "ready";
  }

  /** The stock one says QUIT and waits for the answer, for ever if Redis is down. */
  override shutdown(): void {
    this.pub.disconnect();
    this.sub.disconnect();
  }

  /** An outage is logged once, not four times a second. */
  silenceErrors(): void {
    for (const client of [this.pub, this.sub]) client.removeAllListeners("error").on("error", () => {});
  }
}

export interface RedisLink {
  presence: Presence;
  driver: RedisDriver;
}

export async function connectRedis(url: string, log: Logger): Promise<RedisLink> {
  // Commands wait out an outage instead of failing: the driver caches a failed room listing for good, and
  // Colyseus awaits few of its commands. Matchmaking is refused meanwhile, which keeps the backlog short.
  const client = new Redis(url, { maxRetriesPerRequest: null, retryStrategy: () => RETRY_MS });
  const presence = new Presence(client);
  presence.silenceErrors();
  try {
    await once(client, "ready", { signal: AbortSignal.timeout(START_TIMEOUT_MS) });
  } catch (error) {
    presence.shutdown();
    throw new Error(`cannot reach Redis (--redis-url): ${(error as Error).message}`, { cause: error });
  }
  const reportLoss = (): void => {
    client.once("reconnecting", () => log.error("lost Redis; battles go on, and matchmaking waits for it"));
  };
  reportLoss();
  client.on("ready", () => {
    log.info("Redis is back");
    reportLoss();
    // It may have come back empty.
    void matchMaker.restoreMissingRoomCaches();
  });
  return { presence, driver: new RedisDriver(client) };
}
