import type { WireAnnouncement } from "../../../../../shared/wire/index.ts";
import type { Seat, Unit } from "../../../engine/index.ts";
import { Bytes } from "../patch/bytes.ts";
import type { Frame } from "../patch/frame.ts";
import { Overlay } from "../patch/overlay.ts";
import { Sent } from "../patch/sent.ts";
import type { Entry } from "./entry.ts";
import { ROOT, SEAT, UNIT } from "./layouts.ts";
import type { UnitEntry } from "./unit-entry.ts";

/** Of the root's fields, a viewer has its own only of those that have been written for it. */
const OWN_ROOT = { list: ROOT.list, defaults: [] };

/** One client's side of the state: what it holds, and what it has yet to be sent. */
export class Viewer {
  // Every patch reads the first dozen of these of every viewer, so they sit together.
  /** What is ready to be sent, in this order. */
  earlier: Frame | null = null;
  frame: Frame | null = null;
  /** Its next patch may differ from everyone's, so all that it has of its own must be looked at. */
  apart = false;
  /** Its state holds events, which the next patch must replace. */
  showsEvents = false;
  /** Its unit's presses as it was last sent them, as one number. */
  pressesSent = -1;
  ackSeat: Seat | null = null;
  pressUnit: UnitEntry | undefined = undefined;
  secrets: Sent | null = null;
  seat: Seat | null = null;
  /** For a spectator. */
  followed: Seat | null = null;

  // Its eyes, as `Sight` last set them.
  fresh = true;
  /** The unit whose secrets it may know, and the team and the phase that this unit was in. */
  unit: Unit | null = null;
  side: number | undefined = undefined;
  phase: string | undefined = undefined;
  /** The middle of its view, and the team whose sight it shares. */
  focus: Unit | null = null;
  team: number | null = null;
  x = 0;
  y = 0;

  /** The entries that it holds, besides the common ones. */
  readonly held = new Set<Entry>();
  /** Under fog: the `source` that it has been told of each buff and area, unless that is 0. */
  readonly named = new Map<Entry, number>();
  /** Its own values of the root's fields, of its seat's and its unit's, and its secrets. */
  readonly root = new Sent(OWN_ROOT, 0);
  readonly acks = new Overlay(SEAT, [SEAT.fields.ack, SEAT.fields.ackTick]);
  readonly presses = new Overlay(UNIT, [UNIT.fields.buffered, UNIT.fields.connected]);
  /** The entry that `Interest` last found it watching, which saves a look in `held`. */
  watching: Entry | null = null;

  readonly player: string;
  private readonly bytes = new Bytes();
  /** This patch's events as it sees them; null for as long as they are everyone's. */
  events: string | null = null;
  readonly news: WireAnnouncement[] = [];
  /** Earlier patches and their events, for one who is sent fewer. */
  readonly backlog = new Bytes();
  oldEvents = "";
  /** Something that left in the backlog is back, which one patch cannot say. */
  returns = false;

  constructor(player: string) {
    this.player = player;
  }

  /** This patch's bytes for it alone. */
  get own(): Bytes {
    this.apart = true;
    return this.bytes;
  }

  tell(events: string): void {
    this.apart = true;
    this.events = events;
  }

  announce(told: WireAnnouncement): void {
    this.apart = true;
    this.news.push(told);
  }

  holds(entry: Entry | undefined): boolean {
    return entry !== undefined && (entry.common || this.held.has(entry));
  }

  /** Takes the whole of an entry. */
  receive(bytes: Bytes, returns: boolean): void {
    this.own.append(bytes);
    this.returns ||= returns;
  }

  lose(entry: Entry): void {
    this.held.delete(entry);
    this.watching = null;
    if (entry === this.pressUnit) this.pressUnit = undefined;
    if (this.named.size > 0) this.named.delete(entry);
  }
}
