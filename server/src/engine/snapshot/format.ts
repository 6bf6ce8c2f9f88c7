import type { BroughtItem } from "../gear/brought.ts";
import { Hasher } from "../support/hasher.ts";

/** Goes up whenever a saved class gains, loses or reinterprets a field. */
export const SNAPSHOT_VERSION = 1;

/** A battle between two ticks or commands, as plain JSON. */
export interface Snapshot {
  readonly version: number;
  /** The `RULES_VERSION` that it was played under. */
  readonly rules: number;
  readonly tick: number;
  /** The pack's stats, in the order of their indexes. */
  readonly stats: readonly string[];
  /** The items that are in no pack, if players have brought any. */
  readonly brought?: readonly BroughtItem[];
  /**
   * The plug-ins' effects and values that may hold more than is saved. Unless it is empty, only playing the
   * battle's commands again is sure to give the same battle.
   */
  readonly undeclared: readonly string[];
  /** The fields of each saved class, in the order of its values. */
  readonly fields: Readonly<Record<string, readonly string[]>>;
  /** The class of each entry: the battle, then each unit, buff, effect and area that it leads to. "" is a plain value. */
  readonly things: readonly string[];
  /** Those entries, as `tape.ts` writes them. */
  readonly tape: string;
  /** How much of `tape` counts towards the hash. Merely looking at a battle may change what follows. */
  readonly hashed: number;
}

/** A snapshot that is damaged, or that does not fit this Fray or this pack. */
export class SnapshotError extends Error {}

/** The same as `hash()` of the battle that it was taken from. */
export function hashOf({ tape, hashed }: Pick<Snapshot, "tape" | "hashed">): string {
  const hasher = new Hasher();
  let at = 0;
  for (; at + 4 <= hashed; at += 4) {
    const low = tape.charCodeAt(at) | (tape.charCodeAt(at + 1) << 8);
    hasher.word(low | (tape.charCodeAt(at + 2) << 16) | (tape.charCodeAt(at + 3) << 24));
  }
  return hasher.text(tape.slice(at, hashed)).digest();
}
