import { randomInt } from "node:crypto";

/** Without the letters and digits that are mistaken for each other. Eight of them cannot be guessed. */
const SIGNS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";
const LENGTH = 8;

/** A private room's code. */
export function newCode(): string {
  return Array.from({ length: LENGTH }, () => SIGNS[randomInt(SIGNS.length)]).join("");
}
