import { randomUUID, subtle } from "node:crypto";
import { SignJWT, createRemoteJWKSet, errors, jwtVerify, type JWTVerifyGetKey } from "jose";
import { z } from "zod";
import type { Role } from "../../../shared/wire/protocol.ts";
import type { Identity } from "../rooms/host.ts";
import { Refusal } from "../rooms/refusal.ts";
import { loadSecret, type SecretSettings } from "./secret.ts";
import type { Settings } from "./settings.ts";

export const ROLES = ["player", "gm", "admin"] as const satisfies Role[];
export const PLAYER_ID = /^[^\p{Cc}\p{Cs}]{1,128}$/u;
export const MAX_NAME_LENGTH = 24;

const DAY = 86_400;
const GUEST_LIFETIME = 7 * DAY;
/** How long after it expires a guest's token still renews to the same id. */
const GUEST_RENEWAL = 365 * DAY;
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** Set on the tokens that guest sign-in makes. A bot is a guest signed in by an admin. */
type GuestKind = "guest" | "bot";

export interface Bearer extends Identity {
  kind?: GuestKind;
}

export interface TokenRequest {
  role: Role;
  id?: string;
  name?: string;
  kind?: GuestKind;
  /** Seconds. */
  lifetime?: number;
}

export interface SignedToken extends Identity {
  token: string;
  /** Milliseconds since 1970. */
  expiresAt: number;
}

export interface Tokens {
  sign(request: TokenRequest): Promise<SignedToken>;
  /** Rejects with a Refusal: `unauthorized`, or `unavailable` when the account service's keys cannot be fetched. */
  verify(token: string | undefined, options?: { renewing: boolean }): Promise<Bearer>;
}

export type TokenSettings = SecretSettings & Pick<Settings, "guests" | "jwksUrl" | "issuer" | "audience">;

const claims = z.object({
  sub: z.string().regex(PLAYER_ID),
  name: z.string().catch(""),
  // An account service has roles of its own; those grant nothing here.
  role: z.enum(ROLES).catch("player"),
  fray: z.enum(["guest", "bot"]).optional().catch(undefined),
});

function displayName(name: string, fallback: string): string {
  return [...name.replace(UNPRINTABLE, "").trim()].slice(0, MAX_NAME_LENGTH).join("") || fallback;
}

function refusal(error: unknown): Refusal {
  if (error instanceof errors.JWTExpired)
    return new Refusal("unauthorized", "the token has expired; sign in again");
  if (error instanceof errors.JWTClaimValidationFailed) {
    return new Refusal("unauthorized", `the token's "${error.claim}" claim is missing or wrong`);
  }
  return error instanceof Refusal
    ? error
    : new Refusal("unauthorized", "the token is not valid; sign in again");
}

function remoteKeys(url: string): JWTVerifyGetKey {
  const keys = createRemoteJWKSet(new URL(url));
  return (header, token) =>
    keys(header, token).catch((error: unknown) => {
      const tokenAtFault = [
        errors.JWKSNoMatchingKey,
        errors.JWKSMultipleMatchingKeys,
        errors.JOSENotSupported,
      ];
      if (tokenAtFault.some((kind) => error instanceof kind)) throw error;
      throw new Refusal("unavailable", "the account service's keys could not be fetched; try again shortly");
    });
}

export async function openTokens(settings: TokenSettings): Promise<Tokens> {
  const { issuer, audience } = settings;
  const bytes = Buffer.from(await loadSecret(settings));
  const secret = await subtle.importKey("raw", bytes, { name: "HMAC", hash: "SHA-256" }, false, [
    "sign",
    "verify",
  ]);
  const remote = settings.jwksUrl ? remoteKeys(settings.jwksUrl) : null;
  const keyFor: JWTVerifyGetKey = (header, token) =>
    remote && header.alg !== "HS256" ? remote(header, token) : secret;

  const tokens: Tokens = {
    async sign({ role, kind, id = `${kind ?? role}-${randomUUID()}`, name = "", lifetime }) {
      const shown = displayName(name, `${kind ? "Guest" : role} ${id.slice(-4)}`);
      const exp = Math.floor(Date.now() / 1000) + (lifetime ?? (kind === "guest" ? GUEST_LIFETIME : DAY));
      const token = await new SignJWT({
        sub: id,
        name: shown,
        role,
        fray: kind,
        iss: issuer,
        aud: audience,
        exp,
      })
        .setProtectedHeader({ alg: "HS256" })
        .sign(secret);
      return { token, id, name: shown, role, expiresAt: exp * 1000 };
    },

    async verify(token, options) {
      if (!token) throw new Refusal("unauthorized", "a token is needed; sign in first");
      const clockTolerance = options?.renewing ? GUEST_RENEWAL : 0;
      const { payload } = await jwtVerify(token, keyFor, {
        issuer,
        audience,
        clockTolerance,
        requiredClaims: ["exp"],
      }).catch((error: unknown) => Promise.reject(refusal(error)));
      const parsed = claims.safeParse(payload);
      if (!parsed.success)
        throw new Refusal("unauthorized", `the token's "sub" claim must be 1 to 128 characters`);
      const { sub: id, name, role, fray: kind } = parsed.data;
      if (kind === "guest" && !settings.guests) throw new Refusal("unauthorized", "guests are switched off");
      // Only a guest may come back with an old token.
      if (options?.renewing && kind !== "guest") return tokens.verify(token);
      return { id, name: displayName(name, "Player"), role, kind };
    },
  };
  return tokens;
}
