import { jwtVerify, type JWTPayload, type JWTVerifyGetKey } from "jose";
import type { Logger } from "pino";
import { PLAYER_ID } from "../../../shared/player-id.ts";
import { Refusal } from "../rooms/refusal.ts";
import { remoteKeys } from "./jwks.ts";
import { displayName } from "./names.ts";
import { roleIn, type TokenRole } from "./roles.ts";
import type { Settings } from "./settings.ts";

/** Seconds by which an account service's clock may differ from this node's. */
const CLOCK_SKEW = 60;

export type AccountSettings = Pick<
  Settings,
  "jwksUrl" | "issuer" | "audience" | "idClaim" | "nameClaim" | "roleClaim" | "ratingClaim"
>;

export interface Account {
  id: string;
  name: string;
  role: TokenRole;
  rating?: number;
}

/** A claim by its name, which may have dots as a URL does, or else by a path such as `app_metadata.role`. */
function claimAt(payload: JWTPayload, name: string): unknown {
  const path = Object.hasOwn(payload, name) ? [name] : name.split(".");
  return path.reduce<unknown>((value, key) => (value as JWTPayload | undefined)?.[key], payload);
}

export function idIn(payload: JWTPayload, claim: string): string {
  const value = claimAt(payload, claim);
  const id = Number.isSafeInteger(value) ? String(value) : value;
  if (typeof id === "string" && PLAYER_ID.test(id)) return id;
  throw new Refusal("unauthorized", `the token's "${claim}" claim must be 1 to 128 characters`);
}

/** Some account services give every custom claim as text. */
export function ratingIn(claim: unknown): number | undefined {
  const rating = typeof claim === "string" && claim.trim() !== "" ? Number(claim) : claim;
  return Number.isFinite(rating) ? (rating as number) : undefined;
}

export function wrongClaim(claim: string): Refusal {
  return new Refusal("unauthorized", `the token's "${claim}" claim is missing or wrong`);
}

/** Checks the tokens that a studio's account service signs, with the shared secret or with published keys. */
export function accountChecker(
  settings: AccountSettings,
  secret: CryptoKey,
  log?: Logger,
): (token: string) => Promise<Account> {
  const { issuer, audience, idClaim, nameClaim, roleClaim, ratingClaim } = settings;
  const remote = settings.jwksUrl ? remoteKeys(settings.jwksUrl, log) : null;
  const keyFor: JWTVerifyGetKey = (header, token) =>
    remote && header.alg !== "HS256" ? remote(header, token) : secret;
  let warned = false;

  return async (token) => {
    const options = { issuer, clockTolerance: CLOCK_SKEW, requiredClaims: ["exp"] };
    const { payload } = await jwtVerify(token, keyFor, options);
    // Cognito's access tokens name their application in `client_id`, and have no `aud`.
    if (audience && ![payload.aud ?? payload.client_id].flat().includes(audience)) throw wrongClaim("aud");
    if (!roleClaim && !warned && roleIn(payload.role) !== "player") {
      warned = true;
      log?.warn(
        "a token with a staff role was taken as a player's; --role-claim role would grant such roles",
      );
    }
    return {
      id: idIn(payload, idClaim),
      name: displayName(claimAt(payload, nameClaim), "Player"),
      role: roleIn(roleClaim && claimAt(payload, roleClaim)),
      rating: ratingIn(ratingClaim && claimAt(payload, ratingClaim)),
    };
  };
}
