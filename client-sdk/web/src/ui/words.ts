import { messageOf as plainMessageOf } from "../../../../shared/message-of.ts";
import {
  FrayError,
  type FrayErrorCode,
  type HistoryEntry,
  type ProfileCode,
  type ResultCode,
} from "../../../src/index.ts";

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

/** The SDK speaks to programmers. Where a code has no words here, the server's own sentence says more. */
const ERROR_WORDS: Partial<Record<FrayErrorCode, string>> = {
  network: "The server cannot be reached. Check your connection, then try again.",
  unauthorized: "Your sign-in is not valid, or has run out.",
  protocol: "The game has been updated. Reload the page.",
  notFound: "No battle has that code. It may be over.",
  full: "That battle is full. You can still watch it.",
  ended: "That battle is over.",
  rateLimited: "That was too much at once. Wait a moment.",
  offline: "You are not connected.",
  replaced: "You joined this battle from somewhere else.",
  removed: "You have been removed from the room.",
  kicked: "The server closed the connection. Reload the page.",
  server: "Something went wrong on the server. Try again.",
};

export function messageOf(error: unknown): string {
  if (!(error instanceof FrayError)) return plainMessageOf(error);
  return ERROR_WORDS[error.code] ?? sentence(error.summary);
}

export function verdictOf({ won, left, winner, reason }: HistoryEntry): string {
  if (won) return "Won";
  if (left) return "Left";
  if (reason !== "victory" && reason !== "timeout") return "Unfinished";
  return winner !== null ? "Lost" : reason === "timeout" ? "Time ran out" : "Draw";
}

export const sentence = (text: string): string => text.replace(/^./, (first) => first.toUpperCase());

export function clock(seconds: number): string {
  const whole = Math.max(0, Math.floor(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export function countdown(seconds: number): string {
  const whole = Math.ceil(seconds);
  return whole < 100 ? String(whole) : whole < 600 ? clock(whole) : `${Math.round(whole / 60)}m`;
}

const NUMBER = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
export const number = (value: number): string => NUMBER.format(value);

/** `maxHp` becomes `max hp`. */
export const spaced = (id: string): string =>
  id.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
