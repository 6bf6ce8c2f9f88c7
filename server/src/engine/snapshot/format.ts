import type { BroughtItem } from "../gear/brought.ts";
import { Hasher } from "../support/hasher.ts";

/** Goes up whenever a saved class gains, loses or reinterprets a field. */
export const SNAPSHOT_VERSION = 1;

/** A JSON value as it is, or a list whose first entry is a `TAG` or the name of a saved class. */
export type Saved = null | boolean | number | string | Saved[];

export const TAG = {
  list: "a",
  /** Keys and values in turn, as for a map. */
  object: "o",
  map: "m",
  set: "s",
  int32s: "i",
  float64s: "f",
  undefined: "u",
  /** One that JSON lacks, as text: an infinity, NaN or -0. */
  number: "n",
  /** A part of the pack, by its place. */
  part: "p",
  /** One of `things`, by its index. */
  thing: "@",
  /** The nth list, object, map, set or instance, met again. */
  again: "=",
  /** Something that is not data. */
  lost: "?",
} as const;

/**
 * An instance is its class's name, then for each run of this many fields a mask of those that follow. One that is
 * left out is as it was in the last instance of that class, so a horde takes little room.
 */
export const FIELDS_A_MASK = 30;

/** Whether reading it again would give the very same value, and not a copy. */
export function isLasting(saved: Saved): boolean {
  if (!Array.isArray(saved)) return true;
  const tag = saved[0];
  return (
    tag === TAG.part || tag === TAG.thing || tag === TAG.again || tag === TAG.undefined || tag === TAG.number
  );
}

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
  /** The battle, then each unit, buff, effect and area that it leads to. */
  readonly things: readonly Saved[];
  /** How many of `things` count towards the hash. Merely looking at a battle may change those that follow. */
  readonly hashed: number;
}

/** A snapshot that is damaged, or that does not fit this Fray or this pack. */
export class SnapshotError extends Error {}

/** The same as `hash()` of the battle that it was taken from. */
export function hashOf({ things, hashed }: Pick<Snapshot, "things" | "hashed">): string {
  const hasher = new Hasher();
  for (let i = 0; i < hashed; i++) feed(hasher, things[i]!);
  return hasher.digest();
}

function feed(hasher: Hasher, value: Saved): void {
  if (typeof value === "number") hasher.number(value);
  else if (typeof value === "string") hasher.text(value);
  else if (value === null || typeof value === "boolean") hasher.word(value === null ? -1 : value ? -2 : -3);
  else {
    hasher.word(value.length);
    for (const inner of value) feed(hasher, inner);
  }
}
