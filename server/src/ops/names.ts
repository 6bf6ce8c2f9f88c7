export { PLAYER_ID } from "../../../shared/player-id.ts";

export const MAX_NAME_LENGTH = 24;

const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;
const E_MAIL = /[^\s@]@[^\s@]+\.\p{L}/u;

/** Account services often give a player's e-mail address as their name. */
export function holdsAddress(name: string): boolean {
  return E_MAIL.test(name);
}

/** The name that other players see. */
export function displayName(name: unknown, fallback: string): string {
  const printable = typeof name === "string" ? name.replace(UNPRINTABLE, "").trim() : "";
  return holdsAddress(printable) ? fallback : [...printable].slice(0, MAX_NAME_LENGTH).join("") || fallback;
}
