import { setTimeout as sleep } from "node:timers/promises";
import { createRemoteJWKSet, errors, type JWTVerifyGetKey } from "jose";
import type { Logger } from "pino";
import { Refusal } from "../rooms/refusal.ts";

const FRESH_MS = 10 * 60_000;
/** Between fetches, so that made-up key ids cannot flood the account service. */
const PAUSE_MS = 2000;
/** How long a fetch may hold up joins. It goes on without them. */
const PATIENCE_MS = 2000;

/** An account service's public keys. Those fetched last stay in use for as long as it does not answer. */
export function remoteKeys(url: string, log?: Logger): JWTVerifyGetKey {
  // Left to fetch for itself, jose refuses every token once its copy is old and a fetch fails.
  const keys = createRemoteJWKSet(new URL(url), { cacheMaxAge: Infinity, cooldownDuration: Infinity });
  let fetchedAt = 0;
  let nextTry = 0;
  let failing = false;
  let waiting: Promise<unknown> | undefined;

  async function fetchKeys(): Promise<void> {
    try {
      await keys.reload();
      if (failing) log?.info("the account service's keys can be fetched again");
      [failing, fetchedAt] = [false, Date.now()];
    } catch (err) {
      if (!failing) log?.error({ err }, "the account service's keys (--jwks-url) cannot be fetched");
      failing = true;
    }
    nextTry = Date.now() + PAUSE_MS;
  }

  async function refresh(): Promise<void> {
    if (!keys.reloading && Date.now() >= nextTry)
      waiting = Promise.race([fetchKeys(), sleep(PATIENCE_MS, null, { ref: false })]);
    if (!failing) await waiting;
  }

  const held: JWTVerifyGetKey = (header, token) =>
    keys.jwks() ? keys(header, token) : Promise.reject(new errors.JWKSNoMatchingKey());

  // A wrong URL is logged now, not at the first join.
  void refresh();

  return async (header, token) => {
    if (Date.now() - fetchedAt > FRESH_MS) await refresh();
    try {
      return await held(header, token);
    } catch (error) {
      if (!(error instanceof errors.JWKSNoMatchingKey)) throw error;
    }
    await refresh();
    try {
      return await held(header, token);
    } catch (error) {
      if (!failing && !keys.reloading) throw error;
      throw new Refusal("unavailable", "the account service's keys could not be fetched; try again shortly");
    }
  };
}
