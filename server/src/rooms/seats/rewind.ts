// How far back a client's hits may be judged: no further than the round trip that the server has measured.
import { randomInt } from "node:crypto";
import type { Client } from "@colyseus/core";
import type { WebSocket } from "ws";
import { TripPace } from "../../../../shared/trip-pace.ts";
import { type Identity, isStaff } from "../host.ts";
import { holdWrites } from "../sync/wire.ts";

const SAMPLES = 5;
/** A probe that has had no answer for this long is replaced. */
const PATIENCE_MS = 5000;
/** A client draws others a tick behind its newest patch, and keeps about this much more in hand. */
const MARGIN_MS = 25;

/** Round trips of one kind of probe. Each carries a number that cannot be guessed, so none is answered early. */
class Probes {
  readonly trips: number[] = [];
  private readonly pace = new TripPace();
  private sentAt = -Infinity;
  private awaited: number | null = null;

  /** The number to send, or null if it is too soon for another. */
  next(now: number): number | null {
    if (now - this.sentAt < (this.awaited === null ? this.pace.gapMs : PATIENCE_MS)) return null;
    this.sentAt = now;
    return (this.awaited = randomInt(2 ** 31));
  }

  answered(number: number, now: number): void {
    if (number !== this.awaited) return;
    this.awaited = null;
    const trip = Math.max(0, now - this.sentAt);
    this.pace.timed(trip);
    if (this.trips.push(trip) > SAMPLES) this.trips.shift();
  }

  /** The median, and as much again as it is over the quickest, since a client allows for jitter both ways. */
  get trip(): number {
    const sorted = this.trips.toSorted((a, b) => a - b);
    return sorted.length === 0 ? 0 : 2 * sorted[(sorted.length - 1) >> 1]! - sorted[0]!;
  }
}

/**
 * One connection's round trip, by WebSocket pings. They miss delay inside the client, such as the SDK's `simulate`,
 * so staff who claim more than they show are asked for an echo too. A player is not: any script can answer one late.
 * It probes only while the client claims a view.
 */
export class Rewind {
  private readonly pings = new Probes();
  private readonly echoes = new Probes();
  private readonly client: Client;
  private readonly trusted: boolean;
  private readonly tickMs: number;
  private ticks = 0;

  constructor(client: Client, tickRate: number) {
    this.client = client;
    this.trusted = isStaff(client.auth as Identity);
    this.tickMs = 1000 / tickRate;
    this.reckon();
    client.ref.on("pong", (data: Buffer) => {
      this.pings.answered(Number(data.toString()), performance.now());
      this.reckon();
    });
    this.ping(performance.now());
  }

  /** The ticks of rewind that a claim of `claimed` gets. */
  allow(claimed: number): number {
    if (claimed <= 0) return 0;
    const now = performance.now();
    const echoing = this.echoes.trips.length > 0;
    if (!echoing) this.ping(now);
    const number = this.trusted && (echoing || claimed > this.ticks) ? this.echoes.next(now) : null;
    if (number !== null) this.client.send("echo", number);
    return Math.min(claimed, this.ticks);
  }

  echoed(number: number): void {
    // It has waited in the inbox for half a tick, on average.
    this.echoes.answered(number, performance.now() - this.tickMs / 2);
    this.reckon();
  }

  private ping(now: number): void {
    const number = this.pings.next(now);
    if (number === null) return;
    holdWrites(this.client.ref);
    (this.client.ref as Partial<WebSocket>).ping?.(String(number));
  }

  private reckon(): void {
    const { trip } = this.echoes.trips.length > 0 ? this.echoes : this.pings;
    this.ticks = Math.ceil((trip + MARGIN_MS) / this.tickMs) + 1;
  }
}
