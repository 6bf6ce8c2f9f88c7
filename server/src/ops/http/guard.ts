import { isIPv4, isIPv6 } from "node:net";
import { getBearerToken } from "@colyseus/core";
import type { Request, RequestHandler, Response } from "express";
import { RateLimiterMemory } from "rate-limiter-flexible";
import { Refusal, type Identity } from "../../rooms/index.ts";
import type { Account } from "../accounts.ts";
import type { Metrics } from "../metrics.ts";
import type { Permission } from "../roles.ts";

/** A studio's own check of a token. `service` is its backend, which may not play. */
export type Authenticate = (
  token: string | undefined,
) => Promise<Omit<Identity, "role"> & { role: Identity["role"] | "service" }>;
/** Says who holds a token, or refuses it if their role lacks the permission. */
export type Authorize = (token: string | undefined, permission: Permission) => Promise<Account>;
type RateLimit = (key: string, response: Response) => Promise<void>;

export function tokenOf(request: Request): string | undefined {
  return getBearerToken(request.headers.authorization ?? "");
}

/** Who made a request that has passed `requires`. */
export function identityOf(request: Request): Account {
  return request.res!.locals.identity as Account;
}

/** Lets a request through if its token's role has this permission. */
export function requires(permission: Permission, authorize: Authorize, readToken = tokenOf): RequestHandler {
  return async (request, response, next) => {
    response.locals.identity = await authorize(readToken(request), permission);
    response.set("Cache-Control", "private, no-cache");
    next();
  };
}

/** Some proxies report `1.2.3.4:5678` or `[::1]:5678`, with a new port for each connection. */
function withoutPort(address: string): string {
  const [, v6, v4] = /^(?:\[(.+)\]|([\d.]+))(?::[\w.-]+)?$/.exec(address) ?? [];
  return v6 ?? v4 ?? address;
}

/** Lets express know a trusted proxy, and a client, that `X-Forwarded-For` names with a port. */
export const dropForwardedPorts: RequestHandler = ({ headers }, _response, next) => {
  const hops = headers["x-forwarded-for"] as string | undefined;
  if (hops)
    headers["x-forwarded-for"] = hops
      .split(",")
      .map((hop) => withoutPort(hop.trim()))
      .join();
  next();
};

/** The client's address as a key. One IPv6 customer has a whole /64, so that counts as one address. */
export function addressKey(reported = ""): string {
  const address = withoutPort(reported);
  const v4 = /^(?:::ffff:)?([\d.]+)(?::\d+)?$/i.exec(address)?.[1];
  if (v4 && isIPv4(v4)) return v4;
  if (!isIPv6(address)) return "unknown";
  const [head = [], tail = []] = address.split("::").map((part) => (part ? part.split(":") : []));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill("0"), ...tail];
  return groups
    .slice(0, 4)
    .map((group) => parseInt(group, 16))
    .join(":");
}

export function rateLimit(reason: string, what: string, perMinute: number, metrics: Metrics): RateLimit {
  const limiter = new RateLimiterMemory({ points: perMinute, duration: 60 });
  return async (key, response) => {
    const { consumedPoints, msBeforeNext } = await limiter.penalty(key);
    if (consumedPoints <= perMinute) return;
    const seconds = Math.ceil(msBeforeNext / 1000);
    metrics.refused(reason);
    response.set("Retry-After", String(seconds));
    throw new Refusal("rateLimited", `more than ${perMinute} ${what} a minute; try again in ${seconds} s`);
  };
}
