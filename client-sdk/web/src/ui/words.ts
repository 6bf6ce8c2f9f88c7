import type { ProfileCode, ResultCode } from "../../../src/index.ts";

/** The server answers with codes; these are the words for them. */
export const RESULT_WORDS: Record<ResultCode, string> = {
  ok: "",
  dead: "You are dead",
  cannotAct: "You can't do that now",
  taunted: "You are taunted",
  cooldown: "Not ready yet",
  noMana: "Not enough mana",
  noResource: "Not enough to pay for it",
  unmet: "Its conditions aren't met",
  badTarget: "Choose another target",
  outOfRange: "Out of range",
  immune: "Immune",
  atMax: "Already at its most stacks",
  weaker: "A stronger effect is in place",
  absent: "Nothing to remove",
  limit: "The battle is at its limit",
  unknown: "You don't have that skill",
  tooFast: "",
  noSeat: "You are only watching",
  full: "The battle is full",
  ended: "The battle is over",
};

export const PROFILE_WORDS: Record<Exclude<ProfileCode, "ok">, string> = {
  badRequest: "The server did not understand that. Reload the page.",
  unauthorized: "You are signed out. Reload the page to sign in again.",
  forbidden: "Your role does not allow that.",
  unknownClass: "That class is no longer in the game.",
  notOwned: "You no longer own that item.",
  retired: "That item is retired and cannot be worn.",
  tooFast: "That was too many changes at once. Wait a moment.",
  notFound: "That was not found.",
  unavailable: "Profiles cannot be reached just now. Nothing is lost; try again shortly.",
};

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function clock(seconds: number): string {
  const whole = Math.max(0, Math.floor(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export function countdown(seconds: number): string {
  return seconds >= 60 ? `${Math.round(seconds / 60)}m` : String(Math.ceil(seconds));
}

const NUMBER = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
export const number = (value: number): string => NUMBER.format(value);

/** `maxHp` becomes `max hp`. */
export const spaced = (id: string): string =>
  id.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
