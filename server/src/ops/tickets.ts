// Tokens for one seat of one match. They have a key of their own, so nothing else takes one for a token.
import { createSecretKey, hkdfSync } from "node:crypto";
import { SignJWT, decodeProtectedHeader, jwtVerify } from "jose";
import { type HeldTicket, Refusal } from "../rooms/index.ts";

const KEY_ID = "fray-ticket";
/** A ticket that has been used lets its player back in for as long as a match may last. */
const RETURN_SECONDS = 30 * 86_400;

export interface Tickets {
  /** It must first be used within `seconds`. */
  sign(roomId: string, player: { id: string; name: string }, seconds: number): Promise<string>;
  /** Null for a token that is no ticket. */
  read(token: string | undefined): Promise<HeldTicket | null>;
}

export function isTicket(token: string | undefined): boolean {
  try {
    return decodeProtectedHeader(token ?? "").kid === KEY_ID;
  } catch {
    return false;
  }
}

export function ticketsOf(secret: string): Tickets {
  const key = createSecretKey(Buffer.from(hkdfSync("sha256", secret, "", KEY_ID, 32)));
  return {
    sign: (room, { id, name }, seconds) =>
      new SignJWT({ sub: id, name, room, exp: Math.ceil(Date.now() / 1000 + seconds) })
        .setProtectedHeader({ alg: "HS256", kid: KEY_ID })
        .sign(key),

    async read(token) {
      if (!isTicket(token)) return null;
      type Claims = { sub: string; name: string; room: string; exp: number };
      const { payload } = await jwtVerify<Claims>(token!, key, {
        algorithms: ["HS256"],
        clockTolerance: RETURN_SECONDS,
      }).catch(() =>
        Promise.reject(new Refusal("unauthorized", "the ticket is not valid; ask for a new one")),
      );
      const { sub: id, name, room: roomId, exp } = payload;
      return {
        identity: { id, name, role: "player" },
        roomId,
        pass: exp * 1000 > Date.now() ? "fresh" : "expired",
      };
    },
  };
}
