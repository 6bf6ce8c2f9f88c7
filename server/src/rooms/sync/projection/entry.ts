import type { Bytes } from "../patch/bytes.ts";
import type { Sent } from "../patch/sent.ts";
import type { Ledger } from "./ledger.ts";
import type { Viewer } from "./viewer.ts";

/** Every bit of `Change`. */
export const EVERYTHING = -1;

/** A unit, a buff or an area as an entry in one of the state's maps, and who holds it. */
export abstract class Entry {
  /** Somebody holds it, or is about to. */
  held = false;
  /** Everyone holds it, so its changes go into the bytes that all share. */
  common = false;
  /** Otherwise: those who hold it, and have been sent it. */
  readonly watchers: Viewer[] = [];
  /** Those who are to be sent the whole of it in this patch: some, or all who lack it. */
  arrivals: Viewer[] | "all" | null = null;
  /** What is not written yet. It is kept up only while somebody holds the entry. */
  changes = 0;
  /** It has left the battle. */
  over = false;
  /** The last patch in which a viewer lost sight of it. */
  lostAt = -Infinity;
  /** Its map, its place there, and what clients know of it. It has none of them until somebody sees it. */
  shelf: object | null = null;
  slot = -1;
  sent: Sent | null = null;

  unwatch(viewer: Viewer): void {
    const { watchers } = this;
    watchers[watchers.indexOf(viewer)] = watchers.at(-1)!;
    watchers.pop();
    this.held = watchers.length > 0 || this.arrivals !== null;
  }

  /** Writes what has changed, and leaves in `changes` whatever must be looked at again in the next patch. */
  abstract write(out: Bytes, sent: Sent, now: Ledger): void;

  /** Writes all of it, as of the last `write`. */
  writeAll(out: Bytes): void {
    this.sent!.writeAll(out);
  }

  /** Its last words, before it is deleted for having left the battle. */
  close(_out: Bytes, _now: Ledger): void {}
}
