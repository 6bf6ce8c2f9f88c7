import { Bytes } from "../patch/bytes.ts";
import type { Layout } from "../patch/fields.ts";
import { Pool } from "../patch/refs.ts";
import { Sent } from "../patch/sent.ts";
import { EVERYTHING, type Entry } from "./entry.ts";
import type { Ledger } from "./ledger.ts";
import type { Viewer } from "./viewer.ts";

/** Entries are written one at a time, in all the rooms of a process. */
const scratch = new Bytes();

/**
 * One of the state's maps. It keeps who holds each entry, encodes each change once, and copies those bytes
 * to whoever holds the entry.
 */
export class Shelf<Thing, Kind extends Entry> {
  readonly entries = new Map<Thing, Kind>();
  private readonly map: number;
  private readonly layout: Pick<Layout, "list" | "defaults">;
  private readonly ledger: Ledger;
  private readonly refs: Pool;
  /** Keys stay few, since a client remembers every one. One rests, so that clients see a removal and never a swap. */
  private readonly slots: Pool;
  /** The entries whose `changes` are not 0. */
  readonly dirty: Kind[] = [];

  constructor(map: number, layout: Pick<Layout, "list" | "defaults">, refs: Pool, ledger: Ledger) {
    let slots = 0;
    this.map = map;
    this.layout = layout;
    this.ledger = ledger;
    this.refs = refs;
    this.slots = new Pool(ledger.merged, () => slots++);
  }

  touch(entry: Kind, what: number): void {
    if (!entry.held) return;
    if (entry.changes === 0) this.dirty.push(entry);
    entry.changes |= what;
  }

  /** Gives an entry that is not common to a viewer who lacks it. */
  show(entry: Kind, viewer: Viewer): void {
    const arrivals = (entry.arrivals ??= []) as Viewer[];
    arrivals.push(viewer);
    viewer.held.add(entry);
    this.arrive(entry);
  }

  hide(entry: Kind, viewer: Viewer): void {
    entry.unwatch(viewer);
    viewer.lose(entry);
    viewer.own.delete(this.map, entry.slot);
    entry.lostAt = this.ledger.patch;
  }

  share(entry: Kind): void {
    entry.common = true;
    entry.arrivals = "all";
    this.arrive(entry);
  }

  /** From now on each viewer holds it for itself. */
  unshare(entry: Kind): void {
    entry.common = false;
    entry.held = this.ledger.viewers.length > 0;
    for (const viewer of this.ledger.viewers) {
      entry.watchers.push(viewer);
      viewer.held.add(entry);
    }
  }

  remove(thing: Thing, entry: Kind): void {
    const { ledger } = this;
    this.entries.delete(thing);
    if (entry.sent === null) return;
    entry.close(scratch.clear(), ledger);
    scratch.delete(this.map, entry.slot);
    if (entry.common) ledger.common.append(scratch);
    for (const viewer of entry.watchers.splice(0)) {
      viewer.own.append(scratch);
      viewer.lose(entry);
    }
    entry.common = entry.held = false;
    this.slots.release(entry.slot, ledger.patch);
    this.refs.release(entry.sent.ref, ledger.patch);
  }

  /** Call it once it is settled who sees what, so that one who has just gone from sight leaves no last position. */
  write(): void {
    const { dirty, ledger } = this;
    let kept = 0;
    for (let index = 0; index < dirty.length; index++) {
      const entry = dirty[index]!;
      if (!entry.held) entry.changes = 0;
      else if (entry.common && entry.arrivals === null) entry.write(ledger.common, entry.sent!, ledger);
      else this.writeApart(entry);
      if (entry.changes !== 0) dirty[kept++] = entry;
    }
    while (dirty.length > kept) dirty.pop();
  }

  /** As of the last `write`. */
  heldBy(viewer: Viewer): Kind[] {
    if (!this.ledger.whole) return [...viewer.held].filter((entry): entry is Kind => entry.shelf === this);
    return [...this.entries.values()].filter((entry) => viewer.holds(entry));
  }

  writeHeld(out: Bytes, viewer: Viewer): void {
    for (const entry of this.heldBy(viewer)) this.writeAll(out, entry);
  }

  /** Writes the adding of an entry, whole. */
  private writeAll(out: Bytes, entry: Kind): void {
    out.add(this.map, entry.slot, entry.slot.toString(36), entry.sent!.ref);
    entry.writeAll(out);
  }

  private arrive(entry: Kind): void {
    const { patch } = this.ledger;
    if (entry.sent === null) {
      entry.shelf = this;
      entry.slot = this.slots.take(patch);
      entry.sent = new Sent(this.layout, this.refs.take(patch));
    }
    entry.held = true;
    this.touch(entry, EVERYTHING);
  }

  private writeApart(entry: Kind): void {
    const { ledger } = this;
    const { watchers, arrivals } = entry;
    entry.write(scratch.clear(), entry.sent!, ledger);
    if (scratch.offset > 0)
      for (let index = 0; index < watchers.length; index++) watchers[index]!.own.append(scratch);
    if (arrivals === null) return;
    entry.arrivals = null;
    this.writeAll(scratch.clear(), entry);
    const returns = ledger.patch - entry.lostAt < ledger.merged;
    if (arrivals !== "all") {
      for (const viewer of arrivals) viewer.receive(scratch, returns);
      watchers.push(...arrivals);
    } else if (watchers.length === 0 && !returns) ledger.common.append(scratch);
    else {
      for (const viewer of ledger.viewers) if (!viewer.held.delete(entry)) viewer.receive(scratch, returns);
      watchers.length = 0;
    }
  }
}
