import { hkdfSync, randomUUID, subtle } from "node:crypto";
import { SignJWT, decodeJwt, decodeProtectedHeader, errors, jwtVerify, type JWTPayload } from "jose";
import type { Logger } from "pino";
import { Refusal } from "../rooms/refusal.ts";
import {
  accountChecker,
  idIn,
  ratingIn,
  wrongClaim,
  type Account,
  type AccountSettings,
} from "./accounts.ts";
import { displayName } from "./names.ts";
import { roleIn, type TokenRole } from "./roles.ts";
import { formerSecrets, loadSecret, type SecretSettings } from "./secret.ts";
import type { Settings } from "./settings.ts";

/** The `iss` of Fray's own tokens, and the `kid` of their key. */
const OWN = "fray-battle-server";
const DAY = 86_400;
const GUEST_LIFETIME = 7 * DAY;
/** How long after it expires a guest's token still renews to the same id. It is their only key to a profile. */
const GUEST_RENEWAL = 100 * 365 * DAY;
const GUEST_ID = /^(guest|bot)-[\da-f-]{36}$/;

/** Set on the tokens that guest sign-in makes. A bot is a guest signed in by an admin. */
type GuestKind = "guest" | "bot";

export interface Bearer extends Account {
  kind?: GuestKind;
}

export interface TokenRequest {
  role: TokenRole;
  id?: string;
  name?: string;
  kind?: GuestKind;
  /** What the queue matches them by. */
  rating?: number;
  /** Seconds. */
  lifetime?: number;
}

export interface SignedToken extends Account {
  token: string;
  /** Milliseconds since 1970. */
  expiresAt: number;
}

export interface Tokens {
  /** True while a token may reach a node of version 0.1.0, which would disown its guest unless it is signed as then. */
  useFirstFormat?: () => boolean;
  sign(request: TokenRequest): Promise<SignedToken>;
  /** Rejects with a Refusal: `unauthorized`, or `unavailable` when the account service's keys cannot be fetched. */
  verify(token: string | undefined, options?: { renewing: boolean }): Promise<Bearer>;
}

type TokenSettings = SecretSettings & AccountSettings & Pick<Settings, "guests">;

/** Fray signs with a key of its own, so its tokens do not pass at a service that shares the secret. */
async function keysOf(secret: string): Promise<Record<"own" | "shared", CryptoKey>> {
  const key = (bytes: BufferSource): Promise<CryptoKey> =>
    subtle.importKey("raw", bytes, { name: "HMAC", hash: "SHA-256" }, false, ["sign", "verify"]);
  return { own: await key(hkdfSync("sha256", secret, "", OWN, 32)), shared: await key(Buffer.from(secret)) };
}

/**
 * Which key Fray signed a token with; null if it is an account service's. Version 0.1.0 used the secret itself, as a
 * service may, so only its guests and bots, who have no powers, are known again.
 */
function signedWith(token: string, { fray, sub }: JWTPayload): "own" | "shared" | null {
  const { alg, kid } = decodeProtectedHeader(token);
  if (kid === OWN) return "own";
  return alg === "HS256" && (fray === "guest" || fray === "bot") && GUEST_ID.test(String(sub))
    ? "shared"
    : null;
}

function refusal(error: unknown): Refusal {
  if (error instanceof errors.JWTExpired)
    return new Refusal("unauthorized", "the token has expired; sign in again");
  if (error instanceof errors.JWTClaimValidationFailed) return wrongClaim(error.claim);
  return error instanceof Refusal
    ? error
    : new Refusal("unauthorized", "the token is not valid; sign in again");
}

export async function openTokens(settings: TokenSettings, log?: Logger): Promise<Tokens> {
  const { issuer, audience } = settings;
  const keys = await keysOf(await loadSecret(settings));
  const formerKeys = await Promise.all((await formerSecrets(settings)).map(keysOf));
  const checkAccount = accountChecker(settings, keys.shared, log);

  /** A guest stays who they are through any change of the issuer, the audience or the secret. */
  async function checkGuest(
    token: string,
    key: "own" | "shared",
    id: string,
    renewing = false,
  ): Promise<void> {
    const options = { algorithms: ["HS256"], clockTolerance: renewing ? GUEST_RENEWAL : 0 };
    // A former secret may have leaked, so it must not open an account's profile.
    const candidates = GUEST_ID.test(id) ? [keys, ...formerKeys] : [keys];
    await Promise.any(candidates.map((each) => jwtVerify(token, each[key], options))).catch(
      ({ errors: all }: AggregateError) =>
        Promise.reject(all.find((error) => error instanceof errors.JWTExpired) ?? all[0]),
    );
    if (!settings.guests) throw new Refusal("unauthorized", "guests are switched off");
  }

  async function checkIssued(token: string, key: "own" | "shared"): Promise<void> {
    const expected = key === "own" ? { issuer: OWN } : { issuer, audience };
    const { payload } = await jwtVerify(token, keys[key], { algorithms: ["HS256"], ...expected });
    // Servers that share a secret, such as staging and live, are told apart by these two.
    if (audience && (payload.aud ?? audience) !== audience) throw wrongClaim("aud");
    if (issuer && (payload.accounts ?? issuer) !== issuer) throw wrongClaim("iss");
  }

  async function check(token: string, renewing?: boolean): Promise<Bearer> {
    const claims = decodeJwt(token);
    const key = signedWith(token, claims);
    if (!key) return checkAccount(token);
    const [id, name] = [idIn(claims, "sub"), displayName(claims.name, "Player")];
    if (claims.fray === "guest") {
      await checkGuest(token, key, id, renewing);
      return { id, name, role: "player", kind: "guest" };
    }
    await checkIssued(token, key);
    return claims.fray === "bot"
      ? { id, name, role: "player", kind: "bot", rating: ratingIn(claims.rating) }
      : { id, name, role: roleIn(claims.role), rating: ratingIn(claims.rating) };
  }

  const tokens: Tokens = {
    async sign({ role, kind, id = `${kind ?? role}-${randomUUID()}`, name, rating, lifetime }) {
      const shown = displayName(name, `${kind ? "Guest" : role} ${id.slice(-4)}`);
      const exp = Math.floor(Date.now() / 1000) + (lifetime ?? (kind === "guest" ? GUEST_LIFETIME : DAY));
      const claims = { sub: id, name: shown, role, rating, fray: kind, iss: issuer, aud: audience, exp };
      const token = await (kind && tokens.useFirstFormat?.()
        ? new SignJWT(claims).setProtectedHeader({ alg: "HS256" }).sign(keys.shared)
        : new SignJWT({ ...claims, iss: OWN, accounts: issuer })
            .setProtectedHeader({ alg: "HS256", kid: OWN })
            .sign(keys.own));
      return { token, id, name: shown, role, expiresAt: exp * 1000 };
    },

    async verify(token, options) {
      if (!token) throw new Refusal("unauthorized", "a token is needed; sign in first");
      return check(token, options?.renewing).catch((error: unknown) => Promise.reject(refusal(error)));
    },
  };
  return tokens;
}
