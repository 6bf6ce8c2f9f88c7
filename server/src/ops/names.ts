import { printable } from "../../../shared/text.ts";

export const MAX_NAME_LENGTH = 24;

const E_MAIL = /[^\s@]@[^\s@]+\.\p{L}/u;

/** Account services often give a player's e-mail address as their name. */
export function holdsAddress(name: string): boolean {
  return E_MAIL.test(name);
}

/** The name that other players see. */
export function displayName(name: unknown, fallback: string): string {
  const shown = typeof name === "string" ? printable(name) : "";
  return holdsAddress(shown) ? fallback : [...shown].slice(0, MAX_NAME_LENGTH).join("") || fallback;
}
