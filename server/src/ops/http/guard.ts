import { isIPv6 } from "node:net";
import { getBearerToken } from "@colyseus/core";
import type { Request, RequestHandler, Response } from "express";
import { RateLimiterMemory } from "rate-limiter-flexible";
import type { Role } from "../../../../shared/wire/index.ts";
import { Refusal, type Identity } from "../../rooms/index.ts";
import type { Metrics } from "../metrics.ts";
import { ROLES } from "../tokens.ts";

export type Authenticate = (token: string | undefined) => Promise<Identity>;
export type RateLimit = (key: string, response: Response) => Promise<void>;

export function tokenOf(request: Request): string | undefined {
  return getBearerToken(request.headers.authorization ?? "");
}

/** Who made a request that has passed `requireRole`. */
export function identityOf(request: Request): Identity {
  return request.res!.locals.identity as Identity;
}

/** Lets a request through if its token has this role or a higher one. */
export function requireRole(role: Role, authenticate: Authenticate, readToken = tokenOf): RequestHandler {
  return async (request, response, next) => {
    const identity = await authenticate(readToken(request));
    if (ROLES.indexOf(identity.role) < ROLES.indexOf(role))
      throw new Refusal("forbidden", `this needs the ${role} role`);
    response.locals.identity = identity;
    response.set("Cache-Control", "private, no-cache");
    next();
  };
}

/** The client's address as a key. One IPv6 customer has a whole /64, so that counts as one address. */
export function addressKey(address = ""): string {
  if (!isIPv6(address) || address.includes(".")) return address;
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
